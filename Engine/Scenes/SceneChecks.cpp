#include "SceneChecks.h"

#include "../FileContents.h"
#include "../Images/Codecs.h"
#include "Sampling.h"

#include <Dihedral/Engine/Scenes/SceneOperations.h>

#include <algorithm>
#include <cstring>

namespace dihedral {
namespace {

cResult Faulty(std::string_view fault) {
    return cResult::Failure(eResult::InvalidArgument, fault);
}

cResult NotFinite() {
    return Faulty("it holds a number that is not finite");
}

bool FitsIn(sItemRange range, std::size_t size) {
    return std::uint64_t{range.first} + range.count <= size;
}

cResult CheckIndex(std::string_view kind, std::uint32_t index, std::size_t count) {
    return index < count ? cResult{} : NoSuchItem(kind, index, count);
}

cResult NameFault(const cResult& result, std::string_view kind, std::size_t index, std::string_view name = {}) {
    return result ? result : result.Within(kind, ' ', name.empty() ? Concat(index) : QuoteExcerpt(name));
}

// `ancestors` leads from a root to the node before this one.
cResult CheckNodeData(const sRigData& rig, const sNode& node, std::vector<std::uint32_t>& ancestors) {
    while (!ancestors.empty() && ancestors.back() != node.parent)
        ancestors.pop_back();
    if (ancestors.empty() && node.parent != noIndex)
        return Faulty("it does not follow its parent, depth first");
    if (!FitsIn(node.weights, rig.weights.size()))
        return Faulty("its weights lie outside the rig's");
    if (node.skin != noIndex)
        DIHEDRAL_TRY(CheckIndex("skin", node.skin, rig.skins.size()));
    return AreFloatsFinite(std::span(&node.rest, 1)) && AreFloatsFinite(node.instances) ? cResult{} : NotFinite();
}

cResult CheckSkin(const sRigData& rig, const sSkin& skin) {
    if (skin.inverseBinds.size() != skin.joints.size())
        return Faulty("it needs an inverse bind matrix for each joint");
    for (const std::uint32_t node : skin.joints)
        DIHEDRAL_TRY(CheckIndex("node", node, rig.nodes.size()));
    return AreFloatsFinite(skin.inverseBinds) ? cResult{} : NotFinite();
}

cResult CheckClip(const sRigData& rig, const sClip& clip) {
    for (const sTrack& track : clip.tracks) {
        DIHEDRAL_TRY(CheckIndex("node", track.node, rig.nodes.size()));
        if (track.target > eTrackTarget::Weights || track.interpolation > eInterpolation::Cubic)
            return Faulty("a track is of an unknown kind");
        const std::uint64_t keyWidth = std::uint64_t{TrackWidth(track.target, rig.nodes[track.node])} *
                                       (track.interpolation == eInterpolation::Cubic ? 3 : 1);
        if (track.keys.count == 0 || !FitsIn(track.keys, clip.times.size()) || track.firstValue > clip.values.size() ||
            keyWidth > clip.values.size() || keyWidth * track.keys.count > clip.values.size() - track.firstValue)
            return Faulty("a track's keys lie outside the clip's");
    }
    const bool isFinite = std::isfinite(clip.duration) && AreFloatsFinite(clip.times) && AreFloatsFinite(clip.values);
    return isFinite ? cResult{} : NotFinite();
}

cResult CheckAttachments(const sRigData& rig) {
    for (const sSceneCamera& camera : rig.cameras) {
        DIHEDRAL_TRY(CheckIndex("node", camera.node, rig.nodes.size()));
        if (!AreFloatsFinite(std::array{camera.verticalAngle, camera.height, camera.nearPlane, camera.farPlane}))
            return NotFinite().Within("a camera");
    }
    for (const auto& [node, kind, intensity, range, inner, outer] : rig.lights) {
        DIHEDRAL_TRY(CheckIndex("node", node, rig.nodes.size()));
        if (kind > eLightKind::Spot)
            return Faulty("a light is of an unknown kind");
        if (!AreFloatsFinite(std::array{intensity, glm::vec3(range, inner, outer)}))
            return NotFinite().Within("a light");
    }
    for (const sSceneRoots& scene : rig.scenes)
        for (const std::uint32_t root : scene.roots)
            DIHEDRAL_TRY(CheckIndex("node", root, rig.nodes.size()));
    return rig.scenes.empty() ? cResult{} : CheckIndex("scene", rig.defaultScene, rig.scenes.size());
}

cResult CheckMeshOfNode(const sSceneData& scene, const sNode& node) {
    if (!FitsIn(node.primitives, scene.primitives.size()))
        return Faulty("its primitives lie outside the scene's");
    for (const auto& primitive : std::span(scene.primitives).subspan(node.primitives.first, node.primitives.count)) {
        if (node.skin != noIndex && primitive.jointCount != 0)
            DIHEDRAL_TRY(CheckIndex("joint", primitive.jointCount - 1, scene.rig.skins[node.skin].joints.size()));
        if (primitive.targetCount > node.weights.count)
            return Faulty("it needs a weight for each morph target");
    }
    return {};
}

cResult CheckPbrMaterial(const sPbrMaterial& material, std::size_t imageCount) {
    bool isFinite = AreFloatsFinite(std::array{
        material.baseColor, glm::vec4(material.emissive, material.metallic),
        glm::vec4(material.specular, material.roughness),
        glm::vec4(material.normalScale, material.occlusionStrength, material.transmission, material.alphaCutoff)});
    for (const auto member : pbrMaps) {
        const sPbrMap& map = material.*member;
        if (map.image != noIndex)
            DIHEDRAL_TRY(CheckIndex("image", map.image, imageCount));
        if (map.uvSet > 1 || std::max(map.wrapU, map.wrapV) > eMapWrap::Clamp)
            return Faulty("a map has an unknown UV set or wrap");
        isFinite &= AreFloatsFinite(std::span(&map.transform, 1));
    }
    if (material.alphaMode > eAlphaMode::Blend)
        return Faulty("its alpha mode is unknown");
    return isFinite ? cResult{} : NotFinite();
}

cResult CheckMotion(const sPrimitiveData& primitive, const sVertexMotion& motion) {
    if (!FitsIn({motion.firstDeformation, motion.furtherJoints + 3u * motion.morphs}, primitive.deformations.size()))
        return Faulty("a vertex's deformations lie outside the primitive's");
    const auto isBelow = [](float index, std::uint32_t count) { return index >= 0 && double{index} < count; };
    bool isInRange = std::ranges::max(motion.joints) < std::max(primitive.jointCount, 1u);
    const glm::vec4* next = primitive.deformations.data() + motion.firstDeformation;
    for (int i = 0; i < motion.furtherJoints; ++i, ++next)
        isInRange &= isBelow(next->x, primitive.jointCount);
    for (int i = 0; i < motion.morphs; ++i, next += 3)
        isInRange &= isBelow(next->w, primitive.targetCount);
    return isInRange ? cResult{} : Faulty("a vertex names a joint or a morph target that is not there");
}

cResult CheckGeometry(const sPrimitiveData& primitive) {
    const eTopology topology = primitive.topology;
    const std::size_t corners = topology == eTopology::Triangles ? 3 : topology == eTopology::Lines ? 2 : 1;
    if ((corners == 1 && topology != eTopology::Points) || primitive.indices.size() % corners != 0)
        return Faulty("its indices are not whole triangles, lines or points");
    std::uint32_t highest = 0;
    for (const std::uint32_t index : primitive.indices)
        highest = std::max(highest, index);
    if (!primitive.indices.empty() && highest >= primitive.vertices.size())
        return NoSuchItem("vertex", highest, primitive.vertices.size());
    bool isFinite = AreFloatsFinite(primitive.deformations);
    for (const sSceneVertex& vertex : primitive.vertices)
        isFinite &= IsFinite(vertex);
    if (!isFinite)
        return NotFinite();
    const bool moves = primitive.jointCount != 0 || primitive.targetCount != 0;
    if (primitive.motions.size() != (moves ? primitive.vertices.size() : 0))
        return Faulty("it needs a motion for each vertex if it has joints or targets, and otherwise none");
    if (std::max(primitive.jointCount, primitive.targetCount) > mostJointsOrTargets)
        return Faulty("it has too many joints or morph targets");
    for (const sVertexMotion& motion : primitive.motions)
        DIHEDRAL_TRY(CheckMotion(primitive, motion));
    return {};
}

} // namespace

cResult NoSuchItem(std::string_view kind, std::uint64_t index, std::uint64_t count) {
    if (index == noIndex)
        return cResult::Failure(eResult::InvalidArgument, "the ", kind,
                                " is noIndex, as for a name that was not found");
    return cResult::Failure(eResult::InvalidArgument, "there is no ", kind, ' ', index, " among the ", count);
}

bool AreFloatBytesFinite(std::span<const std::byte> floats) {
    // Only a full exponent carries into the top bit. With no comparison, the loop vectorises.
    std::uint32_t carries = 0;
    for (std::size_t i = 0; i < floats.size() / 4; ++i) {
        std::uint32_t bits = 0;
        std::memcpy(&bits, floats.data() + 4 * i, 4);
        carries |= (bits & 0x7F800000) + 0x00800000;
    }
    return carries >> 31 == 0;
}

cResult CheckRigData(const sRigData& rig) {
    std::vector<std::uint32_t> ancestors;
    for (std::uint32_t i = 0; i < rig.nodes.size(); ancestors.push_back(i++))
        DIHEDRAL_TRY(NameFault(CheckNodeData(rig, rig.nodes[i], ancestors), "node", i, rig.nodes[i].name));
    if (!AreFloatsFinite(rig.weights))
        return Faulty("a morph target's weight is not finite");
    for (std::size_t i = 0; i < rig.skins.size(); ++i)
        DIHEDRAL_TRY(NameFault(CheckSkin(rig, rig.skins[i]), "skin", i));
    for (std::size_t i = 0; i < rig.clips.size(); ++i)
        DIHEDRAL_TRY(NameFault(CheckClip(rig, rig.clips[i]), "animation", i, rig.clips[i].name));
    return CheckAttachments(rig);
}

cResult CheckSceneImage(const sSceneImage& image) {
    if (image.content > eImageContent::Normals || image.alpha > eAlpha::Independent)
        return Faulty("its use is unknown");
    if (image.pixels.bytes.empty())
        return {};
    DIHEDRAL_TRY(ValidateImage(image.pixels));
    const sFormatInfo& format = Describe(image.pixels.shape.format);
    const bool isMap =
        image.pixels.shape.type == eTextureType::Texture2D && format.scalar == eScalar::Float && !format.isDepth;
    return isMap ? cResult{} : Faulty("it is not one picture of fractions or floats");
}

cResult CheckSceneStructure(const sSceneData& scene) {
    DIHEDRAL_TRY(CheckRigData(scene.rig));
    std::uint64_t parts = 0;
    for (std::size_t i = 0; i < scene.rig.nodes.size(); ++i) {
        const sNode& node = scene.rig.nodes[i];
        parts += std::uint64_t{node.primitives.count} * std::max<std::size_t>(node.instances.size(), 1);
        if (parts > mostSceneParts)
            return cResult::Failure(eResult::LimitExceeded, "its nodes draw more than ", mostSceneParts, " primitives");
        DIHEDRAL_TRY(NameFault(CheckMeshOfNode(scene, node), "node", i, node.name));
    }
    for (const sPrimitiveData& primitive : scene.primitives)
        DIHEDRAL_TRY(CheckIndex("material", primitive.material, scene.materials.size()));
    for (std::size_t i = 0; i < scene.materials.size(); ++i)
        DIHEDRAL_TRY(NameFault(CheckPbrMaterial(scene.materials[i], scene.images.size()), "material", i,
                               scene.materials[i].name));
    for (std::size_t i = 0; i < scene.images.size(); ++i)
        DIHEDRAL_TRY(NameFault(CheckSceneImage(scene.images[i]), "image", i, scene.images[i].name));
    return {};
}

cResult CheckScene(const sSceneData& scene) {
    return CatchOutOfMemory([&]() -> cResult {
        DIHEDRAL_TRY(CheckSceneStructure(scene));
        for (std::size_t i = 0; i < scene.primitives.size(); ++i)
            DIHEDRAL_TRY(NameFault(CheckGeometry(scene.primitives[i]), "primitive", i));
        return {};
    });
}

} // namespace dihedral
