#include "Drivers.h"
#include "Scenes.h"

#include <Dihedral/Engine/Shaders/sShaderPackage.h>
#include <Shaders/Merged.h>
#include <Shaders/MergedGradients.h>

#include <catch2/generators/catch_generators.hpp>

#include <cstring>

namespace dihedral::tests {
namespace {

constexpr int cellCount = side * side;

sRectangle CellOf(int number) {
    return {number % side, number / side, 1, 1};
}

// Of a cell's constants and of its texture. Each channel of their product comes from one of them.
glm::vec4 TintOf(int number) {
    return {static_cast<float>(number % side) / side, 1, 1, 1};
}

glm::vec4 TexelOf(int number) {
    return {1, static_cast<float>(number / side % side) / side, static_cast<float>(number % 7) / 7, 1};
}

glm::vec4 CellColor(int x, int y) {
    return TintOf(y * side + x) * TexelOf(y * side + x);
}

// A material and a texture for each pixel, all of one effect.
class cPaletteTest : public cQuadTest {
public:
    void Make(const cRenderState& state = {}, const cShader& shader = Shaders::Unlit) {
        effect = MakeEffect(shader, state);
        for (int number = 0; number < cellCount; ++number)
            Remake(number);
    }

    void Remake(int number) {
        textures[number] = MakeSolid(TexelOf(number));
        REQUIRE(materials[number].Initialize(effect));
        REQUIRE(materials[number].SetConstants(Shaders::UnlitMaterial{TintOf(number)}));
        REQUIRE(materials[number].SetTexture("baseColorMap", textures[number]));
    }

    void DrawAll() const {
        for (int step = 0; step < cellCount; ++step) {
            if (const int number = step * 37 % cellCount; materials[number].IsInitialized()) {
                materials[number].Bind();
                Fill(CellOf(number), white, 0.5f);
            }
        }
    }

    sImage Show() const {
        DrawAll();
        return ShowFrame();
    }

    cEffect effect;
    std::array<cTexture, cellCount> textures;
    std::array<cMaterial, cellCount> materials;
};

// Unlit, with a change to its package.
class cChangedUnlit {
public:
    explicit cChangedUnlit(const std::function<void(sShaderPackage&)>& change) {
        sShaderPackage package;
        REQUIRE(DecodeShaderPackage(Shaders::Unlit.Bytes(), package));
        change(package);
        m_bytes = EncodeShaderPackage(package);
    }
    cShader Shader() const { return cShader({reinterpret_cast<const std::uint8_t*>(m_bytes.data()), m_bytes.size()}); }

private:
    std::vector<std::byte> m_bytes;
};

void PassSomeSeconds() {
    for (int frame = 0; frame < 200; ++frame) {
        if (const cResult result = Graphics::RenderFrame(); !result)
            FAIL(result.Message());
    }
}

} // namespace

TEST_CASE_METHOD(cPaletteTest, "Materials of one effect share a batch, in any order or in their own", "[merging]") {
    Make(GENERATE(cRenderState{}, cRenderState::Transparent(), cRenderState{.depthTest = eCompare::LessEqual}));
    for (int frame = 0; frame < 3; ++frame) {
        CheckPicture(Show(), CellColor);
        CHECK(Graphics::Statistics().batches == 1);
        CHECK(Graphics::Statistics().drawCalls == 1);
    }
    Graphics::SetBatching(false);
    CheckPicture(Show(), CellColor);
    CHECK(Graphics::Statistics().drawCalls == cellCount);
}

TEST_CASE_METHOD(cPaletteTest, "Draws with instances, and retained ones, read their own material from a page",
                 "[merging]") {
    Make();
    for (int frame = 0; frame < 3; ++frame) {
        const int counted = frame * 37 % cellCount, retained = 100 + frame;
        materials[counted].Bind();
        quad.Draw({.transform = Covering(leftHalf, 0.25f), .instances = 2});
        DrawAll();
        materials[255].Bind();
        quad.Draw({.transform = Covering({side - 1, 0, 1, 1}, 0.25f), .instances = 2});
        cRetainedList list;
        REQUIRE(list.Initialize());
        for (int copy = 0; copy < 300; ++copy)
            static_cast<void>(list.Add(materials[retained], quad, {Covering(bottomHalf, 0.125f)}));
        list.Draw();
        CheckPicture(ShowFrame(), [&](int x, int y) {
            const int shown = y >= side / 2             ? retained
                              : x < side / 2            ? counted
                              : y == 0 && x == side - 1 ? 255
                                                        : y * side + x;
            return TintOf(shown) * TexelOf(shown);
        });
    }
}

TEST_CASE_METHOD(cPaletteTest, "A material that changes before every draw takes one batch", "[merging]") {
    Make();
    for (int frame = 0; frame < 3; ++frame) {
        materials[0].Bind();
        for (int number = 0; number < cellCount; ++number) {
            REQUIRE(materials[0].SetConstants(Shaders::UnlitMaterial{TintOf(number)}));
            REQUIRE(materials[0].SetTexture("baseColorMap", textures[number]));
            Fill(CellOf(number), white);
        }
        CheckPicture(ShowFrame(), CellColor);
        CHECK(Graphics::Statistics().batches == 1);
    }
}

TEST_CASE_METHOD(cQuadTest, "Every kind of constant and of texture read is the same in a batch as alone", "[merging]") {
    const bool hasGradients = GENERATE(false, true);
    if (hasGradients)
        SkipOn(eDriver::WineCompiler, "Wine's compiler wants three gradients for an array, so these do not merge");
    const cEffect effect = MakeEffect(hasGradients ? Shaders::MergedGradients : Shaders::Merged);
    std::array<cMaterial, side> materials;
    float next = 0;
    const auto count = [&] { return ++next; };
    for (cMaterial& material : materials) {
        std::array<float, sizeof(Shaders::MergedMaterial) / 4> words{};
        std::generate(words.begin(), words.end(), count);
        Shaders::MergedMaterial constants{};
        std::memcpy(static_cast<void*>(&constants), words.data(), sizeof constants);
        constants.whole = {-count(), count()};
        constants.count = static_cast<std::uint32_t>(count());
        REQUIRE(material.Initialize(effect));
        REQUIRE(material.SetConstants(constants));
        for (int map = 0; map < 8; ++map) {
            std::vector<float> texels(map % 2 == 0 ? 16 : 32);
            std::generate(texels.begin(), texels.end(), count);
            const cTexture texture = MakeTexture(
                {.width = map % 2 == 0 ? 2u : 4u, .height = 2, .format = eFormat::RGBA32Float, .pixels = texels});
            REQUIRE(material.SetTexture(Concat("map", map), texture, {.filter = eFilter::Nearest}));
        }
    }
    std::uint32_t instances = 1;
    const auto draw = [&] {
        for (int row = 0; row < side; ++row) {
            materials[row].Bind();
            quad.Draw({.transform = Covering({0, row, side, 1}),
                       .constants = Shaders::MergedObject{row % 2},
                       .instances = instances});
        }
    };
    const cRenderTarget target = MakeTarget(eFormat::RGBA32Float);
    Graphics::SetBatching(false);
    const sImage alone = DrawInto(target, draw);
    Graphics::SetBatching(true);
    CheckSamePicture(DrawInto(target, draw), alone);
    CHECK(Graphics::Statistics().drawCalls == 1);
    instances = 2;
    CheckSamePicture(DrawInto(target, draw), alone);
    for (int column = 0; column < side; ++column)
        CHECK(alone.Pixel(column, 0) != alone.Pixel(column, 2));
}

TEST_CASE_METHOD(cPaletteTest, "A texture in a page can still be changed, read and used alone", "[merging]") {
    Make();
    CheckPicture(Show(), CellColor);
    CheckPicture(ReadTexture(textures[40]), Plain(TexelOf(40)), exactly);

    DrawAll();
    REQUIRE(textures[15].Update(std::array{black}));
    CheckPicture(ShowFrame(), CellColor);
    CheckPicture(Show(), [](int x, int y) { return x == 15 && y == 0 ? black : CellColor(x, y); });

    Graphics::SubmitTexture("baseColorMap", textures[99]);
    BindState({});
    Fill(leftHalf, white);
    materials[200].Bind();
    Fill(rightHalf, white);
    CheckPicture(ShowFrame(), Rectangles(TintOf(200) * TexelOf(200), {{leftHalf, TexelOf(99)}}));
    Graphics::SubmitTexture("baseColorMap", cTexture());
}

TEST_CASE_METHOD(cQuadTest, "Pages keep every mip, also of compressed textures", "[merging]") {
    // BC1 blocks of one colour. The mips of 8, 4, 2 and 1 pixels take 4, 1, 1 and 1 of them.
    constexpr std::array<std::uint64_t, 3> blocks{0xF800F800, 0x07E007E0, 0x001F001F};
    constexpr std::array colors{red, green, blue};
    const cEffect effect = MakeEffect();
    std::array<cMaterial, 3> materials;
    std::array<cTexture, 3> textures;
    for (int made = 0; made < 3; ++made) {
        std::array<std::uint64_t, 7> pixels{};
        for (int block = 0; block < 7; ++block)
            pixels[block] = blocks[(made + std::max(block - 3, 0)) % 3];
        textures[made] = MakeTexture({.width = 8, .height = 8, .format = eFormat::BC1, .mips = 4, .pixels = pixels});
        REQUIRE(materials[made].Initialize(effect));
        REQUIRE(materials[made].SetTexture("baseColorMap", textures[made], {.mipFilter = eFilter::Nearest}));
        // The page grows in each round.
        std::vector<std::pair<sRectangle, glm::vec4>> expected;
        for (int i = 0; i <= made; ++i) {
            for (int mip = 1; mip < 4; ++mip) {
                expected.push_back({{4 * i, 4 * mip, 8 >> mip, 8 >> mip}, colors[(i + mip) % 3]});
                materials[i].Bind();
                Fill(expected.back().first, white);
            }
        }
        CheckPicture(ShowFrame(), Rectangles(black, expected));
        CHECK(Graphics::Statistics().batches == 1);
    }
    CHECK(std::ranges::equal(ReadTexture(textures[0], 3).bytes, std::as_bytes(std::span(blocks).first(1))));
}

TEST_CASE_METHOD(cQuadTest, "Materials share a batch over a render target, and follow it when it is made again",
                 "[merging]") {
    cRenderTarget target = MakeTarget();
    const cEffect effect = MakeEffect();
    std::array<cMaterial, 2> materials;
    for (int i = 0; i < 2; ++i) {
        REQUIRE(materials[i].Initialize(effect));
        REQUIRE(materials[i].SetConstants(Shaders::UnlitMaterial{i == 0 ? yellow : blue}));
        REQUIRE(materials[i].SetTexture("baseColorMap", target.Color()));
    }
    for (const glm::vec4& color : {white, green}) {
        Graphics::BeginPass({.target = &target, .clearColor = color});
        Graphics::EndPass();
        for (int i = 0; i < 2; ++i) {
            materials[i].Bind();
            Fill(i == 0 ? leftHalf : rightHalf, white);
        }
        CheckPicture(ShowFrame(), Rectangles(color * blue, {{leftHalf, color * yellow}}));
        CHECK(Graphics::Statistics().batches == 1);
        REQUIRE(target.Initialize({.width = 4, .height = 4, .colors = {{eFormat::RGBA8}}}));
    }
}

TEST_CASE_METHOD(cPaletteTest, "Pages take at most a quarter more memory than their textures", "[merging]") {
    effect = MakeEffect();
    PassSomeSeconds();
    const std::uint64_t before = Graphics::Memory().textures;
    const auto checkWith = [&](const std::function<bool(int)>& isThere) {
        CheckPicture(Show(), [&](int x, int y) { return isThere(y * side + x) ? CellColor(x, y) : black; });
        const auto count = std::count_if(textures.begin(), textures.end(), std::mem_fn(&cTexture::IsInitialized));
        CHECK(Graphics::Memory().textures - before <= 20 * static_cast<std::uint64_t>(count));
    };
    for (int made = 0; made < cellCount; ++made) {
        Remake(made);
        if (made % 16 == 15)
            checkWith([&](int number) { return number <= made; });
    }
    for (int number = 0; number < cellCount; ++number) {
        if (number % 5 != 4) {
            materials[number].CleanUp();
            textures[number].CleanUp();
        }
    }
    ReadTexture(textures[4]);
    PassSomeSeconds();
    checkWith([](int number) { return number % 5 == 4; });
}

TEST_CASE_METHOD(cPaletteTest, "A material that lacks its constants fails alone", "[merging]") {
    const cChangedUnlit noDefaults([](sShaderPackage& package) {
        for (sShaderBlock& block : package.blocks)
            block.defaults.clear();
    });
    Make({}, noDefaults.Shader());
    REQUIRE(materials[0].Initialize(effect, "Forgotten"));
    REQUIRE(materials[0].SetTexture("baseColorMap", textures[0]));
    DrawAll();
    CheckFailure(Graphics::RenderFrame(), Checks::missingConstants.code, {"Forgotten"});
    sImage frame;
    REQUIRE(Graphics::ReadFrame(frame));
    CheckPicture(frame, [](int x, int y) { return x + y == 0 ? black : CellColor(x, y); });
}

TEST_CASE_METHOD(cPaletteTest, "A shader whose merging stages are absent or refused draws the same", "[merging]") {
    const bool isRefused = GENERATE(false, true);
    const cChangedUnlit shader([&](sShaderPackage& package) {
        package.mergingStages[0] = {"not HLSL", "#version 450\nnot GLSL"};
        if (!isRefused)
            package.mergingStages = {};
    });
    Make({}, shader.Shader());
    if (isRefused)
        log.Expect({"Unlit", "each of its materials will take a batch"});
    for (int frame = 0; frame < 2; ++frame)
        CheckPicture(Show(), CellColor);
    CHECK(Graphics::Statistics().batches == cellCount);
}

TEST_CASE_METHOD(cQuadTest, "Of two materials on one solid mesh in one place, the first drawn wins",
                 "[merging][ties]") {
    const cEffect effect = MakeEffect();
    const cMesh slab = MakeMesh(GeometryFactory::GenerateBox({0, 0, -0.0625f}, {2, 2, 0.125f}));
    std::array<cMaterial, 2> materials;
    for (int i = 0; i < 2; ++i) {
        REQUIRE(materials[i].Initialize(effect));
        REQUIRE(materials[i].SetTexture("baseColorMap", MakeSolid(i == 0 ? red : green)));
    }
    for (const bool isBatching : {false, true}) {
        Graphics::SetBatching(isBatching);
        for (int i = 0; i < 4; ++i) {
            materials[i == 1 || i == 2 ? 1 : 0].Bind();
            slab.Draw(Covering(i < 2 ? leftHalf : rightHalf, 0.5f));
        }
        CheckPicture(ShowFrame(), Rectangles(green, {{leftHalf, red}}));
    }
}

} // namespace dihedral::tests
