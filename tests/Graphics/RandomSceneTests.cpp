#include "Scenes.h"

#include <catch2/generators/catch_generators_range.hpp>

#include <random>

namespace dihedral::tests {
namespace {

constexpr sBlendEquation keepLeast{.operation = eBlendOperation::Min}, keepMost{.operation = eBlendOperation::Max};

// Min and Max depend on the order of draws, as other blends do, but never round.
const std::array<cRenderState, 12> sceneStates{
    {{},
     {},
     {.depthTest = eCompare::LessEqual},
     {.cull = eCull::None},
     {.colorMask = ColorMask::red | ColorMask::blue},
     {.depthTest = eCompare::Greater},
     {.depthWrite = false},
     {.depthTest = eCompare::Always},
     {.blend = {keepLeast}},
     {.blend = {keepMost}, .depthTest = eCompare::Always, .depthWrite = false},
     {.stencil = {.front = {.onPass = eStencilOperation::Replace}, .reference = 1}},
     {.stencil = {.front = {eCompare::Equal}, .reference = 1}}}};

// Does random things to Graphics, and the same to a grid of cells that says what the picture must be.
class cRandomScene {
public:
    cRandomScene(std::uint32_t seed, eDrawOrder order) : m_random(seed), m_order(order) {
        for (sModelMesh& mesh : m_meshes)
            Reshape(mesh, true);
        for (sModelEffect& effect : m_effects) {
            effect.state = sceneStates[&effect == m_effects.data() ? 0 : Below(sceneStates.size())];
            effect.effect = MakeEffect(Shaders::Unlit, effect.state);
        }
        for (std::shared_ptr<sModelTexture>& texture : m_textures)
            texture = NewTexture();
        for (sModelMaterial& material : m_materials)
            Replace(material);
        Bind();
    }

    sImage PlayFrame(cWindow& window) {
        m_cellSize = {1 + Below(3), 1 + Below(2)};
        REQUIRE(window.SetSize(side * m_cellSize.x, side * m_cellSize.y));
        m_cells.fill({});
        m_scissor = everywhere;
        Graphics::BeginPass({.order = m_order});
        for (int step = 0; step < 150; ++step)
            Act();
        Graphics::EndPass();
        sImage frame = ShowFrame();
        CheckPicture(frame, [&](int x, int y) { return m_cells[y / m_cellSize.y * side + x / m_cellSize.x].color; });
        return frame;
    }

private:
    struct sModelMesh {
        cMesh mesh;
        std::array<sRectangle, 2> parts;
    };
    struct sModelEffect {
        cEffect effect;
        cRenderState state;
    };
    // All of one colour.
    struct sModelTexture {
        cTexture texture;
        glm::vec4 color;
    };
    struct sModelMaterial {
        cMaterial material;
        cRenderState state;
        glm::vec4 color{1};
        std::shared_ptr<sModelTexture> texture{};
        sSampler sampler{};

        // The meshes' coordinates lie outside the texture.
        glm::vec4 Texel() const {
            return !texture ? white : sampler.wrap == eWrap::Border ? sampler.border : texture->color;
        }
    };
    struct sCell {
        glm::vec4 color = black;
        float depth = 1;
        bool isMarked = false;
    };

    int Below(std::size_t limit) { return static_cast<int>(m_random() % limit); }
    glm::vec4 RandomColor() { return {glm::vec3{Below(8) + 1, Below(8) + 1, Below(8) + 1} / 8.f, 1}; }
    sRectangle RandomArea(int left) { return {left + Below(4), Below(8), 1 + Below(4), 1 + Below(8)}; }

    // Two shapes share pages, and a render target has none.
    std::shared_ptr<sModelTexture> NewTexture() {
        const int kind = Below(8);
        const std::uint32_t size = kind < 2 ? 2 : 1;
        auto made = std::make_shared<sModelTexture>();
        made->texture =
            MakeTexture({.width = size, .height = size, .format = eFormat::RGBA32Float, .renderTarget = kind == 2});
        Repaint(*made);
        return made;
    }

    void Repaint(sModelTexture& model) {
        model.color = RandomColor();
        const std::size_t size = model.texture.Shape().width;
        REQUIRE(model.texture.Update(std::vector(size * size, model.color)));
    }

    void Retexture(sModelMaterial& model) {
        model.texture = m_textures[Below(m_textures.size())];
        const int wrap = Below(8);
        model.sampler = {.wrap = wrap == 0   ? eWrap::Border
                                 : wrap == 1 ? eWrap::Clamp
                                             : eWrap::Repeat,
                         .border = yellow};
        REQUIRE(model.material.SetTexture("baseColorMap", model.texture->texture, model.sampler));
    }

    void Act() {
        sModelMaterial& material = m_materials[Below(m_materials.size())];
        switch (const int action = Below(60)) {
        case 0:
        case 1:
        case 2: return Reshape(m_meshes[Below(m_meshes.size())], action == 0);
        case 3: Replace(material); return Bind();
        case 4:
        case 5:
            material.color = RandomColor();
            REQUIRE(material.material.SetConstants(Shaders::UnlitMaterial{material.color}));
            return;
        case 6:
        case 9:
        case 10: return Retexture(material);
        case 7: return Repaint(*m_textures[Below(m_textures.size())]);
        case 11: m_textures[Below(m_textures.size())] = NewTexture(); return;
        case 8:
            m_scissor = {Below(4), Below(4), 8 + Below(8), 8 + Below(8)};
            return Graphics::SetScissor(sRectangle{m_scissor.x * m_cellSize.x, m_scissor.y * m_cellSize.y,
                                                   m_scissor.width * m_cellSize.x, m_scissor.height * m_cellSize.y});
        default:
            if (action % 2 == 0)
                Bind();
            return Draw();
        }
    }

    // Unused vertices vary the mesh's size, so that the shared buffers grow and fragment.
    void Reshape(sModelMesh& model, bool isNew) {
        model.parts = {RandomArea(0), RandomArea(side / 2)};
        sMeshData data{std::vector<sVertex>(Below(300)), {}, {{0, 6}, {6, 6}}};
        for (const sRectangle& part : model.parts) {
            const sMeshData rectangle = RectangleMesh(part);
            for (const std::uint32_t index : rectangle.indices)
                data.indices.push_back(static_cast<std::uint32_t>(data.vertices.size()) + index);
            data.vertices.insert(data.vertices.end(), rectangle.vertices.begin(), rectangle.vertices.end());
        }
        for (sVertex& vertex : data.vertices)
            vertex.uv = {2.25f, 2.25f};
        if (isNew)
            model.mesh.CleanUp();
        sMeshDescriptor descriptor = sMeshDescriptor::Of(data);
        descriptor.layout = Below(3) == 0 ? &m_otherLayout : &sVertexLayout::Standard();
        REQUIRE((isNew ? model.mesh.Initialize(descriptor) : model.mesh.Update(descriptor)));
    }

    void Replace(sModelMaterial& model) {
        const sModelEffect& effect = m_effects[std::max(Below(m_effects.size() + 2) - 2, 0)];
        model = {cMaterial(), effect.state};
        REQUIRE(model.material.Initialize(effect.effect));
        if (Below(4) != 0)
            Retexture(model);
    }

    void Bind() {
        m_bound = &m_materials[Below(m_materials.size())];
        m_bound->material.Bind();
    }

    void Draw() {
        const sModelMesh& model = m_meshes[Below(m_meshes.size())];
        const int part = Below(3);
        const bool isMirrored = Below(4) == 0;
        const glm::ivec2 shift{Below(17) - 8, Below(17) - 8};
        // No two draws tie in depth.
        const float depth = static_cast<float>(++m_draws * 1597 % 4093) / 4096;
        glm::mat4 transform = Covering({shift.x, shift.y, side, side}, depth);
        transform[0].x = isMirrored ? -1 : 1;
        const glm::vec4 color = RandomColor();
        if (part == 2)
            model.mesh.Draw(transform, color);
        else
            model.mesh.Draw({.transform = transform, .color = color, .submesh = static_cast<std::uint32_t>(part)});

        const glm::vec4 shaded = color * m_bound->color * m_bound->Texel();
        for (int i = 0; i < 2; ++i) {
            sRectangle area = model.parts[i];
            area.x = (isMirrored ? side - area.x - area.width : area.x) + shift.x;
            area.y += shift.y;
            if (part == i || part == 2)
                Paint(area, shaded, depth);
        }
    }

    void Paint(const sRectangle& area, const glm::vec4& color, float depth) {
        const cRenderState& state = m_bound->state;
        for (int y = std::max(area.y, m_scissor.y);
             y < std::min({area.y + area.height, m_scissor.y + m_scissor.height, side}); ++y) {
            for (int x = std::max(area.x, m_scissor.x);
                 x < std::min({area.x + area.width, m_scissor.x + m_scissor.width, side}); ++x) {
                sCell& cell = m_cells[y * side + x];
                if (!Passes(state.stencil.front.test, 1, cell.isMarked ? 1 : 0) ||
                    !Passes(state.depthTest, depth, cell.depth))
                    continue;
                cell.isMarked |= state.stencil.front.onPass == eStencilOperation::Replace;
                cell.depth = state.depthWrite ? depth : cell.depth;
                const glm::vec4 blended = state.blend.color == keepLeast  ? glm::min(color, cell.color)
                                          : state.blend.color == keepMost ? glm::max(color, cell.color)
                                                                          : color;
                for (int channel = 0; channel < 3; ++channel)
                    cell.color[channel] =
                        (state.colorMask >> channel & 1) != 0 ? blended[channel] : cell.color[channel];
            }
        }
    }

    std::mt19937 m_random;
    eDrawOrder m_order;
    const sVertexLayout m_otherLayout{{{"inPosition", eVertexFormat::Float2, offsetof(sVertex, position)},
                                       {"inColor", eVertexFormat::Float4, offsetof(sVertex, color)},
                                       {"inUv", eVertexFormat::Float2, offsetof(sVertex, uv)}},
                                      sizeof(sVertex)};
    std::array<sModelMesh, 8> m_meshes;
    std::array<sModelEffect, 4> m_effects;
    std::array<std::shared_ptr<sModelTexture>, 6> m_textures;
    std::array<sModelMaterial, 10> m_materials;
    const sModelMaterial* m_bound = nullptr;
    sRectangle m_scissor;
    glm::ivec2 m_cellSize{1};
    std::array<sCell, std::size_t{side} * side> m_cells;
    int m_draws = 0;
};

} // namespace

TEST_CASE_METHOD(cGraphicsTest, "Random scenes give the modelled picture, batched or one by one", "[random]") {
    const std::uint32_t seed = GENERATE(range(1u, 13u));
    CAPTURE(seed);
    struct sOutcome {
        std::vector<sImage> frames;
        std::uint64_t batches = 0, drawCalls = 0;
    };
    const auto play = [&](eDrawOrder order, bool batching) {
        CAPTURE(order, batching);
        Graphics::SetBatching(batching);
        cRandomScene scene(seed, order);
        sOutcome outcome;
        for (int frame = 0; frame < 5; ++frame) {
            outcome.frames.push_back(scene.PlayFrame(window));
            outcome.batches += Graphics::Statistics().batches;
            outcome.drawCalls += Graphics::Statistics().drawCalls;
        }
        return outcome;
    };
    const sOutcome batched = play(eDrawOrder::Batched, true);
    const sOutcome inOrder = play(eDrawOrder::Submission, true);
    const sOutcome oneByOne = play(eDrawOrder::Batched, false);
    for (std::size_t frame = 0; frame < batched.frames.size(); ++frame) {
        CheckSamePicture(batched.frames[frame], inOrder.frames[frame]);
        CheckSamePicture(batched.frames[frame], oneByOne.frames[frame]);
    }
    // Otherwise the three runs would prove nothing.
    CHECK(batched.batches < inOrder.batches);
    CHECK(batched.drawCalls < oneByOne.drawCalls);
}

} // namespace dihedral::tests
