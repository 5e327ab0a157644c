target_sources(Game PRIVATE cCascades.cpp cCourt.cpp cSmoothing.cpp Deferred.cpp)

set(shaders Firefly Inlay Occlusion Smoothing Stone Sunlight Water Wisp)
list(TRANSFORM shaders REPLACE ".+" "Shaders/\\0.glsl")
dihedral_add_shaders(Game FILES ${shaders})
dihedral_add_shaders(Game FILES Shaders/Stone.glsl NAME MirroredStone DEFINES MIRRORED)
dihedral_add_shaders(Game FILES Shaders/Wisp.glsl NAME SoftWisp DEFINES SOFT)
