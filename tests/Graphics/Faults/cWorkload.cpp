#include "cWorkload.h"

#include "../QuadFiles.h"

#include <Shaders/Scale.h>

namespace dihedral::tests {
namespace {

constexpr int half = side / 2;
constexpr sRectangle topLeft{0, 0, half, half}, topRight{half, 0, half, half};
constexpr sRectangle bottomLeft{0, half, half, half}, bottomRight{half, half, half, half};
constexpr std::array<std::uint32_t, 4> redPixels{0xFF0000FF, 0xFF0000FF, 0xFF0000FF, 0xFF0000FF};

} // namespace

std::vector<sStep> cWitness::Steps() {
    return {{"the first effect", [this] { return m_effect.Initialize({.shader = Shaders::Unlit}); }},
            {"the first mesh", [this] { return m_quad.Initialize(m_shape); }},
            {"the first frame", [this] { return DrawFrame(); }, [this] { CheckPicture(m_frame, Plain(m_color)); }}};
}

void cWitness::CheckDraws() {
    REQUIRE(DrawFrame());
    CheckPicture(m_frame, Plain(m_color));
}

cResult cWitness::DrawFrame() {
    m_color = m_color == red ? green : red;
    m_effect.Bind();
    m_quad.Draw(glm::mat4(1), m_color);
    DIHEDRAL_TRY(Graphics::RenderFrame());
    return Graphics::ReadFrame(m_frame);
}

cWorkload::cWorkload(cWindow& window) : m_window(window) {
    // More than the shared buffer starts with.
    m_largeShape.vertices.resize(8000, m_shape.vertices[0]);
    m_layout.attributes.push_back({"inOther", eVertexFormat::Float2, 0});
}

std::vector<sStep> cWorkload::Steps() {
    const auto checkFrame = [this] {
        CheckPicture(m_frame,
                     Rectangles(black, {{topLeft, red}, {topRight, green}, {bottomLeft, blue}, {bottomRight, yellow}}));
    };
    return {{"an effect",
             [this] {
                 return m_unlit.Initialize({.name = "An effect with a long name",
                                            .shader = Shaders::Unlit,
                                            .renderState = {.cull = eCull::None}});
             }},
            {"a compute effect", [this] { return m_scale.Initialize({.shader = Shaders::Scale}); }},
            {"a texture",
             [this] { return m_red.Initialize({.width = 2, .height = 2, .mips = allMips, .pixels = redPixels}); }},
            {"a 3D texture",
             [this] {
                 return m_volume.Initialize({.width = 2,
                                             .height = 2,
                                             .format = eFormat::RGBA8,
                                             .type = eTextureType::Texture3D,
                                             .depth = 2,
                                             .storage = true});
             }},
            {"a target", [this] { return m_target.Initialize(m_targetSettings); }},
            {"buffers",
             [this] {
                 DIHEDRAL_TRY(m_input.Initialize({.size = 16, .contents = std::array{3u, 0u}}));
                 return m_counts.Initialize({.size = 16});
             }},
            {"materials",
             [this] {
                 DIHEDRAL_TRY(m_redPaint.Initialize(m_unlit));
                 DIHEDRAL_TRY(m_redPaint.SetTexture("baseColorMap", m_red, {.wrap = eWrap::Mirror}));
                 DIHEDRAL_TRY(m_targetPaint.Initialize(m_unlit));
                 DIHEDRAL_TRY(m_targetPaint.SetTexture("baseColorMap", m_target.Color()));
                 DIHEDRAL_TRY(m_counter.Initialize(m_scale));
                 DIHEDRAL_TRY(m_counter.SetBuffer("Input", m_input));
                 DIHEDRAL_TRY(m_counter.SetBuffer("Output", m_counts));
                 // Which makes 6 indices and 1 instance.
                 return m_counter.SetConstants(Shaders::ScaleMaterial{.factor = 2, .step = 1});
             }},
            {"meshes", [this] { return MakeMeshes(); }},
            {"a mesh that grows", [this] { return m_quads[0].Update(m_largeShape); }},
            {"a retained list",
             [this] {
                 eRetainedObject object{};
                 DIHEDRAL_TRY(m_scenery.Initialize());
                 DIHEDRAL_TRY(m_scenery.Add(m_unlit, m_quads[1], {.color = blue}, &object));
                 DIHEDRAL_TRY(m_scenery.Move(object, glm::scale(Covering(bottomLeft), {-1, 1, 1})));
                 DIHEDRAL_TRY(m_scenery.Add(m_unlit, m_quads[2], {}, &object));
                 return m_scenery.Remove(object);
             }},
            {"a frame", [this] { return DrawFrame(); }, checkFrame},
            {"a texture that leaves its page", [this] { return m_red.Update(redPixels); }},
            {"a resize",
             [this] {
                 DIHEDRAL_TRY(m_window.SetSize(side + 1, side));
                 cResult result = Graphics::RenderFrame();
                 DIHEDRAL_TRY(m_window.SetSize(side, side));
                 return result;
             }},
            {"a frame after the resize", [this] { return DrawFrame(); }, checkFrame}};
}

std::vector<sStep> cWorkload::LoadingSteps() {
    m_folder.emplace();
    m_textureFile = m_folder->Path("Green.png");
    WritePicture(m_textureFile, 2, Plain(green));
    m_folder->Write("Quad.mtl", "newmtl Green\nmap_Kd Green.png\n");
    m_modelFile = m_folder->Write("Quad.obj", QuadObj(1, "mtllib Quad.mtl\nusemtl Green\n"));
    const auto drawModel = [this] {
        m_model.Draw();
        REQUIRE(Graphics::RenderFrame());
        REQUIRE(Graphics::ReadFrame(m_frame));
        // Neither black nor, as it would be without its texture, grey.
        CHECK(m_frame.bytes[1] > m_frame.bytes[0]);
    };
    return {{"a texture's file", [this] { return m_volume.Load(m_textureFile); }},
            {"a mesh's file", [this] { return m_other.Load(m_modelFile); }},
            {"a model's files", [this] { return m_model.Load(m_modelFile); }, drawModel}};
}

cResult cWorkload::MakeMeshes() {
    for (cMesh& quad : m_quads)
        DIHEDRAL_TRY(quad.Initialize(m_shape));
    return m_other.Initialize({.vertices = m_shape.vertices, .indices = m_shape.indices, .layout = &m_layout});
}

cResult cWorkload::DrawFrame() {
    DIHEDRAL_TRY(m_redPaint.SetConstants(Shaders::UnlitMaterial{}));
    Graphics::SetGpuTiming(true);
    Graphics::Dispatch(m_counter, 1);
    Graphics::BeginPass({.target = &m_target, .order = eDrawOrder::BackToFront});
    m_redPaint.Bind();
    m_other.Draw();
    // With a second version of the material, its texture moves to a page.
    const cResult revised = m_redPaint.SetConstants(Shaders::UnlitMaterial{yellow});
    m_other.Draw();
    Graphics::EndPass();

    Graphics::BeginPass({.name = "A pass with a long name"});
    m_targetPaint.Bind();
    // Enough meshes for a multi-draw.
    for (int i = 0; i < 4; ++i)
        m_quads[i].Draw(Covering({0, i * half / 4, half, half / 4}));
    m_list.Clear();
    m_list.Bind(m_unlit);
    m_list.Draw(m_quads[0], Covering(topRight), green);
    Graphics::Submit(m_list);
    m_scenery.Draw();
    m_unlit.Bind();
    m_quads[3].DrawIndirect(m_counts, 0, {Covering(bottomRight), yellow});
    Graphics::EndPass();
    m_list.Clear();
    DIHEDRAL_TRY(Graphics::RenderFrame());
    DIHEDRAL_TRY(revised);
    return Graphics::ReadFrame(m_frame);
}

void RunSteps(const std::vector<sStep>& steps) {
    for (const sStep& step : steps) {
        CAPTURE(step.name);
        REQUIRE(step.run());
        step.checkSuccess();
    }
}

} // namespace dihedral::tests
