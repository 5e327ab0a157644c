#include "ModelMaterials.h"
#include "cSceneModel.h"

#include <Dihedral/Engine/Checks.h>
#include <Dihedral/Engine/Files.h>
#include <Dihedral/Engine/Formats/ModelFiles.h>
#include <Dihedral/Engine/Scenes/SceneFiles.h>
#include <Dihedral/Engine/Scenes/SceneOperations.h>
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
    std::unique_ptr<cSharedMaterials> materials = std::make_unique<cSharedMaterials>();
    std::vector<sPart> parts;           // by submesh
    std::unique_ptr<cSceneModel> scene; // if there is one, the rest is empty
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
        DIHEDRAL_TRY(MakeCasterMaterial(source, textures, renderState.cull, name, *model.materials, caster));

    const bool isTransparent = source.opacity < 1;
    if (isTransparent) {
        renderState.blend = sBlend::Alpha();
        renderState.depthWrite = false;
    }
    std::vector<SharedMaterial> sides(isTransparent && renderState.cull == eCull::None ? 2 : 1);
    for (SharedMaterial& material : sides) {
        if (sides.size() == 2)
            renderState.cull = &material == sides.data() ? eCull::Front : eCull::Back;
        DIHEDRAL_TRY(MakeLitMaterial(source, textures, renderState, name, *model.materials, material));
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

cResult LoadPlainModel(const std::filesystem::path& path, const cRenderState& renderState, const sModelFiles& files,
                       sModelState& model, Extension::Files& named) {
    sModelData data;
    DIHEDRAL_TRY(ReadModel(path, data, {.materialLibraries = &named, .archive = files.archive}));
    DIHEDRAL_TRY(BuildModel(data, ToUtf8(path.filename()), renderState, files, model));
    for (const sMaterialData& material : data.materials)
        named.insert(named.end(), {material.diffuseMap.path, material.opacityMap.path, NormalsOf(material).path,
                                   material.specularMap.path, material.emissiveMap.path});
    return {};
}

// Changes `model` and `watched` only on success.
cResult LoadModel(const std::filesystem::path& path, const cRenderState& renderState, const sModelFiles& files,
                  sModelState& model, Extension::Files& watched) {
    sModelState fresh;
    Extension::Files read;
    bool isScene = false;
    DIHEDRAL_TRY(IsSceneFile(path, isScene, files.archive));
    if (isScene)
        fresh.scene = std::make_unique<cSceneModel>();
    DIHEDRAL_TRY(isScene ? fresh.scene->Load(path, renderState, files.archive, read)
                         : LoadPlainModel(path, renderState, files, fresh, read));
    std::set<std::filesystem::path> named(read.begin(), read.end());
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

const cPose& RestPoseOf(const sModelState* model) {
    static const cPose none;
    return model != nullptr && model->scene ? model->scene->RestPose() : none;
}

// Runs `draw` if the pose fits, and reports what goes wrong.
template <typename Draw>
void DrawScene(std::string_view call, const cSceneModel& scene, const cPose& pose, const Draw& draw) {
    const cResult result = Extension::RunCall(call, [&]() -> cResult {
        if (!scene.IsInitialized())
            return cResult::Failure(Checks::staleResource, "model '", scene.Name(),
                                    "' is from before Graphics was cleaned up");
        if (!pose.Fits(scene.RestPose().Rig()))
            return cResult::Failure(eResult::InvalidArgument, "the pose is not one of model '", scene.Name(),
                                    "'; initialise it with the model's rig");
        DIHEDRAL_TRY(scene.PrepareToDraw());
        draw();
        return {};
    });
    if (!result)
        Extension::ReportFailure(call, result);
}

// `visit` takes a cMesh or a cMaterial.
template <typename Visit>
void VisitResources(const sModelState* model, Visit visit) {
    if (model == nullptr)
        return;
    const sResourceVisitor visitor{std::ref(visit), std::ref(visit)};
    if (model->scene)
        return model->scene->VisitResources(visitor);
    visit(model->mesh);
    for (const sModelState::sPart& part : model->parts)
        visitor.VisitMaterials(part.sides, part.caster);
}

cResult CheckSubmeshOf(const sModelState* model, std::uint32_t submesh) {
    if (model != nullptr && model->scene)
        return cResult::Failure(Checks::submesh, "model '", model->scene->Name(),
                                "' is a scene, which has nodes and no submeshes");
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
    return Extension::RunCallOnAnyThread("cModel::Initialize", [&]() -> cResult {
        auto state = std::make_shared<sModelState>();
        DIHEDRAL_TRY(BuildModel(model, name, renderState, files, *state));
        m_state = std::move(state);
        return {};
    });
}

cResult cModel::InitializeScene(const sSceneData& scene, std::string_view name, const cRenderState& renderState) {
    return Extension::RunCallOnAnyThread("cModel::InitializeScene", [&]() -> cResult {
        DIHEDRAL_TRY(CheckScene(scene).Within("model '", name, '\''));
        auto state = std::make_shared<sModelState>();
        state->scene = std::make_unique<cSceneModel>();
        DIHEDRAL_TRY(state->scene->Initialize(scene, scene.rig, name, renderState));
        m_state = std::move(state);
        return {};
    });
}

cResult cModel::Load(const std::filesystem::path& path, const cRenderState& renderState, const sModelFiles& files) {
    return Extension::RunCallOnAnyThread("cModel::Load", [&]() -> cResult {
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

bool cModel::IsInitialized() const {
    return m_state && m_state->scene ? m_state->scene->IsInitialized() : Mesh().IsInitialized();
}

bool cModel::IsReady() const {
    bool isReady = IsInitialized();
    VisitResources(m_state.get(), [&](const auto& resource) { isReady = isReady && resource.IsReady(); });
    return isReady;
}

cResult cModel::Status() const {
    cResult status;
    VisitResources(m_state.get(), [&](const auto& resource) { status = status ? resource.Status() : status; });
    return status;
}

cResult cModel::WaitUntilReady() const {
    cResult status = m_state ? cResult{} : NoModel();
    VisitResources(m_state.get(), [&](const auto& resource) { status = status ? resource.WaitUntilReady() : status; });
    return status;
}

const cRig& cModel::Rig() const {
    return RestPoseOf(m_state.get()).Rig();
}

cResult cModel::Pose(std::string_view clip, float seconds, cPose& pose, ePlayback playback) const {
    if (pose.Rig() != Rig())
        DIHEDRAL_TRY(pose.Initialize(Rig()));
    return pose.Sample(clip, seconds, playback);
}

void cModel::Draw(const glm::mat4& transform, const glm::vec4& color, eModelParts parts) const {
    Draw(transform, RestPoseOf(m_state.get()), color, parts);
}

void cModel::Draw(const glm::mat4& transform, const cPose& pose, const glm::vec4& color, eModelParts parts) const {
    if (!m_state)
        return Extension::ReportFailure("cModel::Draw", NoModel());
    using enum Extension::eDrawTurn;
    const Extension::eDrawTurn transparentTurn = parts == eModelParts::All ? Transparent : InOrder;
    if (const cSceneModel* scene = m_state->scene.get()) {
        return DrawScene("cModel::Draw", *scene, pose, [&] {
            if (parts != eModelParts::Transparent)
                scene->Draw(cSceneModel::eLayer::Solid, transform, pose, color, Solid);
            if (parts != eModelParts::Solid)
                scene->Draw(cSceneModel::eLayer::Transparent, transform, pose, color, transparentTurn);
        });
    }
    sDraw draw{transform, color};
    if (parts != eModelParts::Transparent)
        DrawParts(*m_state, false, draw, Solid);
    if (parts != eModelParts::Solid)
        DrawParts(*m_state, true, draw, transparentTurn);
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
    DrawShadow(transform, RestPoseOf(m_state.get()));
}

void cModel::DrawShadow(const glm::mat4& transform, const cPose& pose) const {
    if (!m_state)
        return Extension::ReportFailure("cModel::DrawShadow", NoModel());
    if (const cSceneModel* scene = m_state->scene.get()) {
        return DrawScene("cModel::DrawShadow", *scene, pose, [&] {
            scene->Draw(cSceneModel::eLayer::Shadow, transform, pose, glm::vec4(1), Extension::eDrawTurn::InOrder);
        });
    }
    for (const sModelState::sPart& part : m_state->parts) {
        if (part.caster)
            Extension::DrawPart(*part.caster, m_state->mesh, {.transform = transform, .submesh = part.submesh},
                                Extension::eDrawTurn::InOrder);
    }
}

cResult cModel::SetMaterial(std::uint32_t submesh, const sMaterialData& material, const cRenderState& renderState,
                            const sModelFiles& files) {
    return Extension::RunCallOnAnyThread("cModel::SetMaterial", [&]() -> cResult {
        DIHEDRAL_TRY(CheckSubmeshOf(m_state.get(), submesh));
        return BuildPart(material, renderState, files, *m_state, m_state->parts[submesh]);
    });
}

glm::vec4 cModel::BoundingSphere() const {
    return BoundingSphere(RestPoseOf(m_state.get()));
}

glm::vec4 cModel::BoundingSphere(const cPose& pose) const {
    if (!m_state || !m_state->scene)
        return Mesh().BoundingSphere();
    return m_state->scene->BoundingSphere(pose.Fits(Rig()) ? pose : m_state->scene->RestPose());
}

const cMesh& cModel::Mesh() const {
    static const cMesh none;
    return m_state ? m_state->mesh : none;
}

} // namespace dihedral
