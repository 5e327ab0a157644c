#include <Contenders/sSortedScene.h>
#include <Results.h>

namespace dihedral::Benchmark {

TEST_CASE("Half of a scene's grid lies outside a view of half its area") {
    const sScene scene({.objects = 10'000, .views = 2});
    CHECK(scene.VisiblePart().looks.size() > 4800);
    CHECK(scene.VisiblePart().looks.size() < 5200);
}

TEST_CASE("Scaling multiplies objects, meshes and materials, but no programs and nothing that is alone") {
    const sRecipe level = sRecipe{.objects = 9, .meshes = 4, .materials = 2, .shading = eShading::Surface}.Scaled(10);
    CHECK(glm::uvec4(level.objects, level.meshes, level.materials, level.textureSide) == glm::uvec4(90, 40, 20, 16));
    const sRecipe plain = sRecipe{.objects = 9, .meshes = 1, .materials = 8}.Scaled(10);
    CHECK(glm::uvec3(plain.objects, plain.meshes, plain.materials) == glm::uvec3(90, 1, 8));
    CHECK(sRecipe{.objects = 1, .textureSide = 16}.Scaled(9).textureSide == 48);
}

TEST_CASE("The tuned baseline binds each texture array once, and the direct one each material") {
    const sScene scene({.objects = pageLayers + 1, .materials = onePerObject, .shading = eShading::Surface});
    CHECK(sSortedScene(scene, eBaseline::Tuned).groups.size() == 2);
    CHECK(sSortedScene(scene, eBaseline::Direct).mainPass.runs.size() == pageLayers + 1);
}

TEST_CASE("Blended objects keep their order, and the tuned baseline still instances them") {
    const sScene scene({.objects = 100, .materials = 5, .shading = eShading::Surface, .isBlended = true});
    const sSortedScene tuned(scene, eBaseline::Tuned);
    CHECK(tuned.groups.size() == 1);
    for (std::size_t i = 0; i < scene.looks.size(); ++i)
        CHECK(tuned.lookups[i].layer == scene.looks[i].material);
}

} // namespace dihedral::Benchmark
