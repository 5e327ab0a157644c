# ShaderBuilder and MeshBuilder run during the build, so a cross build needs native ones. They come from
# DIHEDRAL_HOST_TOOLS, or else from a native build of this tree. Either way they are Dihedral::<tool>.

if(NOT CMAKE_CROSSCOMPILING)
    return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/ImportTools.cmake")

if(DIHEDRAL_HOST_TOOLS)
    dihedral_import_tools("${DIHEDRAL_HOST_TOOLS}" dihedral_tool_files)
    return()
endif()

include(ExternalProject)
set(dihedral_host "${PROJECT_BINARY_DIR}/host")
dihedral_import_tools("${dihedral_host}/bin" dihedral_tool_files)
ExternalProject_Add(DihedralHostTools
    SOURCE_DIR "${PROJECT_SOURCE_DIR}"
    BINARY_DIR "${dihedral_host}"
    CMAKE_ARGS -DCMAKE_BUILD_TYPE=Release -DDIHEDRAL_TOOLS_ONLY=ON "-DCMAKE_UNITY_BUILD=${CMAKE_UNITY_BUILD}"
        "-DCMAKE_RUNTIME_OUTPUT_DIRECTORY_RELEASE=${dihedral_host}/bin" "-DDIHEDRAL_SOURCES=${DIHEDRAL_SOURCES}"
        "-DCMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}" "-DDIHEDRAL_DRACO=${DIHEDRAL_DRACO}"
    BUILD_COMMAND "${CMAKE_COMMAND}" --build . --config Release
    BUILD_ALWAYS ON
    BUILD_BYPRODUCTS ${dihedral_tool_files}
    INSTALL_COMMAND "")
add_dependencies(Dihedral::ShaderBuilder DihedralHostTools)
add_dependencies(Dihedral::MeshBuilder DihedralHostTools)
