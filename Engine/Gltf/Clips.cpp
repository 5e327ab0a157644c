#include "../Scenes/Sampling.h"
#include "../Scenes/Transforms.h"
#include "Elements.h"
#include "cAccessor.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace dihedral::Gltf {
namespace {

// Tracks that name one accessor share its times.
using Timelines = std::map<const cgltf_accessor*, sItemRange>;

cResult ReadTimes(const cSource& source, const cgltf_accessor& input, Timelines& timelines, sClip& clip) {
    if (timelines.contains(&input))
        return {};
    cAccessor times;
    DIHEDRAL_TRY(times.Open(source, input, cgltf_type_scalar, cgltf_type_scalar));
    DIHEDRAL_TRY(source.Spend(times.Count(), sizeof(float)));
    const auto first = static_cast<std::uint32_t>(clip.times.size());
    times.AppendFloats(clip.times);
    if (times.Count() == 0 || !std::is_sorted(clip.times.begin() + first, clip.times.end()))
        return At("accessors", &input - source.Data().accessors, Invalid("its times do not rise"));
    clip.duration = std::max(clip.duration, clip.times.back());
    timelines[&input] = {first, static_cast<std::uint32_t>(times.Count())};
    return {};
}

// Whether each of `values` is `value`, but for an exporter's rounding.
bool AreAll(std::span<const float> values, std::span<const float> value) {
    float tolerance = 0;
    for (const float component : value)
        tolerance = std::max(tolerance, 1e-6f * std::abs(component));
    for (std::size_t first = 0; first < values.size(); first += value.size())
        for (std::size_t i = 0; i < value.size(); ++i)
            if (!(std::abs(values[first + i] - value[i]) <= tolerance))
                return false;
    return true;
}

// Sampling starts from the nodes at rest, so such a track would only cost time.
bool StaysAtRest(const sTrack& track, const sClip& clip, const sNodeTransform& rest) {
    if (track.keys.count != 1 || track.interpolation == eInterpolation::Cubic || track.target == eTrackTarget::Weights)
        return false;
    const std::span<const float> value = std::span(clip.values).subspan(track.firstValue);
    if (track.target == eTrackTarget::Rotation)
        return AreAll(value, std::array{rest.rotation.x, rest.rotation.y, rest.rotation.z, rest.rotation.w});
    const glm::vec3& vector = track.target == eTrackTarget::Scale ? rest.scale : rest.translation;
    return AreAll(value, std::array{vector.x, vector.y, vector.z});
}

void NormaliseRotations(std::span<float> values) {
    for (std::size_t i = 0; i < values.size(); i += 4) {
        const glm::quat unit = UnitRotation(glm::make_vec4(&values[i]));
        std::ranges::copy(std::array{unit.x, unit.y, unit.z, unit.w}, &values[i]);
    }
}

cResult ReadKeyValues(const cSource& source, const cgltf_accessor& output, std::size_t width, sTrack& track,
                      sClip& clip) {
    const bool isCubic = track.interpolation == eInterpolation::Cubic;
    const cgltf_type type = track.target == eTrackTarget::Weights    ? cgltf_type_scalar
                            : track.target == eTrackTarget::Rotation ? cgltf_type_vec4
                                                                     : cgltf_type_vec3;
    cAccessor values;
    DIHEDRAL_TRY(values.Open(source, output, type, type));
    const std::uint64_t needed =
        std::uint64_t{track.keys.count} * (isCubic ? 3 : 1) * (type == cgltf_type_scalar ? width : 1);
    if (values.Count() != needed)
        return Invalid("its sampler has ", values.Count(), " values, and its ", track.keys.count, " keys need ",
                       needed);
    DIHEDRAL_TRY(source.Spend(needed, cgltf_num_components(type) * sizeof(float)));
    track.firstValue = static_cast<std::uint32_t>(clip.values.size());
    values.AppendFloats(clip.values);
    const std::span added = std::span(clip.values).subspan(track.firstValue);
    // Exporters key every property of every joint, and most never change.
    if (!isCubic && AreAll(added, added.first(width))) {
        clip.values.resize(track.firstValue + width);
        track.keys = {0, 1};
    }
    if (!isCubic && track.target == eTrackTarget::Rotation)
        NormaliseRotations(std::span(clip.values).subspan(track.firstValue));
    return {};
}

cResult ReadChannel(const cSource& source, const cgltf_animation_channel& channel, std::uint32_t node,
                    std::span<const sNode> nodes, Timelines& timelines, sClip& clip) {
    const cgltf_animation_sampler& sampler = *channel.sampler;
    DIHEDRAL_TRY(ReadTimes(source, *sampler.input, timelines, clip));
    sTrack track{node, static_cast<eTrackTarget>(channel.target_path - cgltf_animation_path_type_translation),
                 sampler.interpolation == cgltf_interpolation_type_step     ? eInterpolation::Step
                 : sampler.interpolation == cgltf_interpolation_type_linear ? eInterpolation::Linear
                                                                            : eInterpolation::Cubic,
                 timelines[sampler.input]};
    const std::uint32_t width = TrackWidth(track.target, nodes[node]);
    if (width == 0)
        return {};
    DIHEDRAL_TRY(ReadKeyValues(source, *sampler.output, width, track, clip));
    if (StaysAtRest(track, clip, nodes[node].rest))
        clip.values.resize(track.firstValue);
    else
        clip.tracks.push_back(track);
    return {};
}

} // namespace

cResult ReadClip(const cSource& source, const cgltf_animation& animation, std::span<const sNode> nodes,
                 std::span<const std::uint32_t> nodeIndices, sClip& clip) {
    clip.name = TextOf(animation.name);
    clip.tracks.reserve(animation.channels_count);
    Timelines timelines;
    for (std::size_t i = 0; i < animation.channels_count; ++i) {
        // A channel without these belongs to an extension.
        const cgltf_animation_channel& channel = animation.channels[i];
        if (channel.target_node == nullptr || channel.target_path == cgltf_animation_path_type_invalid)
            continue;
        const std::uint32_t node = nodeIndices[channel.target_node - source.Data().nodes];
        DIHEDRAL_TRY(At("channels", i, ReadChannel(source, channel, node, nodes, timelines, clip)));
    }
    clip.values.shrink_to_fit();
    std::sort(clip.tracks.begin(), clip.tracks.end(), [](const sTrack& a, const sTrack& b) {
        return std::tie(a.keys.count, a.keys.first, a.target, a.firstValue) <
               std::tie(b.keys.count, b.keys.first, b.target, b.firstValue);
    });
    return {};
}

} // namespace dihedral::Gltf
