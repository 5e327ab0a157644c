dihedral_require(imgui)

dihedral_add_library(ImGui)
dihedral_sources(DihedralImGui PUBLIC cImGui.h DebugWindow.h PRIVATE cImGui.cpp DebugWindow.cpp Input.cpp Input.h)
dihedral_add_shaders(DihedralImGui HEADER_FOLDER Dihedral/Shaders FILES Interface.glsl)
target_link_libraries(DihedralImGui PUBLIC Dihedral::Graphics Dihedral::imgui)
