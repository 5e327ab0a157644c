// A game whose window and events are SDL's. Dihedral makes the device, on either API, draws the whole scene and
// presents.

#include "cRun.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <SDL_syswm.h>

using namespace example;

namespace {

cResult SdlFailure() {
    return cResult::Failure(eResult::Unsupported, "SDL: ", SDL_GetError());
}

cResult TakeWindow(SDL_Window* sdl, cWindow& window) {
    SDL_SysWMinfo system{};
    SDL_VERSION(&system.version);
    if (SDL_GetWindowWMInfo(sdl, &system) == SDL_FALSE)
        return SdlFailure();
#ifdef _WIN32
    return window.Initialize({.win32Window = system.info.win.window});
#else
    return window.Initialize({.x11Display = system.info.x11.display, .x11Window = system.info.x11.window});
#endif
}

bool Poll() {
    bool isRunning = true;
    for (SDL_Event event; SDL_PollEvent(&event) != 0;)
        isRunning = isRunning && event.type != SDL_QUIT;
    return isRunning;
}

sMeshData WallAndBar() {
    sMeshData mesh;
    for (const sGameVertex& corner : GameCorners()) {
        mesh.indices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
        mesh.vertices.push_back({.position = corner.position, .color = glm::vec4(corner.color, 1)});
    }
    return mesh;
}

cResult DrawFrames(cRun& run, SDL_Window* sdl) {
    cWindow window; // it cleans Graphics up, before SDL's window goes
    DIHEDRAL_TRY(TakeWindow(sdl, window));
    DIHEDRAL_TRY(Graphics::Initialize(window, {.api = run.Api()}));
    cBox box;
    cMesh wallAndBar;
    DIHEDRAL_TRY(box.Initialize());
    DIHEDRAL_TRY(wallAndBar.Initialize(WallAndBar()));
    while (!run.IsOver() && Poll()) {
        if (const auto size = run.TakeNewSize())
            SDL_SetWindowSize(sdl, size->x, size->y);
        box.Draw(run.Frame());
        wallAndBar.Draw();
        DIHEDRAL_TRY(Graphics::RenderFrame());
        DIHEDRAL_TRY(run.EndFrame(Graphics::ReadFrame));
    }
    return {};
}

cResult Run(cRun& run) {
#ifndef _WIN32
    SDL_SetHint(SDL_HINT_VIDEODRIVER, "x11");
#endif
    SDL_SetMainReady();
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return SdlFailure();
    // Without SDL_WINDOW_OPENGL, since the context is Dihedral's.
    SDL_Window* sdl = SDL_CreateWindow("SDL game", 40, 40, firstSize.x, firstSize.y, SDL_WINDOW_RESIZABLE);
    cResult result = sdl != nullptr ? DrawFrames(run, sdl) : SdlFailure();
    SDL_Quit();
    return result;
}

} // namespace

int main(int argc, char** argv) {
    return cRun::Main(argc, argv, Run);
}
