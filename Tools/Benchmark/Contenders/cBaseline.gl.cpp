#include "Baselines.h"
#include "Objects.gl.h"
#include "cMeshBuffers.gl.h"

#include <Dihedral/Platform/cClock.h>

#include <cstring>

namespace dihedral::Benchmark::OpenGL {
namespace {

class cBaseline final : public iBaseline {
public:
    explicit cBaseline(const sSortedScene& sorted)
        : m_scene(sorted.scene), m_recipe(m_scene.recipe), m_sorted(sorted), m_meshes(sorted) {}

    cResult Initialize() {
        DIHEDRAL_TRY(StartContext(m_context, m_switch));
        CreateTargets();
        CreateVertexArray();
        DIHEDRAL_TRY(CreateMeshes());
        for (std::uint32_t i = 0; i < (m_recipe.shading == eShading::Plain ? m_recipe.materials : 1); ++i)
            DIHEDRAL_TRY(Link(i, m_programs.emplace_back()));
        if (m_recipe.HasDepthPass())
            DIHEDRAL_TRY(Link(casterMaterial, m_casterProgram));
        CreateTextures();
        DIHEDRAL_TRY(RewriteTextures(0));
        m_queries.resize(m_recipe.hasQueries ? framesInFlight * m_sorted.records.size() : 0);
        glCreateQueries(GL_SAMPLES_PASSED, static_cast<GLsizei>(m_queries.size()), m_queries.data());
        SetFixedState();
        return CheckErrors();
    }

    void Activate() override { m_switch.Restore(); }

    cResult DrawFrame() override {
        m_drawCalls = 0;
        DIHEDRAL_TRY(Upload());
        constexpr float farthest = 1;
        if (m_recipe.shading == eShading::Shadowed) {
            glBindFramebuffer(GL_FRAMEBUFFER, m_shadowTarget);
            glViewport(0, 0, shadowMapSide, shadowMapSide);
            glClearBufferfv(GL_DEPTH, 0, &farthest);
            DrawPass(m_sorted.depthPass);
            BindFrameTarget();
        }
        constexpr std::array<float, 4> black{0, 0, 0, 1};
        glClearBufferfv(GL_COLOR, 0, black.data());
        if (m_recipe.isBlended || m_recipe.hasPrepass)
            glDepthMask(GL_TRUE);
        glClearBufferfi(GL_DEPTH_STENCIL, 0, farthest, 0);
        if (m_recipe.hasPrepass)
            DrawPrepass();
        if (m_recipe.isBlended || m_recipe.hasPrepass)
            glDepthMask(GL_FALSE);
        DrawPass(m_sorted.mainPass);
        for (cRing* ring : {&m_records, &m_blocks, &m_placements})
            ring->EndFrame();
        m_meshes.EndFrame();
        ++m_frame;
        glFlush();
        return {};
    }

    cResult WaitForGpu() override { return Finish(); }

    cResult ReadFrame(sImage& image) override { return m_reader.Read(m_color, {frameWidth, frameHeight}, image); }

    std::size_t DrawCalls() const override { return m_drawCalls; }

    cResult CreateMeshes() override {
        m_meshes.Create();
        return {};
    }

    cResult RewriteMeshes(std::size_t version) override { return m_meshes.Rewrite(version); }

    cResult RewriteTextures(std::size_t version) override {
        const auto side = static_cast<GLsizei>(m_recipe.textureSide);
        for (std::size_t i = 0; i < m_scene.textures[version].size(); ++i) {
            const void* pixels = m_scene.textures[version][i].data();
            if (m_sorted.IsTuned())
                glTextureSubImage3D(m_textures[i / pageLayers], 0, 0, 0, static_cast<GLint>(i % pageLayers), side, side,
                                    1, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
            else
                glTextureSubImage2D(m_textures[i], 0, 0, 0, side, side, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
        }
        return {};
    }

    cResult ClearAndRead(const glm::vec4& color, sImage& image) override {
        if (m_readTarget == 0) {
            m_readColor = MakeTexture(GL_SRGB8_ALPHA8, m_recipe.textureSide, m_recipe.textureSide);
            glCreateFramebuffers(1, &m_readTarget);
            glNamedFramebufferTexture(m_readTarget, GL_COLOR_ATTACHMENT0, m_readColor, 0);
        }
        glClearNamedFramebufferfv(m_readTarget, GL_COLOR, 0, &color.r);
        return m_reader.Read(m_readColor, glm::uvec2(m_recipe.textureSide), image);
    }

    cResult CopyPlacements(double& seconds) override {
        const std::span placements(m_scene.placements);
        DIHEDRAL_TRY(m_placements.Next(placements.size_bytes()));
        const cClock clock;
        std::memcpy(m_placements.Memory(), placements.data(), placements.size_bytes());
        seconds += clock.Seconds();
        return {};
    }

private:
    static constexpr GLsizei recordBytes = sizeof(sSortedScene::Record);

    void CreateTargets() {
        m_frameTarget = MakeFrameTarget(m_color);
        if (m_recipe.shading != eShading::Shadowed)
            return;
        const GLuint shadowMap = MakeTexture(GL_DEPTH_COMPONENT32F, shadowMapSide, shadowMapSide);
        glTextureParameteri(shadowMap, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glBindTextureUnit(1, shadowMap);
        glCreateFramebuffers(1, &m_shadowTarget);
        glNamedFramebufferTexture(m_shadowTarget, GL_DEPTH_ATTACHMENT, shadowMap, 0);
        glNamedFramebufferDrawBuffer(m_shadowTarget, GL_NONE);
    }

    void CreateTextures() {
        const std::uint32_t side = m_recipe.textureSide;
        const auto count = static_cast<std::uint32_t>(m_scene.textures[0].size());
        for (std::uint32_t i = 0; i < count; i += m_sorted.IsTuned() ? pageLayers : 1)
            m_textures.push_back(m_sorted.IsTuned()
                                     ? MakeTextureArray(GL_SRGB8_ALPHA8, side, std::min(count - i, pageLayers))
                                     : MakeTexture(GL_SRGB8_ALPHA8, side, side));
    }

    // One array whose buffers change costs drivers less than an array for each mesh.
    void CreateVertexArray() {
        GLuint array = 0;
        glCreateVertexArrays(1, &array);
        glBindVertexArray(array);
        const auto add = [](GLuint location, GLint components, std::size_t offset, GLuint binding) {
            glEnableVertexAttribArray(location);
            glVertexAttribFormat(location, components, GL_FLOAT, GL_FALSE, static_cast<GLuint>(offset));
            glVertexAttribBinding(location, binding);
        };
        add(0, 3, offsetof(sVertex, position), 0);
        add(1, 4, offsetof(sVertex, color), 0);
        if (m_recipe.HasTextures())
            add(2, 2, offsetof(sVertex, uv), 0);
        if (m_recipe.shading == eShading::Shadowed)
            add(3, 3, offsetof(sVertex, normal), 0);
        if (m_recipe.shading == eShading::Skinned)
            add(9, 4, offsetof(sVertex, tangent), 0);
        if (!m_sorted.IsTuned())
            return;
        for (GLuint column = 0; column < 4; ++column)
            add(4 + column, 4, column * sizeof(glm::vec4), 1);
        glVertexBindingDivisor(1, 1);
        if (m_recipe.isStatic)
            glBindVertexBuffer(1, MakeBuffer(m_sorted.records), 0, recordBytes);
        if (!m_sorted.lookups.empty()) {
            glEnableVertexAttribArray(8);
            glVertexAttribIFormat(8, 2, GL_INT, 0);
            glVertexAttribBinding(8, 2);
            glVertexBindingDivisor(2, 1);
            glBindVertexBuffer(2, MakeBuffer(m_sorted.lookups), 0, sizeof(sSortedScene::sLookup));
        }
        glBindBuffer(GL_DRAW_INDIRECT_BUFFER, MakeBuffer(m_sorted.groups));
    }

    cResult Link(std::uint32_t material, GLuint& program) const {
        const std::string source = BaselineShader(eApi::OpenGL, m_sorted.kind, m_recipe, material);
        return MakeProgram("#define VERTEX\n" + source, material == casterMaterial ? "" : source, program);
    }

    void SetFixedState() {
        MatchConventions();
        glEnable(GL_DEPTH_TEST);
        glEnable(GL_CULL_FACE);
        if (m_recipe.isBlended)
            EnableAlphaBlending();
        m_passConstants = MakeBuffer(m_sorted.mainPass.constants, GL_DYNAMIC_STORAGE_BIT);
        glBindBufferBase(GL_UNIFORM_BUFFER, 0, m_passConstants);
        if (m_sorted.IsTuned() && m_recipe.shading == eShading::Surface)
            glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, MakeBuffer(m_scene.blocks));
        BindFrameTarget();
    }

    void BindFrameTarget() const {
        glBindFramebuffer(GL_FRAMEBUFFER, m_frameTarget);
        glViewport(0, 0, frameWidth, frameHeight);
    }

    cResult Upload() {
        if (m_sorted.IsTuned() && !m_recipe.isStatic) {
            DIHEDRAL_TRY(m_records.Fill(m_sorted.records));
            glBindVertexBuffer(1, m_records.FastestBuffer(), 0, recordBytes);
        }
        if (!m_recipe.ChangesConstants())
            return {};
        DIHEDRAL_TRY(m_blocks.Next(m_sorted.BlockBytes()));
        m_sorted.WriteBlocks(m_blocks.Memory());
        if (m_sorted.IsTuned())
            glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, m_blocks.FastestBuffer());
        return {};
    }

    void BindMaterial(std::uint32_t material) {
        const bool isCaster = material == casterMaterial;
        const GLuint program = isCaster ? m_casterProgram : m_programs[m_textures.empty() ? material : 0];
        if (std::exchange(m_boundProgram, program) != program)
            glUseProgram(program);
        if (isCaster || m_textures.empty())
            return;
        glBindTextureUnit(0, m_textures[material]);
        if (!m_sorted.IsTuned() && m_recipe.shading == eShading::Surface)
            glUniform4fv(4, surfaceVectors, &m_scene.Block(material)[0].x);
    }

    void DrawPrepass() {
        glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
        glDepthFunc(GL_LESS);
        DrawPass(m_sorted.depthPass);
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        glDepthFunc(GL_EQUAL);
    }

    void DrawPass(const sSortedScene::sPass& pass) {
        WriteBuffer(m_passConstants, pass.constants);
        for (const sSortedScene::sRun& run : pass.runs) {
            BindMaterial(run.material);
            if (m_sorted.IsTuned())
                DrawInstanced(run);
            else
                DrawOneByOne(run);
        }
    }

    void DrawInstanced(const sSortedScene::sRun& run) {
        ++m_drawCalls;
        if (run.endGroup - run.firstGroup > 1)
            return glMultiDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_SHORT,
                                               reinterpret_cast<void*>(run.firstGroup * sizeof(sSortedScene::sGroup)),
                                               static_cast<GLsizei>(run.endGroup - run.firstGroup), 0);
        const sSortedScene::sGroup& group = m_sorted.groups[run.firstGroup];
        glDrawElementsInstancedBaseVertexBaseInstance(
            GL_TRIANGLES, static_cast<GLsizei>(group.indexCount), GL_UNSIGNED_SHORT,
            reinterpret_cast<void*>(group.firstIndex * sizeof(std::uint16_t)), static_cast<GLsizei>(group.objects),
            static_cast<GLint>(group.firstVertex), group.firstObject);
    }

    void BeginQuery(std::size_t object) const {
        const GLuint query = m_queries[object * framesInFlight + m_frame % framesInFlight];
        if (GLuint samples = 0; m_frame >= framesInFlight)
            glGetQueryObjectuiv(query, GL_QUERY_RESULT_NO_WAIT, &samples);
        glBeginQuery(GL_SAMPLES_PASSED, query);
    }

    void DrawOneByOne(const sSortedScene::sRun& run) {
        const bool hasBlocks = m_recipe.ChangesConstants();
        const auto stride = static_cast<GLsizeiptr>(m_sorted.blockStride);
        for (std::uint32_t i = run.firstGroup; i < run.endGroup; ++i) {
            const sSortedScene::sGroup group = m_sorted.groups[i];
            m_meshes.Bind(m_sorted.groupMeshes[i]);
            m_drawCalls += group.objects;
            for (std::uint32_t object = group.firstObject; object < group.firstObject + group.objects; ++object) {
                if (hasBlocks)
                    glBindBufferRange(GL_UNIFORM_BUFFER, 1, m_blocks.Buffer(), static_cast<GLintptr>(object) * stride,
                                      stride);
                glUniform4fv(0, 4, &m_sorted.records[object][0].x);
                if (m_recipe.hasQueries)
                    BeginQuery(object);
                glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(group.indexCount), GL_UNSIGNED_SHORT, nullptr);
                if (m_recipe.hasQueries)
                    glEndQuery(GL_SAMPLES_PASSED);
            }
        }
    }

    const sScene& m_scene;
    const sRecipe& m_recipe;
    const sSortedScene& m_sorted;
    cGlContext m_context;
    cContextSwitch m_switch;
    GLuint m_color = 0;
    GLuint m_frameTarget = 0;
    GLuint m_shadowTarget = 0;
    GLuint m_readColor = 0;
    GLuint m_readTarget = 0;
    GLuint m_passConstants = 0;
    GLuint m_casterProgram = 0;
    std::vector<GLuint> m_programs;
    std::vector<GLuint> m_textures;
    cMeshBuffers m_meshes;
    cRing m_records;
    cRing m_blocks;
    cRing m_placements;
    cReader m_reader;
    GLuint m_boundProgram = 0;
    std::size_t m_drawCalls = 0;
    std::vector<GLuint> m_queries;
    std::size_t m_frame = 0;
};

} // namespace
} // namespace dihedral::Benchmark::OpenGL

dihedral::cResult dihedral::Benchmark::CreateOpenGLBaseline(const sSortedScene& sorted,
                                                            std::unique_ptr<iBaseline>& baseline) {
    return CreateInitialized<OpenGL::cBaseline>(sorted, baseline);
}
