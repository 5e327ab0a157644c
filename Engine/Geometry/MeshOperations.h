#pragma once

#include <Dihedral/Engine/Geometry/sMeshData.h>
#include <Dihedral/Engine/cResult.h>

namespace dihedral {

/// Whether a range starts and ends between triangles, within the mesh.
bool IsWholeTriangles(sSubmesh range, const sMeshData& mesh);

/// Checks that the indices make whole triangles of vertices that exist, that each submesh is whole triangles of
/// the mesh, and that every number is finite.
cResult CheckMeshData(const sMeshData& mesh);

/// Sets each tangent from the UVs, at right angles to the normal. A vertex where a mirrored texture meets an
/// unmirrored one is split in two. Where the UVs give no direction, any right angle is taken.
cResult GenerateTangents(sMeshData& mesh);

} // namespace dihedral
