dihedral_require(cli11)

# All but main(), so that a test can run the game over a driver that fails.
add_library(Game STATIC
    cDeveloperTools.cpp cGame.cpp sOptions.cpp
    Crowd/Courtyard.cpp Crowd/Crowd.cpp Crowd/Guard.cpp
    Scenery/cBloom.cpp Scenery/cLandscape.cpp Scenery/cOverlayArt.cpp Scenery/cSky.cpp Scenery/IslandArt.cpp
    Scenes/Glass.cpp Scenes/Particles.cpp Scenes/Postprocess.cpp Scenes/Rectangle.cpp Scenes/Scenes.cpp
    Scenes/Shadows.cpp Scenes/Shapes.cpp Scenes/Skinning.cpp Scenes/Sprites.cpp Scenes/Swarm.cpp
    Streaming/Streaming.cpp)
dihedral_configure_target(Game)
dihedral_skip_optimisation(sOptions.cpp)
dihedral_add_shaders(Game FILES
    Shaders/Blur.glsl Shaders/DrawStars.glsl Shaders/MoveStars.glsl Shaders/Rectangle.glsl Shaders/Skinned.glsl)
dihedral_add_shaders(Game FILES Shaders/Skinned.glsl NAME SkinnedDepth DEFINES DEPTH_ONLY)
target_link_libraries(Game PUBLIC Dihedral::Graphics Dihedral::ImGui PRIVATE Dihedral::cli11 StreamedValley)

dihedral_add_program(MyGame Main.cpp)
target_link_libraries(MyGame PRIVATE Game)

add_subdirectory(Samples)
add_subdirectory(Viewer)
target_link_libraries(Game PRIVATE GameViewer)
add_subdirectory(Asteroids)
add_subdirectory(Deferred)
