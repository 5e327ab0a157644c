# Asks for the package by version and by component, includes every installed header and links every installed library,
# from a project with older policies.
cmake_minimum_required(VERSION 3.16)
project(Everything LANGUAGES CXX)

foreach(version 0.1 0.1.0 0.2 0.2.0)
    find_package(Dihedral ${version} REQUIRED)
endforeach()
file(READ ../../../vcpkg.json manifest)
string(JSON version GET "${manifest}" version)
find_package(Dihedral ${version} EXACT REQUIRED)
foreach(version 0.2.1 0.3 1.0)
    find_package(Dihedral ${version} QUIET)
    if(Dihedral_FOUND)
        message(FATAL_ERROR "Dihedral ${Dihedral_VERSION} was taken for ${version}")
    endif()
endforeach()

find_package(Dihedral QUIET COMPONENTS Sound)
if(Dihedral_FOUND)
    message(FATAL_ERROR "A component that does not exist was found")
endif()
find_package(Dihedral REQUIRED COMPONENTS Engine Platform Graphics ImGui Model)

get_target_property(folders Dihedral::Engine INTERFACE_INCLUDE_DIRECTORIES)
list(GET folders 0 folder)
file(GLOB_RECURSE headers RELATIVE "${folder}" "${folder}/*.h")
list(FILTER headers EXCLUDE REGEX ThirdParty)
list(TRANSFORM headers REPLACE ".+" "#include <\\0>\n")
file(WRITE "${PROJECT_BINARY_DIR}/Headers.h" ${headers})

file(WRITE "${PROJECT_BINARY_DIR}/Main.cpp" [[
#include "Headers.h"

int main() {
    // Each call must fail, since nothing is initialised.
    dihedral::cWindow window;
    dihedral::cImGui gui;
    return gui.BeginFrame(window) || dihedral::Graphics::RenderFrame() ? 1 : 0;
}
]])
add_executable(Everything "${PROJECT_BINARY_DIR}/Main.cpp")
target_link_libraries(Everything PRIVATE Dihedral::Graphics Dihedral::ImGui engine::Model)
