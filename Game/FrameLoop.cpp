#include "FrameLoop.h"

#include "Scenes/Scenes.h"
#include "cDeveloperTools.h"
#include "cFrameTimeTitle.h"

#include <Dihedral/Engine/Log.h>
#include <Dihedral/Graphics/Graphics.h>

#include <cstdio>
#include <thread>

namespace mygame {

using namespace dihedral;

namespace {

void PrintLine(const std::string& line) {
    std::puts(line.c_str());
    std::fflush(stdout);
}

void HandleKeys(cWindow& window) {
    if (window.Input().WasPressed(eKey::Escape))
        window.Close();
    if (window.Input().WasPressed(eKey::F11))
        window.SetFullScreen(!window.IsFullScreen());
}

cResult ShowFrames(cWindow& window, iScene& scene, const sOptions& options) {
    cFrameTimeTitle title(Concat("MyGame - ", options.scene, " - ", NameOf(Graphics::Device().api)));
    cDeveloperTools tools(options.overlay);
    const cClock clock;
    std::uint32_t frames = 0;
    while (frames != options.frames && window.Poll()) {
        HandleKeys(window);
        const glm::uvec2 size = window.Size();
        if (size.x == 0 || size.y == 0) {
            // Nothing waits for the display while the window is minimised.
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
            continue;
        }
        if (!options.capture.empty() && frames + 1 == options.frames)
            DIHEDRAL_TRY(Graphics::CaptureNextFrame(options.capture));
        const float time = options.time.value_or(static_cast<float>(clock.Seconds()));
        Graphics::SubmitTime(time);
        DIHEDRAL_TRY(scene.Draw({time, size}));
        DIHEDRAL_TRY(tools.Update(window));
        DIHEDRAL_TRY(Graphics::RenderFrame());
        title.CountFrame(window);
        ++frames;
    }
    return {};
}

cResult SaveScreenshot(const std::filesystem::path& path) {
    sImage picture;
    DIHEDRAL_TRY(Graphics::ReadFrame(picture));
    return WritePng(path, picture);
}

} // namespace

cResult RunGame(const sOptions& options) {
    const sSceneEntry& entry = *FindScene(options.scene);
    if (!options.model.empty() && !entry.usesModel)
        Log(eLogLevel::Warning, Concat("the scene ", entry.name, " does not use --model"));
    if (options.objects && !entry.usesObjects)
        Log(eLogLevel::Warning, Concat("the scene ", entry.name, " does not use --objects"));

    cWindow window;
    DIHEDRAL_TRY(window.Initialize(
        {.title = "MyGame", .width = options.width, .height = options.height, .headless = options.headless}));
    DIHEDRAL_TRY(Graphics::Initialize(window, {.api = options.api, .samples = entry.samples}));
    PrintLine(Concat(NameOf(Graphics::Device().api), " on ", Graphics::Device().renderer));

    if (!options.frames)
        Graphics::SetHotReload(true);
    const std::unique_ptr<iScene> scene = entry.create();
    DIHEDRAL_TRY(scene->Initialize(options));
    DIHEDRAL_TRY(ShowFrames(window, *scene, options));

    if (!options.screenshot.empty())
        DIHEDRAL_TRY(SaveScreenshot(options.screenshot));
    if (options.frames) {
        const sFrameStatistics& last = Graphics::Statistics();
        PrintLine(Concat("Last frame: ", last.objects, last.objects == 1 ? " object in " : " objects in ",
                         last.drawCalls, last.drawCalls == 1 ? " draw call, " : " draw calls, ", last.culledObjects,
                         " culled"));
    }
    return {};
}

} // namespace mygame
