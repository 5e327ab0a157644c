#include "Harness.h"
#include "QuadFiles.h"

#include <Dihedral/Engine/Files.h>
#include <Dihedral/Engine/Shaders/sShaderRecipe.h>
#include <Shaders/Edited.h>

#include <random>
#include <thread>

namespace dihedral::tests {
namespace {

class cHotReloadTest : public cGraphicsTest {
public:
    cHotReloadTest() { Graphics::SetHotReload(true); }
    ~cHotReloadTest() { Graphics::SetHotReload(false); }

    // Runs frames until `isDone`. The limit is only there to end a test that has failed.
    void RunUntil(const std::function<bool()>& isDone) const {
        const cClock clock;
        do {
            REQUIRE(clock.Seconds() < 60);
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
            draw();
            REQUIRE(Graphics::RenderFrame());
        } while (!isDone());
    }

    void AwaitPicture(const Painter& expected) const {
        RunUntil([&] {
            draw();
            const sImage frame = ShowFrame();
            INFO(Graphics::HotReloadErrors());
            return frame.Pixel(0, 0) == expected(0, 0) && frame.Pixel(side - 1, 0) == expected(side - 1, 0) &&
                   Graphics::HotReloadErrors().empty();
        });
        draw();
        CheckPicture(ShowFrame(), expected);
    }

    void AwaitError(std::string_view words, const Painter& unchanged) {
        RunUntil([&] { return Graphics::HotReloadErrors().find(words) != std::string::npos; });
        log.Expect({words});
        draw();
        CheckPicture(ShowFrame(), unchanged);
    }

    std::function<void()> draw;
    const cScratchFolder folder;
};

// The shader Edited, with its recipe changed to find Paint.glsl in a folder of the test's own. That folder is in the
// build tree, whose paths mean the same to ShaderBuilder and to a Windows test under Wine.
class cEditableShader {
public:
    cEditableShader() {
        std::filesystem::create_directory(PathFromUtf8(m_folder));
        Edit("vec4 Paint() { return material.color * texture(pattern, vec2(0.5)); }");
        sShaderRecipe recipe;
        REQUIRE(ReadShaderRecipe(PathFromUtf8(Shaders::Edited.Recipe()), recipe));
        recipe.command.insert(recipe.command.begin() + 1, {"-I", m_folder});
        recipe.files.push_back(PathFromUtf8(m_folder + "/Paint.glsl"));
        REQUIRE(WriteShaderRecipe(PathFromUtf8(m_recipe), recipe));
    }
    cEditableShader(const cEditableShader&) = delete;
    cEditableShader& operator=(const cEditableShader&) = delete;
    ~cEditableShader() {
        std::error_code ignored;
        std::filesystem::remove_all(PathFromUtf8(m_folder), ignored);
    }

    cShader Shader() const {
        const std::span<const std::byte> bytes = Shaders::Edited.Bytes();
        return cShader({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()}, m_recipe.c_str());
    }
    void Edit(std::string_view text) const { REQUIRE(WriteWholeFile(PathFromUtf8(m_folder + "/Paint.glsl"), text)); }

private:
    std::string m_folder = Concat(Shaders::Edited.Recipe(), " edits ", std::random_device{}());
    std::string m_recipe = m_folder + "/Edited.recipe";
};

} // namespace

TEST_CASE_METHOD(cHotReloadTest, "An edit to a shader's source changes the pixels, and a broken one does not",
                 "[sources]") {
    const cEditableShader source;
    const cMesh quad = MakeMesh();
    const cTexture pattern =
        MakeTexture({.width = 1, .height = 1, .pixels = std::array<std::uint8_t, 4>{255, 0, 255, 255}});
    cMaterial material = MakeMaterial(source.Shader());
    // The game goes on setting both of these while edits leave them unused.
    draw = [&] {
        REQUIRE(material.SetConstants(Shaders::EditedMaterial{.color = yellow}));
        REQUIRE(material.SetTexture("pattern", pattern));
        material.Bind();
        quad.Draw();
    };
    AwaitPicture(Plain(red));
    source.Edit("vec4 Paint() { return vec4(0, 1, 0, 1); }");
    AwaitPicture(Plain(green));
    source.Edit("vec4 Paint() {\n    return misspelt;\n}");
    AwaitError("Paint.glsl:2", Plain(green));
    source.Edit("uniform sampler2D other;\nvec4 Paint() { return texture(other, vec2(0)); }");
    AwaitError("does not supply 'other'", Plain(green));
    source.Edit("vec4 Paint() { return material.color.bbra * texture(pattern, vec2(0.5)); }");
    AwaitPicture(Plain(blue));
}

TEST_CASE_METHOD(cHotReloadTest, "A loaded shader follows its file, unless its blocks change") {
    const auto path = folder.Path("effect.shader");
    REQUIRE(WriteWholeFile(path, Shaders::Unlit.Bytes()));
    cShader shader;
    REQUIRE(shader.Load(path));
    const cEffect effect = MakeEffect(shader);
    const cMesh quad = MakeMesh();
    draw = [&] {
        effect.Bind();
        quad.Draw();
    };
    AwaitPicture(Plain(white));
    REQUIRE(WriteWholeFile(path, Shaders::Lit.Bytes()));
    AwaitError("'Material' have changed", Plain(white));
    REQUIRE(WriteWholeFile(path, "damaged"));
    AwaitError("effect.shader", Plain(white));
}

TEST_CASE_METHOD(cHotReloadTest, "A loaded texture and a loaded mesh follow their files") {
    WritePicture(folder.Path("paint.png"), 2, Plain(red));
    cTexture texture;
    cMesh loaded;
    REQUIRE(texture.Load(folder.Path("paint.png")));
    REQUIRE(loaded.Load(folder.Write("quad.obj", QuadObj(0))));
    const cMesh mesh = std::move(loaded);
    cMaterial material = MakeMaterial();
    REQUIRE(material.SetTexture("baseColorMap", texture));
    draw = [&] {
        material.Bind();
        mesh.Draw();
    };
    AwaitPicture(Rectangles(black, {{{0, 0, side / 2, side}, red}}));
    WritePicture(folder.Path("paint.png"), 5, Plain(green));
    folder.Write("quad.obj", QuadObj(1));
    AwaitPicture(Plain(green));
    folder.Write("quad.obj", "v 0 0 0\nf 1 2 3\n");
    AwaitError("quad.obj:2", Plain(green));
    folder.Write("paint.png", "half a file");
    AwaitError("paint.png", Plain(green));
}

TEST_CASE_METHOD(cHotReloadTest, "A loaded model follows its material library and its textures") {
    Graphics::SubmitConstants(
        Shaders::LitLighting{.sunColor = glm::vec3(0), .skyColor = glm::vec3(1), .groundColor = glm::vec3(1)});
    WritePicture(folder.Path("paint.png"), 2, Plain(green));
    folder.Write("paints.mtl", "newmtl paint\nKd 1 0 0\n");
    cModel model;
    REQUIRE(model.Load(folder.Write("quad.obj", QuadObj(1, "mtllib paints.mtl\nusemtl paint\n"))));
    draw = [&] { model.Draw(); };
    AwaitPicture(Plain(red));
    folder.Write("paints.mtl", "newmtl paint\nKd 1 1 1\nmap_Kd paint.png\n");
    AwaitPicture(Plain(green));
    WritePicture(folder.Path("paint.png"), 3, Plain(blue));
    AwaitPicture(Plain(blue));
}

} // namespace dihedral::tests
