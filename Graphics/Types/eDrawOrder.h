#pragma once

#include <cstdint>

namespace dihedral {

/// How a pass may rearrange its draws. Outside a pass it is Batched.
enum class eDrawOrder : std::uint8_t {
    Batched,     ///< Solid draws are grouped; the rest keep their places.
    Submission,  ///< Every draw keeps its place.
    BackToFront, ///< By the depth of the centre of each mesh or submesh; equal depths keep their order.
    Free,        ///< The game does not mind the order, so neighbouring draws of a like render state are grouped.
};

} // namespace dihedral
