# The rules and the controls need no device, so the tests link them alone.
add_library(AsteroidsRules STATIC cPilot.cpp
    Rules/Autopilot.cpp Rules/cField.cpp Rules/cQualityChoice.cpp Rules/cWorld.cpp Rules/sShip.cpp)
dihedral_configure_target(AsteroidsRules)
target_link_libraries(AsteroidsRules PUBLIC Dihedral::Engine Dihedral::Platform)

target_sources(Game PRIVATE
    Asteroids.cpp Hud.cpp cGlows.cpp cRocks.cpp cWorldView.cpp
    Art/Nebula.cpp Art/RockMeshes.cpp Art/RockTextures.cpp Art/ShipMesh.cpp)
dihedral_add_shaders(Game FILES Shaders/Glow.glsl Shaders/Rock.glsl Shaders/Space.glsl)
target_link_libraries(Game PRIVATE AsteroidsRules)
