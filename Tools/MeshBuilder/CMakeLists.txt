dihedral_require(cli11 fast_float)

dihedral_add_program(MeshBuilder Commands.cpp Commands.h Main.cpp Scenes.cpp Scenes.h Textures.cpp Textures.h)
dihedral_skip_optimisation(Main.cpp)
target_link_libraries(MeshBuilder PRIVATE Dihedral::Engine Dihedral::cli11 Dihedral::fast_float)
if(NOT CMAKE_CROSSCOMPILING)
    add_executable(Dihedral::MeshBuilder ALIAS MeshBuilder)
endif()

include("${PROJECT_SOURCE_DIR}/cmake/DihedralMeshes.cmake")
