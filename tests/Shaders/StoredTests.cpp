#include "../Graphics/Harness.h"

// Releases 0.1.0 and 0.2.0 built the files in Stored. Never build them again: users have such files.
namespace dihedral::tests {

TEST_CASE_METHOD(cGraphicsTest, "A .shader file of version 1 still draws") {
    cShader shader;
    REQUIRE(shader.Load(PathFromUtf8(DIHEDRAL_STORED_SHADERS) / "Version1.shader"));
    const sImage picture = DrawInto(MakeTarget(), [&] {
        MakeEffect(shader).Bind();
        MakeMesh().Draw();
    });
    CheckPicture(picture, Plain({0.25f, 0.5f, 0.75f, 1}));
}

// The camera places it, and it draws the object's colour times `tint` times `map`.
TEST_CASE_METHOD(cGraphicsTest, "A .shader file of version 2 still draws, and merges materials") {
    cShader shader;
    REQUIRE(shader.Load(PathFromUtf8(DIHEDRAL_STORED_SHADERS) / "Version2.shader"));
    const cEffect effect = MakeEffect(shader);
    const cMesh quad = MakeMesh();
    constexpr std::array<std::uint32_t, 2> whiteAndYellow{0xFFFFFFFF, 0xFF00FFFF};
    std::array<cMaterial, 2> materials;
    for (std::size_t i = 0; i < materials.size(); ++i) {
        REQUIRE(materials[i].Initialize(effect));
        REQUIRE(materials[i].SetTexture("map", MakeTexture({.width = 1, .height = 1, .pixels = whiteAndYellow[i]})));
    }
    REQUIRE(materials[1].SetConstant("tint", glm::vec4(0.5f, 1, 1, 1)));

    // Everything shows half the picture further down.
    Graphics::SubmitCamera(glm::translate(glm::mat4(1), {0, -1, 0}), glm::mat4(1));
    materials[0].Bind();
    quad.Draw(Covering({0, 0, 8, 4}));
    materials[1].Bind();
    quad.Draw(Covering({8, 0, 8, 4}), {1, 0.25f, 1, 1});
    CheckPicture(ShowFrame(),
                 Rectangles(black, {{{0, 8, 8, 4}, {0.25f, 0.5f, 0.75f, 1}}, {{8, 8, 8, 4}, {0.5f, 0.25f, 0, 1}}}));
    CHECK(Graphics::Statistics().drawCalls == 1);
}

} // namespace dihedral::tests
