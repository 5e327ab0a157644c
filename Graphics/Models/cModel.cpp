#include "ModelMaterials.h"

#include <Dihedral/Engine/Checks.h>
#include <Dihedral/Engine/Files.h>
#include <Dihedral/Engine/Formats/ModelFiles.h>
#include <Dihedral/Graphics/Extension.h>
#include <Dihedral/Graphics/cModel.h>

#include <set>

namespace dihedral {

using namespace Internal;

struct Internal::sModelState {
    struct sPart {
        std::vector<SharedMaterial> sides; // one, or the far side and then the near one
        SharedMaterial caster;             // null if it casts no shadow
        std::uint32_t submesh = wholeMesh;
        bool isTransparent = false;
    };

    cMesh mesh;
    cModelTextures textures;
    cSharedMaterials materials;
    std::vector<sPart> parts; // by submesh
};

namespace {

// Changes `part` only on success.
cResult BuildPart(const sMaterialData& source, cRenderState renderState, const sModelFiles& files, sModelState& model,
                  sModelState::sPart& part) {
    const std::string_view name = source.name.empty() ? model.mesh.Name() : source.name;
    sMaterialTextures textures;
    SharedMaterial caster;
    DIHEDRAL_TRY(model.textures.Find(source, files, textures));
    if (source.opacity >= cutOutAlpha)
        DIHEDRAL_TRY(MakeCasterMaterial(source, textures, renderState.cull, name, model.materials, caster));

    const bool isTransparent = source.opacity < 1;
    if (isTransparent) {
        renderState.blend = sBlend::Alpha();
        renderState.depthWrite = false;
    }
    std::vector<SharedMaterial> sides(isTransparent && renderState.cull == eCull::None ? 2 : 1);
    for (SharedMaterial& material : sides) {
        if (sides.size() == 2)
            renderState.cull = &material == sides.data() ? eCull::Front : eCull::Back;
        DIHEDRAL_TRY(MakeLitMaterial(source, textures, renderState, name, model.materials, material));
    }
    part.sides = std::move(sides);
    part.caster = std::move(caster);
    part.isTransparent = isTransparent;
    return {};
}

cResult BuildModel(const sModelData& data, std::string_view name, const cRenderState& renderState,
                   const sModelFiles& files, sModelState& model) {
    if (!data.materials.empty() && data.materials.size() != data.mesh.submeshes.size())
        return cResult::Failure(Checks::submesh, "model", name.empty() ? "" : Concat(" '", name, '\''), " has ",
                                data.materials.size(), " materials for ", data.mesh.submeshes.size(), " submeshes");
    DIHEDRAL_TRY(model.mesh.Initialize(data.mesh, name));

    const std::vector<sMaterialData> plain(1);
    const std::vector<sMaterialData>& materials = data.materials.empty() ? plain : data.materials;
    for (std::uint32_t i = 0; i < materials.size(); ++i) {
        sModelState::sPart& part = model.parts.emplace_back();
        const bool isWhole = data.materials.empty() || data.mesh.submeshes[i].indexCount == data.mesh.indices.size();
        part.submesh = isWhole ? wholeMesh : i;
        DIHEDRAL_TRY(BuildPart(materials[i], renderState, files, model, part));
    }
    return {};
}

// Changes `model` and `watched` only on success.
cResult LoadModel(const std::filesystem::path& path, const cRenderState& renderState, const sModelFiles& files,
                  sModelState& model, Extension::Files& watched) {
    sModelData data;
    sModelState fresh;
    Extension::Files libraries;
    DIHEDRAL_TRY(ReadModel(path, data, {.materialLibraries = &libraries, .archive = files.archive}));
    DIHEDRAL_TRY(BuildModel(data, ToUtf8(path.filename()), renderState, files, fresh));
    std::set<std::filesystem::path> named(libraries.begin(), libraries.end());
    for (const sMaterialData& material : data.materials)
        named.insert({material.diffuseMap.path, material.opacityMap.path, NormalsOf(material).path,
                      material.specularMap.path, material.emissiveMap.path});
    named.erase(std::filesystem::path());
    watched = {Anchor(path)};
    std::transform(named.begin(), named.end(), std::back_inserter(watched), Anchor);
    model = std::move(fresh);
    return {};
}

void DrawSides(const sModelState::sPart& part, const cMesh& mesh, sDraw& draw, Extension::eDrawTurn turn) {
    draw.submesh = part.submesh;
    for (const SharedMaterial& side : part.sides)
        Extension::DrawPart(*side, mesh, draw, turn);
}

void DrawParts(const sModelState& model, bool areTransparent, sDraw& draw, Extension::eDrawTurn turn) {
    for (const sModelState::sPart& part : model.parts) {
        if (part.isTransparent == areTransparent)
            DrawSides(part, model.mesh, draw, turn);
    }
}

cResult NoModel() {
    return cResult::Failure(Checks::notInitialized, "the model is not initialised, or was cleaned up or moved from");
}

cResult CheckSubmeshOf(const sModelState* model, std::uint32_t submesh) {
    if (model == nullptr || !model->mesh.IsInitialized())
        return NoModel();
    if (submesh >= model->parts.size())
        return cResult::Failure(Checks::submesh, "model '", model->mesh.Name(), "' has ", model->parts.size(),
                                " materials, so none for submesh ", submesh);
    return {};
}

} // namespace

cResult cModel::Initialize(const sModelData& model, std::string_view name, const cRenderState& renderState,
                           const sModelFiles& files) {
    return Extension::RunCall("cModel::Initialize", [&]() -> cResult {
        auto state = std::make_shared<sModelState>();
        DIHEDRAL_TRY(BuildModel(model, name, renderState, files, *state));
        m_state = std::move(state);
        return {};
    });
}

cResult cModel::Load(const std::filesystem::path& path, const cRenderState& renderState, const sModelFiles& files) {
    return Extension::RunCall("cModel::Load", [&]() -> cResult {
        auto state = std::make_shared<sModelState>();
        Extension::Files read;
        DIHEDRAL_TRY(LoadModel(path, renderState, files, *state, read));
        if (files.archive == nullptr)
            DIHEDRAL_TRY(
                Extension::WatchFiles(state, read, [&model = *state, renderState, files](Extension::Files& watched) {
                    return LoadModel(std::filesystem::path(watched[0]), renderState, files, model, watched);
                }));
        m_state = std::move(state);
        return {};
    });
}

void cModel::Draw(const glm::mat4& transform, const glm::vec4& color, eModelParts parts) const {
    if (!m_state)
        return Extension::ReportFailure("cModel::Draw", NoModel());
    using enum Extension::eDrawTurn;
    sDraw draw{transform, color};
    if (parts != eModelParts::Transparent)
        DrawParts(*m_state, false, draw, Solid);
    if (parts != eModelParts::Solid)
        DrawParts(*m_state, true, draw, parts == eModelParts::All ? Transparent : InOrder);
}

void cModel::DrawSubmesh(std::uint32_t submesh, const glm::mat4& transform, const glm::vec4& color,
                         const cMesh* standIn) const {
    if (const cResult result = CheckSubmeshOf(m_state.get(), submesh); !result)
        return Extension::ReportFailure("cModel::DrawSubmesh", result);
    sDraw draw{transform, color};
    DrawSides(m_state->parts[submesh], standIn != nullptr ? *standIn : m_state->mesh, draw,
              Extension::eDrawTurn::InOrder);
}

void cModel::DrawShadow(const glm::mat4& transform) const {
    if (!m_state)
        return Extension::ReportFailure("cModel::DrawShadow", NoModel());
    for (const sModelState::sPart& part : m_state->parts) {
        if (part.caster)
            Extension::DrawPart(*part.caster, m_state->mesh, {.transform = transform, .submesh = part.submesh},
                                Extension::eDrawTurn::InOrder);
    }
}

cResult cModel::SetMaterial(std::uint32_t submesh, const sMaterialData& material, const cRenderState& renderState,
                            const sModelFiles& files) {
    return Extension::RunCall("cModel::SetMaterial", [&]() -> cResult {
        DIHEDRAL_TRY(CheckSubmeshOf(m_state.get(), submesh));
        return BuildPart(material, renderState, files, *m_state, m_state->parts[submesh]);
    });
}

const cMesh& cModel::Mesh() const {
    static const cMesh none;
    return m_state ? m_state->mesh : none;
}

} // namespace dihedral
