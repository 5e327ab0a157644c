#pragma once

#include <Dihedral/Platform/cGamepad.h>
#include <Dihedral/Platform/cWindow.h>

#include <imgui.h>

namespace dihedral::Internal {

// Hands one poll's mouse, keys and text to Dear ImGui.
void PassInput(const cInput& input, ImGuiIO& io);
// Takes null for a pad that has gone.
void PassGamepad(const cGamepad* gamepad, ImGuiIO& io);
// Shows the cursor that the current context asked for in its last frame. For the arrow, the game's own stays.
void ShowCursor(const cWindow& window);
// Gives Dear ImGui the system's clipboard. `text` keeps what was last read, so it must outlast the context.
void ConnectClipboard(std::string& text, ImGuiIO& io);

} // namespace dihedral::Internal
