# The valley is a library of its own, since the benchmark flies over it too.
add_library(StreamedValley STATIC
    cTileStreamer.cpp cValley.cpp Art/cField.cpp Art/Ground.cpp Art/Grain.cpp Art/Scatter.cpp Art/sLand.cpp)
dihedral_configure_target(StreamedValley)
dihedral_add_shaders(StreamedValley FILES Shaders/ValleyGround.glsl Shaders/ValleyProps.glsl Shaders/ValleySky.glsl)
target_link_libraries(StreamedValley PUBLIC Dihedral::Graphics)
