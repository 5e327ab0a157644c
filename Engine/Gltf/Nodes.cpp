#include "../Scenes/SceneChecks.h"
#include "../Scenes/Transforms.h"
#include "Elements.h"
#include "cAccessor.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace dihedral::Gltf {
namespace {

// Depth first. With one parent each, the nodes that no root leads to are those in or under a cycle.
cResult OrderNodes(const cgltf_data& data, std::vector<std::size_t>& order, std::vector<std::uint32_t>& indices) {
    indices.assign(data.nodes_count, noIndex);
    std::vector<const cgltf_node*> waiting;
    for (std::size_t i = data.nodes_count; i-- > 0;)
        if (data.nodes[i].parent == nullptr)
            waiting.push_back(&data.nodes[i]);
    while (!waiting.empty()) {
        const cgltf_node* node = waiting.back();
        waiting.pop_back();
        indices[node - data.nodes] = static_cast<std::uint32_t>(order.size());
        order.push_back(node - data.nodes);
        for (std::size_t i = node->children_count; i-- > 0;)
            waiting.push_back(node->children[i]);
    }
    if (order.size() == data.nodes_count)
        return {};
    const cgltf_node* inCycle = data.nodes + (std::ranges::find(indices, noIndex) - indices.begin());
    for (std::size_t i = 0; i < data.nodes_count; ++i)
        inCycle = inCycle->parent;
    return At("nodes", inCycle - data.nodes, Invalid("it is its own ancestor, so the nodes form a cycle"));
}

cResult ReadInstances(const cSource& source, const cgltf_mesh_gpu_instancing& from, std::vector<sAffine>& instances) {
    constexpr std::array<std::string_view, 3> names{"TRANSLATION", "ROTATION", "SCALE"};
    std::array<cAccessor, 3> parts;
    std::size_t count = 0;
    for (const cgltf_attribute& attribute : std::span(from.attributes, from.attributes_count)) {
        if (count != 0 && attribute.data->count != count)
            return Invalid("its attributes have ", count, " and ", attribute.data->count, " values");
        count = attribute.data->count;
        const std::size_t part = std::ranges::find(names, std::string_view(attribute.name)) - names.begin();
        const cgltf_type type = part == 1 ? cgltf_type_vec4 : cgltf_type_vec3;
        if (part < parts.size())
            DIHEDRAL_TRY(parts[part].Open(source, *attribute.data, type, type));
    }
    DIHEDRAL_TRY(source.Spend(count, sizeof(sAffine)));
    instances.resize(count);
    for (std::size_t i = 0; i < count; ++i)
        instances[i] = AffineOf({i < parts[0].Count() ? parts[0].Get<glm::vec3>(i) : glm::vec3(0),
                                 UnitRotation(i < parts[1].Count() ? parts[1].Get<glm::vec4>(i) : glm::vec4(0)),
                                 i < parts[2].Count() ? parts[2].Get<glm::vec3>(i) : glm::vec3(1)});
    return {};
}

cResult ReadWeights(const cSource& source, const cgltf_node& from, sItemRange& range, std::vector<float>& weights) {
    const cgltf_mesh& mesh = *from.mesh;
    std::size_t count = 0;
    DIHEDRAL_TRY(source.Spend(mesh.primitives_count, 1));
    for (const cgltf_primitive& primitive : std::span(mesh.primitives, mesh.primitives_count))
        count = std::max(count, primitive.targets_count);
    const std::span<const float> given = from.weights_count != 0 ? std::span(from.weights, from.weights_count)
                                                                 : std::span(mesh.weights, mesh.weights_count);
    if (!given.empty() && count != 0 && given.size() != count)
        return Invalid("there are ", given.size(), " weights for the ", count, " morph targets of its mesh");
    DIHEDRAL_TRY(source.Spend(count, sizeof(float)));
    range = {static_cast<std::uint32_t>(weights.size()), static_cast<std::uint32_t>(count)};
    for (std::size_t i = 0; i < count; ++i)
        weights.push_back(given.empty() ? 0 : given[i]);
    return {};
}

void AddAttachments(const cgltf_node& from, std::uint32_t node, sRigData& rig) {
    if (const cgltf_camera* camera = from.camera; camera != nullptr && camera->type == cgltf_camera_type_perspective) {
        const cgltf_camera_perspective& lens = camera->data.perspective;
        rig.cameras.push_back({node, lens.yfov, 0, lens.znear, lens.zfar});
    } else if (camera != nullptr) {
        const cgltf_camera_orthographic& lens = camera->data.orthographic;
        rig.cameras.push_back({node, 0, 2 * lens.ymag, lens.znear, lens.zfar});
    }
    if (const cgltf_light* light = from.light) {
        const eLightKind kind = light->type == cgltf_light_type_directional ? eLightKind::Directional
                                : light->type == cgltf_light_type_spot      ? eLightKind::Spot
                                                                            : eLightKind::Point;
        rig.lights.push_back({node, kind, glm::make_vec3(light->color) * light->intensity, light->range,
                              light->spot_inner_cone_angle, light->spot_outer_cone_angle});
    }
}

cResult AddNode(const cSource& source, const cgltf_node& from, std::span<const sItemRange> meshes,
                std::span<const std::uint32_t> indices, sRigData& rig) {
    const cgltf_data& data = source.Data();
    AddAttachments(from, static_cast<std::uint32_t>(rig.nodes.size()), rig);
    sNode& node = rig.nodes.emplace_back();
    node.name = TextOf(from.name);
    node.parent = from.parent != nullptr ? indices[from.parent - data.nodes] : noIndex;
    node.rest = from.has_matrix
                    ? Decompose(glm::make_mat4(from.matrix))
                    : sNodeTransform{glm::make_vec3(from.translation), UnitRotation(glm::make_vec4(from.rotation)),
                                     glm::make_vec3(from.scale)};
    if (!AreFloatsFinite(std::span(&node.rest, 1)))
        return Invalid("its transform is not finite");
    if (from.mesh == nullptr)
        return {};
    node.primitives = meshes[from.mesh - data.meshes];
    node.skin = from.skin != nullptr ? static_cast<std::uint32_t>(from.skin - data.skins) : noIndex;
    DIHEDRAL_TRY(ReadWeights(source, from, node.weights, rig.weights));
    return ReadInstances(source, from.mesh_gpu_instancing, node.instances).Within("EXT_mesh_gpu_instancing");
}

cResult ReadSkin(const cSource& source, const cgltf_skin& from, std::span<const std::uint32_t> indices, sSkin& skin) {
    for (const cgltf_node* joint : std::span(from.joints, from.joints_count))
        skin.joints.push_back(indices[joint - source.Data().nodes]);
    skin.inverseBinds.resize(skin.joints.size());
    if (from.inverse_bind_matrices == nullptr)
        return {};
    cAccessor matrices;
    DIHEDRAL_TRY(matrices.Open(source, *from.inverse_bind_matrices, cgltf_type_mat4, cgltf_type_mat4));
    if (matrices.Count() < skin.joints.size())
        return Invalid("it has ", matrices.Count(), " inverse bind matrices for ", skin.joints.size(), " joints");
    for (std::size_t i = 0; i < skin.joints.size(); ++i)
        skin.inverseBinds[i] = sAffine::Of(matrices.Get<glm::mat4>(i));
    return {};
}

} // namespace

cResult ReadRig(const cSource& source, std::span<const sItemRange> meshes, sRigData& rig,
                std::vector<std::uint32_t>& nodeIndices) {
    const cgltf_data& data = source.Data();
    std::vector<std::size_t> order;
    DIHEDRAL_TRY(OrderNodes(data, order, nodeIndices));
    rig.nodes.reserve(order.size());
    for (const std::size_t i : order)
        DIHEDRAL_TRY(At("nodes", i, AddNode(source, data.nodes[i], meshes, nodeIndices, rig)));
    for (std::size_t i = 0; i < data.skins_count; ++i)
        DIHEDRAL_TRY(At("skins", i, ReadSkin(source, data.skins[i], nodeIndices, rig.skins.emplace_back())));
    for (const cgltf_scene& from : std::span(data.scenes, data.scenes_count)) {
        rig.scenes.push_back({TextOf(from.name)});
        for (const cgltf_node* root : std::span(from.nodes, from.nodes_count))
            rig.scenes.back().roots.push_back(nodeIndices[root - data.nodes]);
    }
    rig.defaultScene = data.scene != nullptr ? static_cast<std::uint32_t>(data.scene - data.scenes) : 0;
    return {};
}

} // namespace dihedral::Gltf
