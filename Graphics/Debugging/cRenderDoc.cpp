#include "cRenderDoc.h"

#include <Dihedral/Engine/Files.h>
#include <Dihedral/Engine/Log.h>

#include <renderdoc_app.h>

#include <utility>

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace dihedral::Internal {
namespace {

pRENDERDOC_GetAPI FindEntryPoint() {
#ifdef _WIN32
    const HMODULE module = GetModuleHandleW(L"renderdoc.dll");
    return module != nullptr ? reinterpret_cast<pRENDERDOC_GetAPI>(
                                   reinterpret_cast<void (*)()>(GetProcAddress(module, "RENDERDOC_GetAPI")))
                             : nullptr;
#else
    void* module = dlopen("librenderdoc.so", RTLD_NOW | RTLD_NOLOAD);
    return module != nullptr ? reinterpret_cast<pRENDERDOC_GetAPI>(dlsym(module, "RENDERDOC_GetAPI")) : nullptr;
#endif
}

RENDERDOC_API_1_4_0* FindApi() {
    const pRENDERDOC_GetAPI getApi = FindEntryPoint();
    void* api = nullptr;
    return getApi != nullptr && getApi(eRENDERDOC_API_Version_1_4_0, &api) == 1 ? static_cast<RENDERDOC_API_1_4_0*>(api)
                                                                                : nullptr;
}

std::filesystem::path LatestCapture(RENDERDOC_API_1_4_0& api) {
    std::uint32_t length = 0;
    api.GetCapture(api.GetNumCaptures() - 1, nullptr, &length, nullptr);
    std::string text(length, '\0');
    api.GetCapture(api.GetNumCaptures() - 1, text.data(), &length, nullptr);
    return PathFromUtf8(text.c_str());
}

} // namespace

bool cRenderDoc::IsLoaded() {
    return FindApi() != nullptr;
}

cRenderDoc::~cRenderDoc() {
    if (m_capturing)
        FindApi()->DiscardFrameCapture(nullptr, nullptr);
}

cResult cRenderDoc::Request(const std::filesystem::path& path) {
    if (!IsLoaded())
        return cResult::Failure(
            eResult::Unsupported, "cannot capture ", path,
            ": RenderDoc is not in this process; start the program from RenderDoc, or with `renderdoccmd capture`");
    if (std::error_code error; !is_directory(Anchor(path).parent_path(), error) || is_directory(path, error))
        return cResult::Failure(eResult::FileError, "cannot capture ", path,
                                ": it is not a file in a folder that exists");
    m_requested = Anchor(path);
    return {};
}

void cRenderDoc::BeginFrame() {
    if (!m_requested || m_capturing)
        return;
    m_capturing = std::exchange(m_requested, std::nullopt);
    FindApi()->StartFrameCapture(nullptr, nullptr);
}

cResult cRenderDoc::EndFrame() {
    const std::filesystem::path path = *std::exchange(m_capturing, std::nullopt);
    RENDERDOC_API_1_4_0& api = *FindApi();
    const std::uint32_t before = api.GetNumCaptures();
    if (api.EndFrameCapture(nullptr, nullptr) != 1 || api.GetNumCaptures() == before)
        return cResult::Failure(eResult::DriverError, "RenderDoc could not capture ", path);
    // RenderDoc names its own file, lists it, and may open or delete it later. So the game gets a copy.
    const std::filesystem::path original = LatestCapture(api);
    std::error_code error;
    std::filesystem::remove(path, error); // MinGW's copy_file cannot overwrite
    if (!std::filesystem::copy_file(original, path, error))
        return cResult::Failure(eResult::FileError, "cannot copy the capture ", original, " to ", path, ": ",
                                error.message());
    Log(eLogLevel::Info, Concat("captured ", path));
    return {};
}

} // namespace dihedral::Internal
