# ShaderBuilder and MeshBuilder run during the build, so a cross build needs native ones. They come from
# DIHEDRAL_HOST_TOOLS, or else from a native build of this tree. Either way they are Dihedral::<tool>.

if(NOT CMAKE_CROSSCOMPILING)
    return()
endif()

set(dihedral_tools ShaderBuilder MeshBuilder)
set(dihedral_tools_folder "${DIHEDRAL_HOST_TOOLS}")
if(NOT dihedral_tools_folder)
    include(ExternalProject)
    set(dihedral_tools_folder "${PROJECT_BINARY_DIR}/host/bin")
    list(TRANSFORM dihedral_tools PREPEND "${dihedral_tools_folder}/" OUTPUT_VARIABLE dihedral_tool_files)
    ExternalProject_Add(DihedralHostTools
        SOURCE_DIR "${PROJECT_SOURCE_DIR}"
        BINARY_DIR "${PROJECT_BINARY_DIR}/host"
        CMAKE_ARGS -DCMAKE_BUILD_TYPE=Release -DDIHEDRAL_TOOLS_ONLY=ON "-DCMAKE_UNITY_BUILD=${CMAKE_UNITY_BUILD}"
            "-DDIHEDRAL_SOURCES=${DIHEDRAL_SOURCES}"
        BUILD_ALWAYS ON
        BUILD_BYPRODUCTS ${dihedral_tool_files}
        INSTALL_COMMAND "")
endif()

foreach(tool IN LISTS dihedral_tools)
    add_executable(Dihedral::${tool} IMPORTED GLOBAL)
    set_target_properties(Dihedral::${tool} PROPERTIES IMPORTED_LOCATION "${dihedral_tools_folder}/${tool}")
    if(TARGET DihedralHostTools)
        add_dependencies(Dihedral::${tool} DihedralHostTools)
    endif()
endforeach()
