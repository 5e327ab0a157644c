# Asks for libraries as a build with MSVC does, with another toolchain's on PATH.
cmake_minimum_required(VERSION 3.25)
project(Searching LANGUAGES NONE)

set(foreign "${PROJECT_BINARY_DIR}/msys64")
file(WRITE "${foreign}/lib/cmake/glfw3/glfw3Config.cmake" "add_library(glfw INTERFACE IMPORTED)")
file(WRITE "${foreign}/lib/cmake/glfw3/glfw3ConfigVersion.cmake" "set(PACKAGE_VERSION_COMPATIBLE TRUE)")
file(WRITE "${foreign}/bin/tool" "")
file(CHMOD "${foreign}/bin/tool" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
set(ENV{PATH} "${foreign}/bin")

include(../../../cmake/Dependencies.cmake)

function(dihedral_provide_probe target)
    find_package(glfw3 CONFIG QUIET)
    find_program(tool tool REQUIRED)
endfunction()

set(MSVC ON)
dihedral_require(probe)
if(TARGET glfw)
    message(FATAL_ERROR "a build with MSVC took GLFW from ${glfw3_DIR}")
endif()

set(MSVC OFF)
dihedral_provide_probe(none)
if(NOT glfw3_DIR STREQUAL "${foreign}/lib/cmake/glfw3")
    message(FATAL_ERROR "PATH does not lead to the foreign GLFW, so this tests nothing")
endif()
