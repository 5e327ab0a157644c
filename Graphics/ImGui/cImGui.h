#pragma once

#include <Dihedral/Graphics/Graphics.h>
#include <Dihedral/Platform/cClock.h>
#include <Dihedral/Platform/cGamepad.h>

#include <imgui.h>

#include <string>
#include <vector>

namespace dihedral {

/// A Dear ImGui context, fed by a cWindow and drawn through Dihedral's public API, so the same on both back ends.
/// Link Dihedral::ImGui.
class cImGui {
public:
    cImGui() = default;
    cImGui(const cImGui&) = delete;
    cImGui& operator=(const cImGui&) = delete;
    ~cImGui() { CleanUp(); }

    /// Makes the context current, scaled for the window's DPI. It writes no imgui.ini unless you set IniFilename.
    /// If cWindow::HasClipboard, it copies and pastes through that.
    cResult Initialize(const cWindow& window);
    /// Destroys the context, with its windows and fonts.
    void CleanUp();

    /// Call after cWindow::Poll, and then use the ImGui functions. The first call uploads the fonts. It shows Dear
    /// ImGui's cursors, and a pad that is given moves through the interface.
    cResult BeginFrame(const cWindow& window, const cGamepad* gamepad = nullptr);
    /// Draws the interface over the selected window, in a pass of its own. It leaves its own material bound.
    cResult EndFrame();

    /// For ImGui::Image. The texture must be a 2D one, and stay at its address until EndFrame.
    static ImTextureID Id(const cTexture& texture);

private:
    cResult UploadFonts();
    cResult Draw(const ImDrawList& list, const ImDrawData& frame);

    ImGuiContext* m_context = nullptr;
    cClock m_sinceLastFrame;
    std::string m_clipboard;
    bool m_hasGamepad = false;
    cTexture m_fonts;
    cMaterial m_material;
    cMesh m_mesh;
    std::vector<std::uint32_t> m_indices;
    std::vector<sSubmesh> m_submeshes;
};

} // namespace dihedral
