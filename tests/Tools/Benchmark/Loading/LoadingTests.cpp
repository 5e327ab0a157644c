#include "Loading.h"
#include "Results.h"
#include "SceneLoading.h"
#include "cGltfBuilder.h"
#include "cScratchFolder.h"

namespace dihedral::tests {

using namespace Benchmark;

TEST_CASE("Loading is timed only where both readers give the same mesh") {
    const cScratchFolder folder;
    const std::string square = "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\nvt 1 0\nvn 0 0 2\nf 1/1/1 2/1/1 3/1/1 4/1/1\n";
    sLoadTimes times;
    REQUIRE(TimeLoading(folder.Write("same.obj", square), times));
    CHECK(times.dihedral > 0);
    CHECK(times.tinyobjloader > 0);

    // tinyobjloader does not continue a comment, so it reads one more position.
    CheckFailure(TimeLoading(folder.Write("different.obj", "# \\\nv 9 9 9\n" + square), times), eResult::InvalidFile,
                 {"different positions"});
    CheckFailure(TimeLoading(folder.Path("absent.obj"), times), eResult::FileNotFound, {"absent.obj"});
}

TEST_CASE("A scene is timed as it loads and as it is posed") {
    const cScratchFolder folder;
    std::vector<sTiming> timings;
    REQUIRE(TimeSceneLoading(folder.Write("leg.glb", GltfLeg()), {}, timings));
    CHECK(std::string_view(timings.front().name) == "dihedral");
    CHECK(std::string_view(timings.back().name) == "joint");
    CHECK(timings.back().seconds > 0);
    CheckFailure(TimeSceneLoading(folder.Write("cut.glb", "glTF"), {}, timings), eResult::InvalidFile, {"cut.glb"});
}

} // namespace dihedral::tests
