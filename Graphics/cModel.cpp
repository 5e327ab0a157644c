#include "Device/sDevice.h"
#include "cModelTextures.h"

#include <Dihedral/Engine/Formats/ModelFiles.h>
#include <Dihedral/Graphics/cModel.h>
#include <Dihedral/Shaders/Lit.h>

namespace dihedral {

using namespace Internal;

struct Internal::sModelState {
    struct sPart {
        cMaterial material;
        std::uint32_t submesh = wholeMesh;
        bool isTransparent = false;
    };

    cMesh mesh;
    std::vector<sPart> parts; // the solid ones first
};

namespace {

Shaders::LitMaterial ConstantsOf(const sMaterialData& material) {
    const sTextureMap& normals = NormalsOf(material);
    const sTextureMap& placed = !material.diffuseMap.path.empty() ? material.diffuseMap : normals;
    Shaders::LitMaterial constants;
    constants.baseColor = {material.diffuse, material.opacity};
    // An exponent of 0 would spread the highlight evenly over every lit face.
    constants.specular = material.shininess > 0 ? material.specular : glm::vec3(0);
    constants.shininess = std::max(material.shininess, 1.0f);
    constants.emissive = material.emissive;
    constants.alphaCutoff = !material.opacityMap.path.empty() && material.opacity >= 1 ? 0.5f : 0;
    // The map's placement is for v up, and the mesh builder has turned v down.
    constants.uvScale = placed.scale;
    constants.uvOffset = {placed.offset.x, 1 - placed.scale.y - placed.offset.y};
    constants.normalStrength = normals.strength;
    return constants;
}

cResult BuildModel(const sModelData& data, std::string_view name, cRenderState renderState, sModelState& model) {
    if (!data.materials.empty() && data.materials.size() != data.mesh.submeshes.size())
        return cResult::Failure(eResult::InvalidArgument, LabelOf("model", name), " has ", data.materials.size(),
                                " materials for ", data.mesh.submeshes.size(), " submeshes");
    DIHEDRAL_TRY(model.mesh.Initialize(data.mesh, name));
    cEffect solid;
    cEffect transparent;
    DIHEDRAL_TRY(solid.Initialize({.shader = Shaders::Lit, .renderState = renderState}));
    renderState.blend = sBlend::Alpha();
    renderState.depthWrite = false;
    DIHEDRAL_TRY(transparent.Initialize({.shader = Shaders::Lit, .renderState = renderState}));

    cModelTextures textures;
    const std::vector<sMaterialData> plain(1);
    const std::vector<sMaterialData>& materials = data.materials.empty() ? plain : data.materials;
    for (std::uint32_t i = 0; i < materials.size(); ++i) {
        const sMaterialData& material = materials[i];
        sModelState::sPart& part = model.parts.emplace_back();
        const bool isWhole = data.materials.empty() || data.mesh.submeshes[i].indexCount == data.mesh.indices.size();
        part.submesh = isWhole ? wholeMesh : i;
        part.isTransparent = material.opacity < 1;
        DIHEDRAL_TRY(part.material.Initialize(part.isTransparent ? transparent : solid,
                                              material.name.empty() ? name : material.name));
        DIHEDRAL_TRY(part.material.SetConstants(ConstantsOf(material)));
        DIHEDRAL_TRY(textures.Apply(material, part.material));
    }
    std::stable_partition(model.parts.begin(), model.parts.end(),
                          [](const sModelState::sPart& part) { return !part.isTransparent; });
    return {};
}

} // namespace

cResult cModel::Initialize(const sModelData& model, std::string_view name, const cRenderState& renderState) {
    return WithDevice("cModel::Initialize", [&](sDevice&) -> cResult {
        auto state = std::make_shared<sModelState>();
        DIHEDRAL_TRY(BuildModel(model, name, renderState, *state));
        m_state = std::move(state);
        return {};
    });
}

cResult cModel::Load(const std::filesystem::path& path, const cRenderState& renderState) {
    return WithDevice("cModel::Load", [&](sDevice&) -> cResult {
        sModelData data;
        DIHEDRAL_TRY(ReadModel(path, data));
        return Initialize(data, ToUtf8(path.filename()), renderState);
    });
}

void cModel::Draw(const glm::mat4& transform, const glm::vec4& color, eModelParts parts) const {
    if (!m_state)
        return Record("cModel::Draw", [](sDevice&) { return Unusable(nullptr, "model"); });
    for (const sModelState::sPart& part : m_state->parts) {
        if (parts == (part.isTransparent ? eModelParts::Solid : eModelParts::Transparent))
            continue;
        part.material.Bind();
        if (part.submesh == wholeMesh)
            m_state->mesh.Draw(transform, color);
        else
            m_state->mesh.Draw(sDraw{.transform = transform, .color = color, .submesh = part.submesh});
    }
}

const cMesh& cModel::Mesh() const {
    static const cMesh none;
    return m_state ? m_state->mesh : none;
}

} // namespace dihedral
