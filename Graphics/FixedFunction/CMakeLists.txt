find_package(OpenGL REQUIRED)

dihedral_add_library(Model)
add_library(engine::Model ALIAS DihedralModel)
target_sources(DihedralModel PRIVATE FixedFunctionDraw.gl.cpp FixedFunctionDraw.h model.cpp model.h)
target_link_libraries(DihedralModel PRIVATE Dihedral::Engine OpenGL::GL)

# The published Engine/ lies under Dihedral/, so a file system that ignores case cannot mistake it for this folder.
dihedral_publish_header("${CMAKE_CURRENT_SOURCE_DIR}/model.h" engine/model.h)
