#pragma once

#include <Dihedral/Platform/cInput.h>

#include <imgui.h>

namespace dihedral::Internal {

// Hands one poll's mouse, keys and text to Dear ImGui.
void PassInput(const cInput& input, ImGuiIO& io);

} // namespace dihedral::Internal
