#include "Results.h"
#include "cScratchFolder.h"

#include <Dihedral/Engine/Files.h>
#include <Dihedral/Graphics/Graphics.h>

#include <dlfcn.h>
#include <renderdoc_app.h>

#include <array>
#include <cstdlib>

namespace dihedral::tests {

TEST_CASE("RenderDoc's own list of captures points at files") {
    // RenderDoc has to be in a process from its start, so this program runs itself.
    const std::string command = Concat("LD_PRELOAD=librenderdoc.so '", std::filesystem::read_symlink("/proc/self/exe"),
                                       "' '[under-renderdoc]'");
    CHECK(std::system(command.c_str()) == 0); // NOLINT(cert-env33-c): the command is the test's own.
}

TEST_CASE("Each capture is in RenderDoc's list, and the game's file is the same", "[.under-renderdoc]") {
    const auto getApi = reinterpret_cast<pRENDERDOC_GetAPI>(dlsym(RTLD_DEFAULT, "RENDERDOC_GetAPI"));
    RENDERDOC_API_1_4_0* api = nullptr;
    REQUIRE(getApi != nullptr);
    REQUIRE(getApi(eRENDERDOC_API_Version_1_4_0, reinterpret_cast<void**>(&api)) == 1);
    const cScratchFolder folder;
    api->SetCaptureFilePathTemplate(ToUtf8(folder.Path("Listed")).c_str());
    cWindow window;
    REQUIRE(window.Initialize({.width = 16, .height = 16, .headless = true}));
    REQUIRE(Graphics::Initialize(window));
    for (std::uint32_t capture = 0; capture < 2; ++capture) {
        REQUIRE(Graphics::CaptureNextFrame(folder.Path("Frame.rdc")));
        REQUIRE(Graphics::RenderFrame());
        REQUIRE(Graphics::RenderFrame());
        std::array<char, 4096> listed{};
        REQUIRE(api->GetCapture(capture, listed.data(), nullptr, nullptr) == 1);
        REQUIRE(std::filesystem::exists(listed.data()));
        CHECK((folder.Read(ToUtf8(PathFromUtf8(listed.data()).filename())) == folder.Read("Frame.rdc")));
    }
}

} // namespace dihedral::tests
