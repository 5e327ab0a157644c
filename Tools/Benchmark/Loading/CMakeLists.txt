dihedral_require(meshoptimizer tinygltf tinyobjloader)

add_library(BenchmarkLoading STATIC
    Loading.cpp Loading.h SceneLoading.cpp SceneLoading.h TinyGltf.cpp TinyGltf.h TinyObj.cpp TinyObj.h Turns.cpp Turns.h)
dihedral_configure_target(BenchmarkLoading)
target_include_directories(BenchmarkLoading PUBLIC .)
target_link_libraries(BenchmarkLoading
    PUBLIC Dihedral::Engine PRIVATE Dihedral::meshoptimizer Dihedral::tinygltf Dihedral::tinyobjloader)
