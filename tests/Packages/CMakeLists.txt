# The scripts here build the starter as a game does. This holds its code to the project's own warnings and linters.
add_library(StarterCode OBJECT "${PROJECT_SOURCE_DIR}/docs/starter/Main.cpp")
dihedral_configure_target(StarterCode)
dihedral_add_shaders(StarterCode FILES "${PROJECT_SOURCE_DIR}/docs/starter/Shaders/Floor.glsl")
dihedral_skip_target_optimisation(StarterCode)
target_link_libraries(StarterCode PRIVATE Dihedral::Graphics)

add_test(NAME Packages.Searching COMMAND "${CMAKE_COMMAND}" --fresh -G "${CMAKE_GENERATOR}"
    -S "${CMAKE_CURRENT_SOURCE_DIR}/Searching" -B "${CMAKE_CURRENT_BINARY_DIR}/Searching")
