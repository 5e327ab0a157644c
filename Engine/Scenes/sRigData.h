#pragma once

#include <Dihedral/Engine/Geometry/sCorner.h>

#include <glm/ext/quaternion_float.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace dihedral {

/// Scales, then rotates, then moves.
struct sNodeTransform {
    glm::vec3 translation{0};
    glm::quat rotation{1, 0, 0, 0}; ///< Of unit length.
    glm::vec3 scale{1};

    bool operator==(const sNodeTransform&) const = default;
    glm::mat4 Matrix() const;
};

/// A matrix whose last row is (0, 0, 0, 1), as its other three rows.
struct sAffine {
    std::array<glm::vec4, 3> rows{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

    static sAffine Of(const glm::mat4& matrix);
    bool operator==(const sAffine&) const = default;
    glm::mat4 Matrix() const;
};

/// Consecutive items of a list.
struct sItemRange {
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    bool operator==(const sItemRange&) const = default;
};

struct sNode {
    std::string name{};
    std::uint32_t parent = noIndex;
    sNodeTransform rest{};   ///< Within its parent, while no clip moves it.
    sItemRange primitives{}; ///< Its mesh, in sSceneData::primitives. Nodes may share one.
    sItemRange weights{};    ///< One for each morph target of its mesh, in sRigData::weights.
    /// Skinned primitives follow this skin's joints, and not the node.
    std::uint32_t skin = noIndex;
    std::vector<sAffine> instances{}; ///< If there are any, the mesh is drawn at each, within the node.

    bool operator==(const sNode&) const = default;
};

struct sSkin {
    std::vector<std::uint32_t> joints{}; ///< Nodes.
    std::vector<sAffine> inverseBinds{}; ///< For each joint, from the mesh's space to the joint's.

    bool operator==(const sSkin&) const = default;
};

enum class eTrackTarget : std::uint16_t { Translation, Rotation, Scale, Weights };
enum class eInterpolation : std::uint16_t { Step, Linear, Cubic };

/// One property of one node over time. A key's value has 3 floats, 4 for a rotation (x, y, z, w), or one for each of
/// the node's weights. A cubic key has three values: the slope before it, the value, and the slope after it.
struct sTrack {
    std::uint32_t node = 0;
    eTrackTarget target = eTrackTarget::Translation;
    eInterpolation interpolation = eInterpolation::Linear;
    sItemRange keys{};            ///< In sClip::times. Neighbouring tracks with the same keys are sampled faster.
    std::uint32_t firstValue = 0; ///< In sClip::values.

    bool operator==(const sTrack&) const = default;
};

struct sClip {
    std::string name{};
    float duration = 0; ///< In seconds.
    std::vector<sTrack> tracks{};
    std::vector<float> times{}; ///< Rising within each track.
    std::vector<float> values{};

    bool operator==(const sClip&) const = default;
};

/// It looks along its node's -Z.
struct sSceneCamera {
    std::uint32_t node = 0;
    float verticalAngle = 0; ///< In radians, and 0 if it is orthographic.
    float height = 0;        ///< Of an orthographic camera's view.
    float nearPlane = 0;
    float farPlane = 0; ///< 0 for none.

    bool operator==(const sSceneCamera&) const = default;
};

enum class eLightKind : std::uint32_t { Directional, Point, Spot };

/// It shines along its node's -Z.
struct sSceneLight {
    std::uint32_t node = 0;
    eLightKind kind = eLightKind::Point;
    glm::vec3 intensity{1}; ///< In lux if it is directional, and otherwise in candela.
    float range = 0;        ///< 0 for no limit.
    float innerAngle = 0;   ///< Of a spot, in radians from its axis.
    float outerAngle = 0;

    bool operator==(const sSceneLight&) const = default;
};

/// One of the alternatives that a file offers.
struct sSceneRoots {
    std::string name{};
    std::vector<std::uint32_t> roots{};

    bool operator==(const sSceneRoots&) const = default;
};

/// A node tree and what moves it: all of a scene but its geometry and materials.
struct sRigData {
    std::vector<sNode> nodes{};   ///< Depth first: each node is followed by its descendants.
    std::vector<float> weights{}; ///< Of the morph targets, while no clip changes them.
    std::vector<sSkin> skins{};
    std::vector<sClip> clips{};
    std::vector<sSceneCamera> cameras{};
    std::vector<sSceneLight> lights{};
    std::vector<sSceneRoots> scenes{}; ///< Without any, every node shows.
    std::uint32_t defaultScene = 0;

    bool operator==(const sRigData&) const = default;
};

} // namespace dihedral
