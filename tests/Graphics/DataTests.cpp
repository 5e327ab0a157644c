#include "QuadFiles.h"
#include "Scenes.h"

#include <Shaders/Constants.h>

namespace dihedral::tests {

TEST_CASE("A shader lists its constants and textures", "[data]") {
    sShaderDescription lit;
    REQUIRE(Shaders::Lit.Describe(lit));
    const auto shininess = std::ranges::find(lit.constants, "shininess", &sConstantDescription::name);
    REQUIRE(shininess != lit.constants.end());
    CHECK(shininess->defaults == std::vector{48.0});
    const auto shadows = std::ranges::find(lit.textures, "shadowMap", &sTextureDescription::name);
    REQUIRE(shadows != lit.textures.end());
    CHECK((shadows->isShadow && shadows->hasDefault));

    sShaderDescription other;
    REQUIRE(Shaders::Constants.Describe(other));
    std::string listed;
    for (const sConstantDescription& constant : other.constants)
        listed += Concat(constant.name, ':', constant.rows, constant.columns, constant.elements,
                         constant.defaults.size(), ' ');
    CHECK(listed == "triple:3110 single:1110 basis:3310 weights:1130 pairs[0].triple:3110 pairs[0].single:1110 "
                    "pairs[1].triple:3110 pairs[1].single:1110 turn:2210 ");
    CheckFailure(cShader().Describe(other), eResult::InvalidFile, {"not a built shader"});
}

TEST_CASE_METHOD(cQuadTest, "Constants are set by name", "[data]") {
    cMaterial material = MakeMaterial(Shaders::Constants);
    REQUIRE(material.SetConstant("triple", glm::vec3(1, 2, 3)));
    REQUIRE(material.SetConstant("single", 4));
    REQUIRE(material.SetConstant("basis", glm::mat3(5, 6, 7, 9, 10, 11, 13, 14, 15)));
    REQUIRE(material.SetConstant("weights", std::vector{8.0, 12.0, 16.0}));
    REQUIRE(material.SetConstant("pairs[1].triple", std::array{true, false, true}));
    REQUIRE(material.SetConstant("turn", std::array{glm::ivec2(-1, -2), glm::ivec2(-3, -4)}));
    CheckFailure(material.SetConstant("weights", 1.0f), Checks::constantsMismatch.code,
                 {"'weights' takes 3 values, not 1"});
    CheckFailure(material.SetConstant("single", 1e300), Checks::constantsMismatch.code, {"cannot hold"});
    CheckFailure(material.SetConstant("pairs", 1), Checks::unknownName.code, {"pairs[0].triple"});
    Graphics::SubmitConstants(Shaders::ConstantsWeather{});
    material.Bind();
    const sImage picture =
        DrawInto(MakeTarget(eFormat::RGBA32Float), [&] { quad.Draw({.constants = Shaders::ConstantsObject{}}); });
    const std::array<glm::vec4, 7> expected{
        {{1, 2, 3, 4}, {5, 6, 7, 8}, {9, 10, 11, 12}, {13, 14, 15, 16}, {0, 0, 0, 0}, {1, 0, 1, 0}, {-1, -2, -3, -4}}};
    CheckPicture(
        picture, [&](int x, int) { return x >= 1 && x <= 7 ? expected[x - 1] : anyColor; }, exactly);
}

TEST_CASE_METHOD(cGraphicsTest, "A mesh takes a second array of vertices, and 16-bit indices", "[data]") {
    const sVertexLayout places{{{"inPosition", eVertexFormat::Float2, 0}, {"inUv", eVertexFormat::Float2, 0}}, 8};
    const sVertexLayout positions{{places.attributes[0]}, 8};
    const sVertexLayout rest{{{"inColor", eVertexFormat::UNorm8x4, 0}, {"inUv", eVertexFormat::UNorm16x2, 4}}, 8};
    const std::array<glm::vec2, 8> corners{{{-1, -1}, {0, -1}, {-1, 1}, {0, 1}, {0, -1}, {1, -1}, {0, 1}, {1, 1}}};
    std::array<std::uint64_t, 8> paint{};
    std::fill_n(std::fill_n(paint.begin(), 4, 0xFF0000FF), 4, 0xFF00FF00);
    const std::array<std::uint16_t, 9> strips{0, 1, 2, 3, 0xFFFF, 4, 5, 6, 7};
    sMeshDescriptor descriptor{.vertices = corners,
                               .layout = &positions,
                               .topology = eTopology::TriangleStrip,
                               .indices16 = strips,
                               .secondVertices = paint,
                               .secondLayout = &rest};
    cMesh mesh = MakeMesh(descriptor);
    BindState({});
    mesh.Draw();
    CheckPicture(ShowFrame(), Rectangles(red, {{rightHalf, green}}));

    descriptor.secondVertices = std::span(paint).first(7);
    CheckFailure(mesh.Update(descriptor), Checks::vertexData.code, {"8 vertices, but 7"});
    descriptor.secondVertices = paint;
    descriptor.layout = &places;
    CheckFailure(mesh.Update(descriptor), Checks::vertexLayout.code, {"inUv"});
    descriptor.secondLayout = nullptr;
    CheckFailure(mesh.Update(descriptor), Checks::vertexLayout.code, {"secondLayout"});
    descriptor.indices.emplace();
    CheckFailure(mesh.Update(descriptor), Checks::indexRange.code, {"both"});
}

TEST_CASE_METHOD(cGraphicsTest, "A grey file can stay one channel", "[data]") {
    const cScratchFolder folder;
    const sImage grey{{2, 1, eFormat::R8}, {std::byte{51}, std::byte{204}}};
    REQUIRE(WritePng(folder.Path("Mask.png"), grey));
    cTexture texture;
    REQUIRE(texture.Load(folder.Path("Mask.png"), eImageContent::Grey));
    CHECK(ReadTexture(texture) == grey);
}

} // namespace dihedral::tests
