#include "Sampling.h"

#include "Transforms.h"

#include <algorithm>

namespace dihedral {
namespace {

// A moment among a track's keys.
struct sKeyPlace {
    std::size_t key = 0;
    float share = 0; // of the way to the next key; if it is 0, there may be none
    float span = 0;  // in seconds
};

sKeyPlace FindKey(std::span<const float> times, float seconds) {
    if (seconds <= times.front())
        return {};
    if (seconds >= times.back())
        return {times.size() - 1};
    // Without a branch to mispredict, since each character of a crowd is at another moment.
    std::size_t key = 0;
    for (std::size_t count = times.size() - 1; count > 1; count -= count / 2)
        key += times[key + count / 2] <= seconds ? count / 2 : 0;
    const float span = times[key + 1] - times[key];
    return {key, span > 0 ? std::clamp((seconds - times[key]) / span, 0.0f, 1.0f) : 0, span};
}

void SampleCubic(const float* values, std::size_t width, const sKeyPlace& place, float* result) {
    const float* const start = values + (3 * place.key + 1) * width;
    const float t = place.share, rest = 1 - t;
    const float towardsEnd = t * t * (3 - 2 * t);
    for (std::size_t i = 0; i < width; ++i) {
        result[i] = t == 0 ? start[i]
                           : start[i] * (1 - towardsEnd) + start[3 * width + i] * towardsEnd +
                                 place.span * t * rest * (rest * start[width + i] - t * start[2 * width + i]);
    }
}

inline void SampleNumbers(const sTrack& track, const float* values, std::size_t width, const sKeyPlace& place,
                          float* result) {
    if (track.interpolation == eInterpolation::Cubic)
        return SampleCubic(values, width, place, result);
    const float* const start = values + place.key * width;
    const bool holds = place.share == 0 || track.interpolation == eInterpolation::Step;
    for (std::size_t i = 0; i < width; ++i)
        result[i] = holds ? start[i] : start[i] + (start[width + i] - start[i]) * place.share;
}

inline glm::quat SampleRotation(const sTrack& track, const float* values, const sKeyPlace& place) {
    if (track.interpolation == eInterpolation::Cubic) {
        glm::vec4 sum(0);
        SampleCubic(values, 4, place, &sum.x);
        return UnitRotation(sum);
    }
    const float* const start = values + place.key * 4;
    const glm::quat from(start[3], start[0], start[1], start[2]);
    if (place.share == 0 || track.interpolation == eInterpolation::Step)
        return from;
    return Slerp(from, {start[7], start[4], start[5], start[6]}, place.share);
}

} // namespace

void SampleClip(const sRigData& rig, const sClip& clip, float seconds, std::span<sNodeTransform> locals,
                std::span<float> weights) {
    sItemRange placed;
    sKeyPlace place;
    for (const sTrack& track : clip.tracks) {
        if (track.keys != placed) {
            placed = track.keys;
            place = FindKey(std::span(clip.times).subspan(placed.first, placed.count), seconds);
        }
        const float* const values = clip.values.data() + track.firstValue;
        sNodeTransform& local = locals[track.node];
        if (track.target == eTrackTarget::Rotation) {
            local.rotation = SampleRotation(track, values, place);
        } else if (track.target == eTrackTarget::Weights) {
            const auto [first, count] = rig.nodes[track.node].weights;
            SampleNumbers(track, values, count, place, weights.data() + first);
        } else {
            glm::vec3& vector = track.target == eTrackTarget::Scale ? local.scale : local.translation;
            SampleNumbers(track, values, 3, place, &vector.x);
        }
    }
}

} // namespace dihedral
