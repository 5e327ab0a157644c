#include "Results.h"

#include <Dihedral/Engine/Shaders/sShaderPackage.h>
#include <Game/Effects/Loud.h>
#include <Shaders/Layouts.h>
#include <Shaders/Particles.h>
#include <Standard/Glass.h>
#include <Standard/Lit.h>

#include <algorithm>

namespace dihedral::tests {

namespace {

template <typename Block>
void CheckMirror(const cShader& shader) {
    sShaderPackage package;
    REQUIRE(DecodeShaderPackage(shader.Bytes(), package));
    const auto block = std::find_if(package.blocks.begin(), package.blocks.end(),
                                    [](const sShaderBlock& each) { return each.name == Block::block.name; });
    REQUIRE(block != package.blocks.end());
    CHECK(block->layout == Block::block.layout);
    CHECK(block->scope == Block::block.scope);
    REQUIRE(block->size == sizeof(Block));
    std::vector<std::byte> expected = block->defaults;
    expected.resize(sizeof(Block));
    const Block initial;
    const std::span bytes = std::as_bytes(std::span(&initial, 1));
    CHECK(std::equal(bytes.begin(), bytes.end(), expected.begin()));
}

} // namespace

TEST_CASE("A generated struct starts with its block's defaults") {
    CheckMirror<Shaders::LayoutsMaterial>(Shaders::Layouts);
    CheckMirror<Shaders::LayoutsObject>(Shaders::Layouts);
    CheckMirror<Shaders::LayoutsWeather>(Shaders::Layouts);
    CheckMirror<standard::LitMaterial>(standard::Lit);
    CheckMirror<standard::LitLighting>(standard::Glass);
    CheckMirror<game::effects::LoudMaterial>(game::effects::Loud);
    CHECK(game::effects::LoudMaterial{}.gain == 11);
}

TEST_CASE("Generated structs follow std140 in blocks and std430 in buffers") {
    using Material = Shaders::LayoutsMaterial;
    STATIC_CHECK(ConstantBlock<Material, eBlockScope::Material>);
    STATIC_CHECK(std::is_trivially_copyable_v<Material>);
    STATIC_CHECK(offsetof(Material, strength) == 12);
    STATIC_CHECK(offsetof(Material, weights) == 64);
    STATIC_CHECK(offsetof(Material, inner) == 176);
    STATIC_CHECK(offsetof(Material, new_) == 288);
    STATIC_CHECK(sizeof(Material) == 304);
    STATIC_CHECK(offsetof(Shaders::ParticlesParticle, trail) == 24);
    STATIC_CHECK(offsetof(Shaders::ParticlesParticle, basis) == 48);
    STATIC_CHECK(sizeof(Shaders::ParticlesParticle) == 96);

    const Material material{.strength = 2, .weights = {1, 2, 3}, .mask = {4, 5}};
    CHECK(material.direction == glm::vec3(1, -2, 0.5));
    CHECK(material.basis[1] == glm::vec4(4, 5, 6, 0));
    CHECK(material.weights[2] == 3);
    CHECK(material.inner[1].angle == 4);
    CHECK(material.inner[1].turn[1].y == 8);
    CHECK(material.isOn == 1);
    CHECK(material.count == INT32_MIN);
}

} // namespace dihedral::tests
