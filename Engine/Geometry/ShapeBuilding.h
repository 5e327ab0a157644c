#pragma once

#include <Dihedral/Engine/Geometry/Shapes.h>
#include <Dihedral/Engine/cResult.h>

#include <algorithm>

namespace dihedral::GeometryFactory {

inline std::uint32_t ClampDivisions(int count, int least) {
    return static_cast<std::uint32_t>(std::clamp(count, least, maxDivisions));
}

/// The mesh that `fill` makes of an empty one, or an empty one if memory runs out.
template <typename Fill>
sMeshData BuildShape(const Fill& fill) {
    sMeshData mesh;
    return CatchOutOfMemory([&] { fill(mesh); }) ? std::move(mesh) : sMeshData{};
}

} // namespace dihedral::GeometryFactory
