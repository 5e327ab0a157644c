#pragma once

#include "Scenes/Scenes.h"
#include "cDeveloperTools.h"
#include "cFrameTimeTitle.h"

#include <Dihedral/Graphics/ImGui/cImGui.h>

namespace mygame {

/// The window and the frame loop, which are the same for every scene and on both APIs.
class cGame {
public:
    explicit cGame(sOptions options) : m_options(std::move(options)), m_tools(m_options.overlay) {}

    /// Returns when the window is closed, or the frames that the options ask for are shown.
    dihedral::cResult Run();

private:
    /// Starts the scene that the options name.
    dihedral::cResult OpenScene();
    dihedral::cResult StartGraphics();
    /// Any result but a lost device passes through.
    dihedral::cResult RecoverFrom(dihedral::cResult result);
    dihedral::cResult OpenViewerForDrop();
    void HandleKeys();
    bool WantsFrames() const { return m_frames != m_options.frames; }
    dihedral::cResult ShowFrame();
    dihedral::cResult ReportLastFrame() const;

    sOptions m_options;
    dihedral::cWindow m_window;
    const sSceneEntry* m_entry = nullptr;
    std::unique_ptr<iScene> m_scene;
    std::optional<dihedral::cImGui> m_gui; // made when first needed
    cDeveloperTools m_tools;
    cFrameTimeTitle m_title;
    dihedral::cClock m_clock;
    std::uint32_t m_frames = 0;
    int m_lossesSinceLastFrame = 0;
};

} // namespace mygame
