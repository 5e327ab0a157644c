# Precompiles the library headers that most files include, which saves GCC a second for each unity file.

if(NOT (PROJECT_IS_TOP_LEVEL AND CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU"))
    return()
endif()

dihedral_require(glm)
file(CONFIGURE OUTPUT Precompiled.cpp CONTENT "")

# GCC takes a precompiled header only at the optimisation level that it was made at.
foreach(target DihedralHeaders DihedralQuickHeaders)
    add_library(${target} OBJECT EXCLUDE_FROM_ALL "${PROJECT_BINARY_DIR}/Precompiled.cpp")
    dihedral_configure_target(${target})
    target_link_libraries(${target} PRIVATE Dihedral::glm)
    target_precompile_headers(${target} PRIVATE
        <algorithm> <array> <atomic> <bit> <chrono> <cmath> <filesystem> <functional> <map> <memory> <mutex> <optional>
        <span> <string> <thread> <vector> <glm/common.hpp> <glm/geometric.hpp> <glm/mat4x4.hpp>)
endforeach()
dihedral_skip_target_optimisation(DihedralQuickHeaders)

set(DIHEDRAL_HAS_PRECOMPILED_HEADERS ON)
