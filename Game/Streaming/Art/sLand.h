#pragma once

#include "cField.h"

namespace mygame::streaming {

/// In metres. The water lies at height 0.
constexpr int tileSide = 240;
constexpr int groundStep = 4;
/// How far a tile's land reaches into its neighbours', whose trees cast shadows on it.
constexpr int landMargin = 60;
/// The sun stands towards -X, and its rays fall this much in each metre.
constexpr float sunSlope = 0.55f;

/// The X of the middle of the valley, which winds along Z for ever.
double ValleyMiddle(double z);

/// The lie of the land in and around one tile. All of its fields have one grid.
struct sLand {
    /// The tile's corner is at `tile * tileSide`.
    explicit sLand(glm::ivec2 tile);

    /// How much of the sun the mountains leave to a point, from 0 to 1.
    static float Sunlight(float pointHeight, float shadeHeight);

    glm::i64vec2 corner;
    cField height;
    cField slopeX;
    cField slopeZ;
    cField shade;    ///< The height up to which the mountains' shadows reach.
    cField moisture; ///< From about -1 to 1. Forests grow where it is above 0.
};

} // namespace mygame::streaming
