#include "Adapters.gl.h"

#include "cBackend.gl.h"

namespace dihedral::Internal::OpenGL {
namespace {

// Only a context can tell a GPU's name. glad's pointers are the running back end's, so this looks up its own.
cResult DescribeGpu(const cGlContext::sGpu& gpu, Adapter& adapter) {
    cGlContext context;
    DIHEDRAL_TRY(context.Initialize({}, false, false, gpu.handle));
    const auto getString = reinterpret_cast<PFNGLGETSTRINGPROC>(cGlContext::FindFunction("glGetString"));
    const auto getIntegers = reinterpret_cast<PFNGLGETINTEGERVPROC>(cGlContext::FindFunction("glGetIntegerv"));
    const auto* name = reinterpret_cast<const char*>(getString(GL_RENDERER));
    if (name == nullptr)
        return cResult::Failure(eResult::Unsupported, "the driver does not name its GPU");
    // The fast GPU is the one with the most memory of its own. A driver without GL_NVX_gpu_memory_info leaves it at 0.
    constexpr GLenum dedicatedKilobytes = 0x9047;
    GLint kilobytes = 0;
    getIntegers(dedicatedKilobytes, &kilobytes);
    adapter = {
        {name, gpu.isSoftware || NamesSoftwareRasterizer(name)}, gpu.handle, static_cast<std::uint64_t>(kilobytes)};
    return {};
}

// Ranked. It fails only if none has OpenGL 4.5.
cResult FindAdapters(std::vector<Adapter>& adapters) {
    const cGlContext::cKeepCurrent keep;
    cResult result = cResult::Failure(eResult::Unsupported, "no OpenGL driver is installed");
    for (const cGlContext::sGpu& gpu : cGlContext::Gpus()) {
        Adapter adapter;
        if ((result = DescribeGpu(gpu, adapter)))
            adapters.push_back(std::move(adapter));
    }
    RankAdapters(adapters);
    return adapters.empty() ? result : cResult{};
}

bool HasSeveralGpus() {
    const std::vector<cGlContext::sGpu> gpus = cGlContext::Gpus();
    return std::count_if(gpus.begin(), gpus.end(), [](const auto& gpu) { return !gpu.isSoftware; }) > 1;
}

} // namespace

cResult ChooseAdapter(std::string_view name, Adapter& adapter) {
    if (name.empty() && (!HasSeveralGpus() || cGlContext::HasUserChosenGpu()))
        return {};
    std::vector<Adapter> adapters;
    DIHEDRAL_TRY(FindAdapters(adapters));
    DIHEDRAL_TRY(KeepNamedAdapter(adapters, name));
    adapter = adapters.front();
    return {};
}

} // namespace dihedral::Internal::OpenGL

dihedral::cResult dihedral::Internal::ListOpenGLAdapters(std::vector<sAdapter>& adapters) {
    std::vector<OpenGL::Adapter> found;
    DIHEDRAL_TRY(OpenGL::FindAdapters(found));
    adapters = DescriptionsOf(found);
    return {};
}
