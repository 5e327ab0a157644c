#include "../Geometry/Directions.h"
#include "../Images/Pixels.h"
#include "../Scenes/SceneChecks.h"
#include "cAttributes.h"

#include <Dihedral/Engine/Scenes/SceneOperations.h>

#include <algorithm>

namespace dihedral::Gltf {
namespace {

constexpr int mostInfluenceSets = 16;

struct sInfluenceSet {
    cAccessor joints, weights;
};

struct sInfluence {
    float joint;
    float weight;
};

// What one target adds to one vertex.
struct sMorph {
    std::uint32_t vertex;
    float target;
    std::array<glm::vec3, 3> deltas; // of the position, the normal and the tangent
};

cResult OpenInfluences(cAttributes& attributes, std::vector<sInfluenceSet>& sets) {
    for (int number = 0; number <= mostInfluenceSets; ++number) {
        sInfluenceSet set;
        DIHEDRAL_TRY(
            attributes.Find(cgltf_attribute_type_joints, number, cgltf_type_vec4, cgltf_type_vec4, set.joints));
        DIHEDRAL_TRY(
            attributes.Find(cgltf_attribute_type_weights, number, cgltf_type_vec4, cgltf_type_vec4, set.weights));
        if (set.joints.Count() != set.weights.Count())
            return Invalid("it has only one of JOINTS_", number, " and WEIGHTS_", number);
        if (set.joints.Count() == 0)
            return {};
        sets.push_back(std::move(set));
    }
    return cResult::Failure(eResult::LimitExceeded, "it has more than ", 4 * mostInfluenceSets, " joints for a vertex");
}

// Exporters round their weights, so they are scaled to add up to 1. A vertex without any follows its first joint.
cResult ReadInfluences(std::span<const sInfluenceSet> sets, std::size_t origin, sVertexMotion& motion,
                       sPrimitiveData& primitive) {
    std::array<sInfluence, 4 * mostInfluenceSets> influences;
    std::size_t count = 0;
    float sum = 0;
    for (const sInfluenceSet& set : sets) {
        const auto joints = set.joints.Get<glm::vec4>(origin), weights = set.weights.Get<glm::vec4>(origin);
        for (int i = 0; i < 4; ++i) {
            if (weights[i] > 0) {
                influences[count++] = {joints[i], weights[i]};
                sum += weights[i];
            }
        }
    }
    if (count == 0)
        influences[count++] = {sets[0].joints.Get<glm::vec4>(origin).x, sum = 1};
    // Each weight is rounded with the error of those before it, so that the stored ones add up exactly.
    float sumSoFar = 0;
    std::uint16_t storedSoFar = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const auto [joint, weight] = influences[i];
        if (!(joint >= 0 && joint < mostJointsOrTargets) || !std::isfinite(sum))
            return Invalid("vertex ", origin, " has the joint ", joint, " with the weight ", weight);
        primitive.jointCount = std::max(primitive.jointCount, static_cast<std::uint32_t>(joint) + 1);
        if (i < 4) {
            std::fill(motion.joints.begin() + i, motion.joints.end(), static_cast<std::uint16_t>(joint));
            const std::uint16_t stored = PackFraction<std::uint16_t>((sumSoFar += weight) / sum);
            motion.weights[i] = static_cast<std::uint16_t>(stored - std::exchange(storedSoFar, stored));
        } else {
            primitive.deformations.emplace_back(joint, weight / sum, 0, 0);
            ++motion.furtherJoints;
        }
    }
    return {};
}

cResult ListMorphs(const cSource& source, const cgltf_morph_target& from, float target, const cAttributes& attributes,
                   bool isFlat, std::span<const sSceneVertex> vertices, std::vector<sMorph>& morphs) {
    constexpr std::array kinds{cgltf_attribute_type_position, cgltf_attribute_type_normal,
                               cgltf_attribute_type_tangent};
    std::array<cAccessor, 3> parts;
    for (std::size_t i = 0; i < (isFlat ? 1 : parts.size()); ++i)
        DIHEDRAL_TRY(attributes.FindInTarget(from, kinds[i], parts[i]));
    const auto deltaOf = [&](std::size_t part, std::size_t vertex) {
        return parts[part].Count() != 0 ? parts[part].Get<glm::vec3>(attributes.Origin(vertex)) : glm::vec3(0);
    };
    const auto flatNormal = [&](std::size_t first, float weight) {
        const auto corner = [&](std::size_t i) {
            return vertices[first + i].position + deltaOf(0, first + i) * weight;
        };
        return FaceNormal(corner(0), corner(1), corner(2));
    };
    DIHEDRAL_TRY(source.Spend(vertices.size(), 1));
    for (std::uint32_t i = 0; i < vertices.size(); ++i) {
        const std::size_t first = i - i % 3;
        const std::array deltas{deltaOf(0, i), isFlat ? flatNormal(first, 1) - flatNormal(first, 0) : deltaOf(1, i),
                                deltaOf(2, i)};
        if (deltas == std::array{glm::vec3(0), glm::vec3(0), glm::vec3(0)})
            continue;
        DIHEDRAL_TRY(source.Spend(3, sizeof(glm::vec4)));
        morphs.push_back({i, target, deltas});
    }
    return {};
}

} // namespace

cResult ReadMotions(const cSource& source, const cgltf_primitive& from, cAttributes& attributes, bool isFlat,
                    sPrimitiveData& primitive) {
    std::vector<sInfluenceSet> sets;
    DIHEDRAL_TRY(OpenInfluences(attributes, sets));
    if (sets.empty() && from.targets_count == 0)
        return {};
    if (from.targets_count > mostJointsOrTargets)
        return cResult::Failure(eResult::LimitExceeded, "it has more than ", mostJointsOrTargets, " morph targets");
    primitive.targetCount = static_cast<std::uint32_t>(from.targets_count);
    std::vector<sMorph> morphs;
    for (std::size_t i = 0; i < from.targets_count; ++i)
        DIHEDRAL_TRY(At("targets", i,
                        ListMorphs(source, from.targets[i], static_cast<float>(i), attributes, isFlat,
                                   primitive.vertices, morphs)));

    DIHEDRAL_TRY(
        source.Spend(primitive.vertices.size(), sizeof(sVertexMotion) * std::max<std::size_t>(sets.size(), 1)));
    std::vector<sVertexMotion>& motions = primitive.motions;
    motions.resize(primitive.vertices.size());
    for (const sMorph& morph : morphs)
        ++motions[morph.vertex].morphs;
    primitive.deformations.reserve(3 * morphs.size());
    for (std::size_t i = 0; i < motions.size(); ++i) {
        motions[i].firstDeformation = static_cast<std::uint32_t>(primitive.deformations.size());
        if (!sets.empty())
            DIHEDRAL_TRY(ReadInfluences(sets, attributes.Origin(i), motions[i], primitive));
        primitive.deformations.resize(primitive.deformations.size() +
                                      3 * std::exchange(motions[i].morphs, std::uint16_t{0}));
    }
    for (const auto& [vertex, target, deltas] : morphs) {
        sVertexMotion& motion = motions[vertex];
        glm::vec4* place =
            &primitive.deformations[motion.firstDeformation + motion.furtherJoints + 3 * motion.morphs++];
        for (std::size_t i = 0; i < 3; ++i)
            place[i] = {deltas[i], i == 0 ? target : 0};
    }
    return AreFloatsFinite(primitive.deformations) ? cResult{} : Invalid("a morph target is not finite");
}

} // namespace dihedral::Gltf
