#include <Results.h>
#include <cContest.h>

namespace dihedral::Benchmark {
namespace {

constexpr sRecipe fewCubes{.objects = 20, .meshes = 4, .materials = 2, .cellPixels = 16};

cResult RunContest(eApi api, const sScene& forDihedral, const sScene& forBaseline) {
    cContest contest(api);
    DIHEDRAL_TRY(contest.AddDihedral("dihedral", forDihedral));
    DIHEDRAL_TRY(contest.AddBaseline("tuned", eBaseline::Tuned, forBaseline));
    sReport report;
    return contest.Run({.rounds = 1, .frames = 1, .warmUpSteps = 0}, report);
}

void CheckThatPicturesCount(eApi api) {
    const sScene scene(fewCubes);
    CHECK(RunContest(api, scene, scene));

    sScene oneFewer = scene;
    oneFewer.looks.pop_back();
    oneFewer.placements.pop_back();
    tests::CheckFailure(RunContest(api, oneFewer, scene), eResult::DriverError, {"dihedral against tuned", "differ"});

    sScene outOfView = scene;
    outOfView.view[3].x += 1000;
    tests::CheckFailure(RunContest(api, outOfView, outOfView), eResult::DriverError, {"blank"});

    const sScene crowd({.objects = 20, .materials = 2, .shading = eShading::Skinned, .cellPixels = 16});
    sScene onePose = crowd;
    for (std::size_t i = 0; i < onePose.blocks.size(); ++i) {
        if (const std::size_t vector = i % crowd.recipe.blockVectors; vector >= surfaceVectors)
            onePose.blocks[i] = crowd.blocks[vector];
    }
    tests::CheckFailure(RunContest(api, onePose, crowd), eResult::DriverError, {"differ"});
}

} // namespace

TEST_CASE("A contest on Direct3D fails if an object is missing, all are, or the poses are stale", "[d3d]") {
    CheckThatPicturesCount(eApi::Direct3D11);
}

TEST_CASE("A contest on OpenGL fails if an object is missing, all are, or the poses are stale", "[gl]") {
    CheckThatPicturesCount(eApi::OpenGL);
}

} // namespace dihedral::Benchmark
