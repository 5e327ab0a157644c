#include "../Geometry/Directions.h"
#include "../Images/Pixels.h"
#include "Packing.h"
#include "SceneChecks.h"

#include <Dihedral/Engine/Formats/ModelFiles.h>
#include <Dihedral/Engine/Geometry/MeshOperations.h>
#include <Dihedral/Engine/Scenes/SceneOperations.h>

#include <algorithm>

namespace dihedral {
namespace {

// One primitive as one node or instance draws it.
struct sFlatPart {
    const sPrimitiveData* primitive;
    std::uint32_t node;
    const sAffine* instance;
};

void Morph(const sPrimitiveData& primitive, const sVertexMotion& motion, const float* weights, sVertex& vertex) {
    const glm::vec4* delta = primitive.deformations.data() + motion.firstDeformation + motion.furtherJoints;
    for (int i = 0; i < motion.morphs; ++i, delta += 3) {
        const float weight = weights[static_cast<std::size_t>(delta[0].w)];
        vertex.position += glm::vec3(delta[0]) * weight;
        vertex.normal += glm::vec3(delta[1]) * weight;
        vertex.tangent += glm::vec4(glm::vec3(delta[2]) * weight, 0);
    }
}

glm::mat4 SkinMatrix(const sPrimitiveData& primitive, const sVertexMotion& motion, std::span<const sAffine> joints) {
    glm::mat4 sum(0);
    for (int i = 0; i < 4; ++i)
        sum += joints[motion.joints[i]].Matrix() * Fractions(motion.weights)[i];
    for (const glm::vec4& further :
         std::span(primitive.deformations).subspan(motion.firstDeformation, motion.furtherJoints))
        sum += joints[static_cast<std::size_t>(further.x)].Matrix() * further.y;
    return sum;
}

void TransformVertex(const glm::mat4& matrix, sVertex& vertex) {
    const glm::dmat3 axes(matrix);
    const glm::dmat3 cofactors(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]),
                               glm::cross(axes[0], axes[1]));
    const double handedness = glm::dot(axes[0], cofactors[0]) < 0 ? -1 : 1;
    vertex.position = matrix * glm::vec4(vertex.position, 1);
    vertex.normal = UnitOr(cofactors * glm::dvec3(vertex.normal) * handedness, sVertex{}.normal);
    vertex.tangent = {UnitOr(axes * glm::dvec3(vertex.tangent), {1, 0, 0}), vertex.tangent.w * handedness < 0 ? -1 : 1};
}

void AppendFlatPart(const sSceneData& scene, const cPose& pose, const sFlatPart& part, sMeshData& mesh) {
    const sPrimitiveData& primitive = *part.primitive;
    const sNode& node = scene.rig.nodes[part.node];
    const sPbrMap& map = scene.materials[primitive.material].baseColorMap;
    const bool isSkinned = node.skin != noIndex && primitive.jointCount != 0;
    const glm::mat4 place = (isSkinned ? glm::mat4(1) : pose.NodeMatrix(part.node)) * part.instance->Matrix();
    const auto base = static_cast<std::uint32_t>(mesh.vertices.size());
    for (std::size_t i = 0; i < primitive.vertices.size(); ++i) {
        const sSceneVertex& source = primitive.vertices[i];
        const glm::vec2 uv = map.transform * glm::vec3(source.uvs[map.uvSet], 1);
        sVertex vertex{source.position,
                       Fractions(source.normal),
                       Fractions(source.color),
                       {uv.x, 1 - uv.y},
                       Fractions(source.tangent)};
        if (primitive.targetCount != 0)
            Morph(primitive, primitive.motions[i], pose.Weights().data() + node.weights.first, vertex);
        TransformVertex(isSkinned ? place * SkinMatrix(primitive, primitive.motions[i], pose.JointMatrices(node.skin))
                                  : place,
                        vertex);
        mesh.vertices.push_back(vertex);
    }
    const bool isMirrored = glm::determinant(glm::dmat3(place)) < 0;
    for (std::size_t i = 0; i < primitive.indices.size(); i += 3)
        for (const std::size_t corner : {0, isMirrored ? 2 : 1, isMirrored ? 1 : 2})
            mesh.indices.push_back(base + primitive.indices[i + corner]);
}

sMaterialData PlainMaterial(const sSceneData& scene, const sPbrMaterial& source) {
    sMaterialData material{.name = source.name, .diffuse = source.baseColor};
    if (source.emissiveMap.image == noIndex)
        material.emissive = source.emissive;
    if (source.alphaMode == eAlphaMode::Blend)
        material.opacity = std::clamp(source.baseColor.a, 0.0f, 1.0f);
    if (source.baseColorMap.image != noIndex) {
        const std::filesystem::path& path = scene.images[source.baseColorMap.image].path;
        material.diffuseMap = {ToUtf8(path.filename()), path};
    }
    return material;
}

cResult ListFlatParts(const sSceneData& scene, const cPose& pose, std::vector<sFlatPart>& parts) {
    static const sAffine inPlace;
    std::uint64_t vertices = 0, indices = 0;
    for (std::uint32_t i = 0; i < scene.rig.nodes.size(); ++i) {
        const sNode& node = scene.rig.nodes[i];
        for (const auto& primitive :
             std::span(scene.primitives).subspan(node.primitives.first, node.primitives.count)) {
            if (!pose.IsShown(i) || primitive.topology != eTopology::Triangles || primitive.indices.empty())
                continue;
            for (const sAffine& instance : node.instances.empty() ? std::span(&inPlace, 1) : node.instances) {
                parts.push_back({&primitive, i, &instance});
                vertices += primitive.vertices.size();
                indices += primitive.indices.size();
            }
        }
    }
    if (std::max(vertices, indices / 3) > ModelLimits::elements)
        return cResult::Failure(eResult::LimitExceeded, "as one mesh it has ", vertices, " vertices and ", indices / 3,
                                " triangles, and the limit is ", ModelLimits::elements);
    std::stable_sort(parts.begin(), parts.end(), [](const sFlatPart& a, const sFlatPart& b) {
        return a.primitive->material < b.primitive->material;
    });
    return {};
}

} // namespace

sSceneVertex PackVertex(const sVertex& vertex) {
    constexpr auto pack = PackFraction<std::uint16_t>;
    const glm::vec2 uv(vertex.uv.x, 1 - vertex.uv.y);
    return {vertex.position,
            PackDirection(vertex.normal),
            PackDirection(vertex.tangent, vertex.tangent.w),
            {pack(vertex.color.r), pack(vertex.color.g), pack(vertex.color.b), pack(vertex.color.a)},
            {uv, uv}};
}

cResult FlattenScene(const sSceneData& scene, const cPose& pose, sModelData& model) {
    return CatchOutOfMemory([&]() -> cResult {
        DIHEDRAL_TRY(CheckScene(scene));
        cRig rig;
        DIHEDRAL_TRY(
            rig.Initialize({.nodes = scene.rig.nodes, .weights = scene.rig.weights, .skins = scene.rig.skins}));
        if (!pose.Fits(rig))
            return cResult::Failure(eResult::InvalidArgument, "the pose is of another scene");
        std::vector<sFlatPart> parts;
        DIHEDRAL_TRY(ListFlatParts(scene, pose, parts));
        sModelData flat;
        std::uint32_t material = noIndex;
        for (const sFlatPart& part : parts) {
            if (std::exchange(material, part.primitive->material) != part.primitive->material) {
                flat.materials.push_back(PlainMaterial(scene, scene.materials[material]));
                flat.mesh.submeshes.push_back({static_cast<std::uint32_t>(flat.mesh.indices.size()), 0});
            }
            AppendFlatPart(scene, pose, part, flat.mesh);
            flat.mesh.submeshes.back().indexCount += static_cast<std::uint32_t>(part.primitive->indices.size());
        }
        DIHEDRAL_TRY(CheckMeshData(flat.mesh).Within("once it is posed"));
        model = std::move(flat);
        return {};
    });
}

} // namespace dihedral
