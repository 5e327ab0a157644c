#pragma once

#include <Dihedral/Graphics/ImGui/cImGui.h>

namespace mygame {

/// F1 shows the frame's figures and F9 captures a frame with RenderDoc. Edits that fail to reload show at the bottom.
class cDeveloperTools {
public:
    explicit cDeveloperTools(bool showsOverlay) : m_showsOverlay(showsOverlay) {}

    /// Call it after the scene has drawn.
    dihedral::cResult Update(const dihedral::cWindow& window);

private:
    dihedral::cImGui m_gui;
    bool m_hasGui = false;
    bool m_showsOverlay;
};

} // namespace mygame
