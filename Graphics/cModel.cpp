#include "Device/sDevice.h"
#include "cModelTextures.h"

#include <Dihedral/Engine/Formats/ModelFiles.h>
#include <Dihedral/Graphics/cModel.h>
#include <Dihedral/Shaders/Lit.h>
#include <Dihedral/Shaders/LitDetailed.h>

#include <set>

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

cResult BuildModel(const sModelData& data, std::string_view name, const cRenderState& renderState, sModelState& model) {
    if (!data.materials.empty() && data.materials.size() != data.mesh.submeshes.size())
        return cResult::Failure(Checks::submesh, LabelOf("model", name), " has ", data.materials.size(),
                                " materials for ", data.mesh.submeshes.size(), " submeshes");
    DIHEDRAL_TRY(model.mesh.Initialize(data.mesh, name));

    cModelTextures textures;
    const std::vector<sMaterialData> plain(1);
    const std::vector<sMaterialData>& materials = data.materials.empty() ? plain : data.materials;
    for (std::uint32_t i = 0; i < materials.size(); ++i) {
        const sMaterialData& material = materials[i];
        sModelState::sPart& part = model.parts.emplace_back();
        const bool isWhole = data.materials.empty() || data.mesh.submeshes[i].indexCount == data.mesh.indices.size();
        part.submesh = isWhole ? wholeMesh : i;
        part.isTransparent = material.opacity < 1;
        sEffectDescriptor descriptor{.shader = NeedsDetailedShader(material) ? Shaders::LitDetailed : Shaders::Lit,
                                     .renderState = renderState};
        if (part.isTransparent) {
            descriptor.renderState.blend = sBlend::Alpha();
            descriptor.renderState.depthWrite = false;
        }
        cEffect effect;
        DIHEDRAL_TRY(effect.Initialize(descriptor));
        DIHEDRAL_TRY(part.material.Initialize(effect, material.name.empty() ? name : material.name));
        DIHEDRAL_TRY(part.material.SetConstants(ConstantsOf(material)));
        DIHEDRAL_TRY(textures.Apply(material, part.material));
    }
    std::stable_partition(model.parts.begin(), model.parts.end(),
                          [](const sModelState::sPart& part) { return !part.isTransparent; });
    return {};
}

// Changes `model` and `files` only on success.
cResult LoadModel(const std::filesystem::path& path, const cRenderState& renderState, sModelState& model,
                  cReloader::Files& files) {
    sModelData data;
    sModelState fresh;
    cReloader::Files libraries;
    DIHEDRAL_TRY(ReadModel(path, data, {.materialLibraries = &libraries}));
    DIHEDRAL_TRY(BuildModel(data, ToUtf8(path.filename()), renderState, fresh));
    std::set<std::filesystem::path> named(libraries.begin(), libraries.end());
    for (const sMaterialData& material : data.materials)
        named.insert({material.diffuseMap.path, material.opacityMap.path, NormalsOf(material).path,
                      material.specularMap.path, material.emissiveMap.path});
    named.erase(std::filesystem::path());
    files = {Anchor(path)};
    std::transform(named.begin(), named.end(), std::back_inserter(files), Anchor);
    model = std::move(fresh);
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
    return WithDevice("cModel::Load", [&](sDevice& device) -> cResult {
        auto state = std::make_shared<sModelState>();
        cReloader::Files files;
        DIHEDRAL_TRY(LoadModel(path, renderState, *state, files));
        device.reloader.Watch(
            state, [files] { return files; },
            [&model = *state, renderState](cReloader::Files& watched) {
                return LoadModel(std::filesystem::path(watched[0]), renderState, model, watched);
            });
        m_state = std::move(state);
        return {};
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
