#pragma once

#include <Dihedral/Engine/Scenes/sRigData.h>

#include <span>

namespace dihedral {

/// How many floats one value of a track has.
inline std::uint32_t TrackWidth(eTrackTarget target, const sNode& node) {
    return target == eTrackTarget::Weights ? node.weights.count : target == eTrackTarget::Rotation ? 4 : 3;
}

/// Writes what a clip of a checked rig moves. Outside a track's keys, the nearest one holds.
void SampleClip(const sRigData& rig, const sClip& clip, float seconds, std::span<sNodeTransform> locals,
                std::span<float> weights);

} // namespace dihedral
