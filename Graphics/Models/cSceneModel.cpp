#include "cSceneModel.h"

#include <Dihedral/Engine/Scenes/SceneFiles.h>
#include <Dihedral/Graphics/Extension.h>
#include <Dihedral/Shaders/MovingPbr.h>

namespace dihedral::Internal {
namespace {

struct sMovingVertex {
    sSceneVertex vertex;
    sVertexMotion motion;
};

sVertexLayout SceneLayout(bool moves) {
    using enum eVertexFormat;
    sVertexLayout layout{{{"inPosition", Float3, offsetof(sSceneVertex, position)},
                          {"inNormal", SNorm16x4, offsetof(sSceneVertex, normal)},
                          {"inTangent", SNorm16x4, offsetof(sSceneVertex, tangent)},
                          {"inColor", UNorm16x4, offsetof(sSceneVertex, color)},
                          {"inUv", Float2, offsetof(sSceneVertex, uvs)},
                          {"inUv1", Float2, offsetof(sSceneVertex, uvs) + sizeof(glm::vec2)}},
                         sizeof(sSceneVertex)};
    if (moves) {
        constexpr std::uint32_t motion = offsetof(sMovingVertex, motion);
        layout.attributes.insert(layout.attributes.end(),
                                 {{"inJoints", Uint16x4, motion + offsetof(sVertexMotion, joints)},
                                  {"inWeights", UNorm16x4, motion + offsetof(sVertexMotion, weights)},
                                  {"inFirstDeformation", Uint, motion + offsetof(sVertexMotion, firstDeformation)},
                                  {"inDeformationCounts", Uint16x2, motion + offsetof(sVertexMotion, furtherJoints)}});
        layout.stride = sizeof(sMovingVertex);
    }
    return layout;
}

cResult UploadPrimitive(const sPrimitiveData& primitive, std::string_view name, cMesh& mesh) {
    std::vector<sMovingVertex> moving;
    moving.reserve(primitive.motions.size());
    for (std::size_t i = 0; i < primitive.motions.size(); ++i)
        moving.push_back({primitive.vertices[i], primitive.motions[i]});
    const sVertexLayout layout = SceneLayout(!moving.empty());
    return mesh.Initialize({.name = name,
                            .vertices = moving.empty() ? cBytes(primitive.vertices) : cBytes(moving),
                            .indices = primitive.indices,
                            .layout = &layout,
                            .topology = primitive.topology,
                            .vPointsDown = true});
}

} // namespace

cResult cSceneModel::Load(const std::filesystem::path& path, const cRenderState& renderState, const iArchive* archive,
                          std::vector<std::filesystem::path>& namedFiles) {
    DIHEDRAL_TRY(cSceneCommons::Find(m_commons));
    // Holding an image that is not decoded again keeps it, even if another thread ends its model meanwhile.
    std::vector<SharedTexture> known;
    const auto isKnown = [&](std::uint64_t key) { return known.emplace_back(m_commons->KnownTexture(key)) != nullptr; };
    sSceneData scene;
    DIHEDRAL_TRY(ReadScene(path, scene, {.archive = archive, .skipsImage = isKnown, .namedFiles = &namedFiles}));
    return Initialize(scene, std::move(scene.rig), ToUtf8(path.filename()), renderState);
}

cResult cSceneModel::Initialize(const sSceneData& scene, sRigData rigData, std::string_view name,
                                const cRenderState& renderState) {
    m_name = name;
    cRig rig;
    DIHEDRAL_TRY(cSceneCommons::Find(m_commons));
    DIHEDRAL_TRY(rig.Initialize(std::move(rigData)));
    DIHEDRAL_TRY(m_rest.Initialize(rig));
    for (std::uint32_t i = 0; i < rig.Data().nodes.size(); ++i)
        if (rig.Data().nodes[i].primitives.count != 0)
            m_meshNodes.push_back(i);
    for (const sSceneImage& image : scene.images)
        DIHEDRAL_TRY(m_commons->FindTexture(image, m_textures.emplace_back()));
    m_primitives.resize(scene.primitives.size());
    DIHEDRAL_TRY(UploadDeformations(scene));

    const sSceneResources resources{scene.images, m_textures,
                                    m_deformations.IsInitialized() ? m_deformations : m_commons->NoDeformations(),
                                    renderState};
    for (std::size_t i = 0; i < m_primitives.size(); ++i) {
        const sPrimitiveData& source = scene.primitives[i];
        sPrimitive& primitive = m_primitives[i];
        if (source.indices.empty())
            continue;
        primitive.bounds = cPosedBounds(source);
        primitive.hasJoints = source.jointCount != 0;
        primitive.hasTargets = source.targetCount != 0;
        DIHEDRAL_TRY(UploadPrimitive(source, name, primitive.mesh));
        DIHEDRAL_TRY(MakeSceneMaterials(scene.materials[source.material], !source.motions.empty(), resources,
                                        m_commons->materials, primitive.materials));
        m_moves |= primitive.hasJoints || primitive.hasTargets || !source.motions.empty();
        m_hasTransparentParts |= primitive.materials.isTransparent;
    }
    return {};
}

cResult cSceneModel::UploadDeformations(const sSceneData& scene) {
    std::vector<glm::vec4> all;
    for (std::size_t i = 0; i < m_primitives.size(); ++i) {
        m_primitives[i].firstDeformation = static_cast<std::int32_t>(all.size());
        all.insert(all.end(), scene.primitives[i].deformations.begin(), scene.primitives[i].deformations.end());
    }
    return all.empty() ? cResult{} : m_deformations.Initialize({.name = m_name, .contents = all});
}

void cSceneModel::VisitResources(const sResourceVisitor& visit) const {
    for (const sPrimitive& primitive : m_primitives) {
        if (!primitive.materials.sides.empty())
            visit.mesh(primitive.mesh);
        visit.VisitMaterials(primitive.materials.sides, primitive.materials.caster);
    }
}

template <typename IsWanted, typename Visit>
void cSceneModel::VisitShown(const cPose& pose, const IsWanted& isWanted, const Visit& visit) const {
    const std::vector<sNode>& nodes = m_rest.Rig().Data().nodes;
    for (const std::uint32_t index : m_meshNodes) {
        const sNode& node = nodes[index];
        for (const sPrimitive& primitive :
             std::span(m_primitives).subspan(node.primitives.first, node.primitives.count)) {
            if (!pose.IsShown(index) || primitive.materials.sides.empty() || !isWanted(primitive.materials))
                continue;
            const std::span<const sAffine> joints = pose.JointMatrices(primitive.hasJoints ? node.skin : noIndex);
            const std::span<const float> weights = pose.Weights().subspan(node.weights.first, node.weights.count);
            const glm::mat4 matrix = joints.empty() ? pose.NodeMatrix(index) : glm::mat4(1);
            if (node.instances.empty())
                visit(sPlaced{primitive, matrix, joints, weights});
            for (const sAffine& instance : node.instances)
                visit(sPlaced{primitive, matrix * instance.Matrix(), joints, weights});
        }
    }
}

void cSceneModel::Draw(eLayer layer, const glm::mat4& transform, const cPose& pose, const glm::vec4& color,
                       Extension::eDrawTurn turn) const {
    if (layer == eLayer::Transparent && !m_hasTransparentParts)
        return;
    const auto isWanted = [layer](const sSceneMaterials& materials) {
        return layer == eLayer::Shadow ? materials.caster != nullptr
                                       : materials.isTransparent == (layer == eLayer::Transparent);
    };
    // Neighbouring parts mostly share their joints and weights, which are then added once.
    std::span<const sAffine> addedJoints;
    std::span<const float> addedWeights;
    std::int32_t firstJoint = 0, firstWeight = 0;
    VisitShown(pose, isWanted, [&](const sPlaced& placed) {
        const auto& [primitive, matrix, joints, weights] = placed;
        sDraw draw{transform * matrix, color};
        Shaders::MovingPbrObject offsets;
        if (primitive.hasJoints || primitive.hasTargets) {
            if (Extension::Cull(draw.transform, primitive.bounds.Box(joints, weights).Sphere()))
                return;
            if (!joints.empty() && std::exchange(addedJoints, joints).data() != joints.data())
                firstJoint = m_poses->AddJoints(joints);
            if (primitive.hasTargets && std::exchange(addedWeights, weights).data() != weights.data())
                firstWeight = m_poses->AddWeights(weights);
            offsets = {joints.empty() ? -1 : firstJoint, firstWeight, primitive.firstDeformation};
            draw.constants = offsets;
        }
        const sSceneMaterials& materials = primitive.materials;
        for (const SharedMaterial& material :
             layer == eLayer::Shadow ? std::span(&materials.caster, 1) : materials.sides)
            Extension::DrawPart(*material, primitive.mesh, draw, turn);
    });
}

glm::vec4 cSceneModel::BoundingSphere(const cPose& pose) const {
    sBoundingBox box;
    VisitShown(
        pose, [](const sSceneMaterials&) { return true; },
        [&](const sPlaced& placed) {
            box.Add(placed.primitive.bounds.Box(placed.joints, placed.weights), glm::vec3(0),
                    sAffine::Of(placed.matrix));
        });
    return box.Sphere();
}

} // namespace dihedral::Internal
