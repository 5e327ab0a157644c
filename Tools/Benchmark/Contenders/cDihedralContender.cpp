#include "cDihedralContender.h"

#include "cContextSwitch.h"

#include <Dihedral/Platform/cClock.h>
#include <Dihedral/Shaders/Depth.h>
#include <Shaders/LargeBlock.h>
#include <Shaders/Plain0.h>
#include <Shaders/Plain1.h>
#include <Shaders/Plain2.h>
#include <Shaders/Plain3.h>
#include <Shaders/Plain4.h>
#include <Shaders/Plain5.h>
#include <Shaders/Plain6.h>
#include <Shaders/Plain7.h>
#include <Shaders/Shadowed.h>
#include <Shaders/Skinned.h>
#include <Shaders/SmallBlock.h>
#include <Shaders/Surface.h>
#include <Shaders/Textured.h>

#include <barrier>
#include <cstring>
#include <thread>

namespace dihedral::Benchmark {
namespace {

cShader ShaderOf(const sRecipe& recipe, std::size_t material) {
    using namespace SceneShaders;
    switch (recipe.shading) {
    case eShading::Plain: return std::array{Plain0, Plain1, Plain2, Plain3, Plain4, Plain5, Plain6, Plain7}[material];
    case eShading::Textured: return Textured;
    case eShading::Shadowed: return Shadowed;
    case eShading::Surface: return Surface;
    case eShading::Skinned: return Skinned;
    default: return recipe.blockVectors == smallBlockVectors ? SmallBlock : LargeBlock;
    }
}

cRenderState RenderStateOf(const sRecipe& recipe) {
    if (recipe.hasPrepass)
        return {.depthTest = eCompare::Equal, .depthWrite = false};
    return recipe.isBlended ? cRenderState::Transparent() : cRenderState();
}

} // namespace

struct cDihedralContender::sSession {
    cWindow window;
    cContextSwitch context;
};

// A list for each thread. The caller's thread fills the first, and the others sleep between frames.
class cDihedralContender::cRecorders {
public:
    explicit cRecorders(const cDihedralContender& owner)
        : m_owner(owner), m_lists(owner.m_threads), m_meeting(static_cast<std::ptrdiff_t>(owner.m_threads)) {
        for (std::size_t part = 1; part < m_lists.size(); ++part)
            m_workers.emplace_back([this, part] {
                while (RecordPart(part)) {
                }
            });
    }

    ~cRecorders() {
        m_isStopping = true;
        RecordPart(0);
        for (std::thread& worker : m_workers)
            worker.join();
    }

    void Record() { RecordPart(0); }
    const std::vector<cDrawList>& Lists() const { return m_lists; }

private:
    bool RecordPart(std::size_t part) {
        m_meeting.arrive_and_wait();
        if (m_isStopping)
            return false;
        const sScene& scene = m_owner.m_scene;
        cDrawList& list = m_lists[part];
        list.Clear();
        const std::size_t end = scene.looks.size() * (part + 1) / m_lists.size();
        for (std::size_t i = scene.looks.size() * part / m_lists.size(); i < end; ++i) {
            list.Bind(m_owner.m_materials[scene.looks[i].material]);
            list.Draw(m_owner.m_meshes[scene.looks[i].mesh], scene.placements[i].transform, scene.placements[i].color);
        }
        m_meeting.arrive_and_wait();
        return true;
    }

    const cDihedralContender& m_owner;
    std::vector<cDrawList> m_lists;
    std::barrier<> m_meeting;
    bool m_isStopping = false;
    std::vector<std::thread> m_workers;
};

cDihedralContender::cDihedralContender(const sScene& scene, std::uint32_t threads)
    : m_scene(scene), m_threads(threads) {}

cDihedralContender::~cDihedralContender() {
    if (m_session)
        m_session->context.Restore();
}

cResult cDihedralContender::Initialize(eApi api, const std::filesystem::path& shaderCache) {
    static std::weak_ptr<sSession> current;
    m_session = current.lock();
    if (!m_session) {
        m_session = std::make_shared<sSession>();
        DIHEDRAL_TRY(m_session->window.Initialize({.width = frameWidth, .height = frameHeight, .headless = true}));
        DIHEDRAL_TRY(Graphics::Initialize(m_session->window, {.api = api, .debug = false, .shaderCache = shaderCache}));
        if (api == eApi::OpenGL)
            m_session->context.Remember();
        current = m_session;
    }
    Activate();
    DIHEDRAL_TRY(CreateMeshes());
    CreateBlocks();
    DIHEDRAL_TRY(CreateMaterials());
    if (m_scene.recipe.HasDepthPass())
        DIHEDRAL_TRY(m_caster.Initialize({.shader = Shaders::Depth}));
    if (m_scene.recipe.shading == eShading::Shadowed)
        DIHEDRAL_TRY(CreateShadows());
    m_queries.resize(m_scene.recipe.hasQueries ? m_scene.looks.size() : 0);
    for (cQuery& query : m_queries)
        DIHEDRAL_TRY(query.Initialize());
    if (m_threads != 0)
        m_recorders = std::make_unique<cRecorders>(*this);
    if (!m_scene.recipe.isStatic)
        return {};
    DIHEDRAL_TRY(m_scenery.Initialize());
    for (std::size_t i = 0; i < m_scene.looks.size(); ++i)
        DIHEDRAL_TRY(m_scenery.Add(m_materials[m_scene.looks[i].material], m_meshes[m_scene.looks[i].mesh],
                                   {m_scene.placements[i].transform, m_scene.placements[i].color}));
    return {};
}

cResult cDihedralContender::CreateMeshes() {
    m_meshes.clear();
    for (const sMeshData& mesh : m_scene.meshes[0])
        DIHEDRAL_TRY(m_meshes.emplace_back().Initialize(mesh));
    return {};
}

// A game would hold its constants in the generated struct already.
template <typename Block>
void cDihedralContender::CreateBlocksOf() {
    auto& structs = m_blockStructs.emplace<std::vector<Block>>(m_scene.blocks.size() / m_scene.recipe.blockVectors);
    for (std::size_t i = 0; i < structs.size(); ++i) {
        std::memcpy(static_cast<void*>(&structs[i]), m_scene.Block(i).data(), sizeof(Block));
        m_blocks.emplace_back(structs[i]);
    }
}

void cDihedralContender::CreateBlocks() {
    using namespace SceneShaders;
    static_assert(sizeof(SurfaceMaterial) == surfaceVectors * sizeof(glm::vec4));
    static_assert(sizeof(SkinnedMaterial) == sizeof(SurfaceMaterial) + boneCount * sizeof(glm::mat4));
    switch (m_scene.recipe.shading) {
    case eShading::Surface: return CreateBlocksOf<SurfaceMaterial>();
    case eShading::Skinned: return CreateBlocksOf<SkinnedMaterial>();
    case eShading::Constants:
        return m_scene.recipe.blockVectors == smallBlockVectors ? CreateBlocksOf<SmallBlockMaterial>()
                                                                : CreateBlocksOf<LargeBlockMaterial>();
    default: return;
    }
}

cResult cDihedralContender::CreateMaterials() {
    const sRecipe& recipe = m_scene.recipe;
    cEffect effect;
    for (std::size_t i = 0; i < recipe.materials; ++i) {
        if (i == 0 || recipe.shading == eShading::Plain)
            DIHEDRAL_TRY(effect.Initialize({.shader = ShaderOf(recipe, i), .renderState = RenderStateOf(recipe)}));
        DIHEDRAL_TRY(m_materials.emplace_back().Initialize(effect));
        if (recipe.shading == eShading::Surface)
            DIHEDRAL_TRY(m_materials[i].SetConstants(m_blocks[i]));
        if (!recipe.HasTextures())
            continue;
        DIHEDRAL_TRY(m_textures.emplace_back().Initialize(
            {.width = recipe.textureSide, .height = recipe.textureSide, .pixels = m_scene.textures[0][i]}));
        DIHEDRAL_TRY(m_materials[i].SetTexture("colorMap", m_textures[i]));
    }
    return {};
}

cResult cDihedralContender::CreateShadows() {
    DIHEDRAL_TRY(
        m_shadowTarget.Initialize({.width = shadowMapSide, .height = shadowMapSide, .depth = {eFormat::Depth32Float}}));
    for (cMaterial& material : m_materials)
        DIHEDRAL_TRY(material.SetTexture("shadowMap", m_shadowTarget.Depth()));
    return {};
}

cResult cDihedralContender::RewriteMeshes(std::size_t version) {
    for (std::size_t i = 0; i < m_meshes.size(); ++i)
        DIHEDRAL_TRY(m_meshes[i].Update(m_scene.meshes[version][i]));
    return {};
}

cResult cDihedralContender::RewriteTextures(std::size_t version) {
    for (std::size_t i = 0; i < m_textures.size(); ++i)
        DIHEDRAL_TRY(m_textures[i].Update(m_scene.textures[version][i]));
    return {};
}

cResult cDihedralContender::ClearAndRead(const glm::vec4& color, sImage& image) {
    const std::uint32_t side = m_scene.recipe.textureSide;
    if (!m_readTarget.IsInitialized())
        DIHEDRAL_TRY(m_readTarget.Initialize({.width = side, .height = side, .colors = {{eFormat::RGBA8Srgb}}}));
    Graphics::BeginPass({.target = &m_readTarget, .clearColor = color});
    Graphics::EndPass();
    return m_readTarget.Color().Read(image);
}

void cDihedralContender::Activate() {
    m_session->context.Restore();
}

cResult cDihedralContender::DrawFrame() {
    if (m_scene.recipe.shading == eShading::Shadowed)
        RecordShadows();
    Graphics::SubmitCamera(m_scene.view, m_scene.projection);
    cClock clock;
    if (m_scene.recipe.hasPrepass) {
        Graphics::BeginPass({.order = eDrawOrder::Free});
        RecordDepth();
    }
    DIHEDRAL_TRY(Record());
    if (m_scene.recipe.hasPrepass)
        Graphics::EndPass();
    m_recordingSeconds += clock.Seconds();
    if (m_recorders) {
        clock = {};
        for (const cDrawList& list : m_recorders->Lists())
            Graphics::Submit(list);
        m_batchingSeconds += clock.Seconds();
    }
    DIHEDRAL_TRY(Graphics::RenderFrame());
    m_batchingSeconds += Graphics::Statistics().batchingSeconds;
    return {};
}

void cDihedralContender::RecordDepth() const {
    for (std::size_t i = 0; i < m_scene.looks.size(); ++i) {
        m_caster.Bind();
        m_meshes[m_scene.looks[i].mesh].Draw(m_scene.placements[i].transform);
    }
}

void cDihedralContender::RecordShadows() const {
    Graphics::SubmitConstants(SceneShaders::ShadowedSun{m_scene.sunProjection * m_scene.sunView});
    Graphics::BeginPass({.target = &m_shadowTarget});
    Graphics::SubmitCamera(m_scene.sunView, m_scene.sunProjection);
    RecordDepth();
    Graphics::EndPass();
}

cResult cDihedralContender::RecordWithConstants() {
    for (std::size_t i = 0; i < m_scene.looks.size(); ++i) {
        cMaterial& material = m_materials[m_scene.looks[i].material];
        DIHEDRAL_TRY(material.SetConstants(m_blocks[m_scene.BlockOf(i)]));
        material.Bind();
        m_meshes[m_scene.looks[i].mesh].Draw(m_scene.placements[i].transform, m_scene.placements[i].color);
    }
    return {};
}

void cDihedralContender::RecordObjects(std::span<const sLook> looks, const sPlacement* placements) const {
    for (const sLook look : looks) {
        m_materials[look.material].Bind();
        m_meshes[look.mesh].Draw(placements->transform, placements->color);
        ++placements;
    }
}

void cDihedralContender::RecordWithQueries() const {
    for (std::size_t i = 0; i < m_queries.size(); ++i) {
        m_queries[i].Samples();
        m_queries[i].Begin();
        RecordObjects({&m_scene.looks[i], 1}, &m_scene.placements[i]);
        m_queries[i].End();
    }
}

cResult cDihedralContender::Record() {
    if (m_scene.recipe.ChangesConstants())
        return RecordWithConstants();
    if (m_scene.recipe.isStatic)
        m_scenery.Draw();
    else if (m_scene.recipe.hasQueries)
        RecordWithQueries();
    else if (m_recorders)
        m_recorders->Record();
    else
        RecordObjects(m_scene.looks, m_scene.placements.data());
    return {};
}

} // namespace dihedral::Benchmark
