#pragma once

#include <Dihedral/Graphics/cTexture.h>
#include <Dihedral/Graphics/sRectangle.h>

#include <glm/vec2.hpp>

/// The pictures and the map of the scene `sprites`, which a game would load from files.
namespace mygame::island {

constexpr int tileSide = 32;
/// From deep water up to forest. Each lies over the one before.
constexpr int terrains = 6;
constexpr int wholeTile = 15;
constexpr int butterflyKinds = 100;

/// A tile in which the terrain covers the corners whose bits are set: 1 and 2 at the top, 4 and 8 below.
constexpr dihedral::sRectangle TerrainTile(int terrain, int corners) {
    return {corners * tileSide, terrain * tileSide, tileSide, tileSide};
}
/// One of four trees.
constexpr dihedral::sRectangle TreeTile(int kind) {
    return TerrainTile(terrains, kind);
}

/// The highest terrain at a corner of the map's grid, whose middle is (0, 0).
int TerrainAt(glm::ivec2 corner);
dihedral::cResult MakeTiles(dihedral::cTexture& texture);
/// It faces up. Colours change gradually with the kind.
dihedral::cResult MakeButterfly(int kind, dihedral::cTexture& texture);

} // namespace mygame::island
