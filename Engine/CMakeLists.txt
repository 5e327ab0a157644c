dihedral_require(glm xxhash)

dihedral_add_library(Engine)
dihedral_sources(DihedralEngine
    PUBLIC cBytes.h cCamera.h cResult.h Files.h Hash.h Log.h Text.h
    PRIVATE cCamera.cpp Files.cpp Hash.cpp Log.cpp Text.cpp)
target_link_libraries(DihedralEngine PUBLIC Dihedral::glm PRIVATE Dihedral::xxhash)

add_subdirectory(Formats)
add_subdirectory(Geometry)
add_subdirectory(Images)
add_subdirectory(Meshes)
add_subdirectory(Shaders)
