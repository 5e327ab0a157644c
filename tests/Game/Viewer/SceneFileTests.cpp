#include "Pictures.h"
#include "cGltfBuilder.h"
#include "cViewerTest.h"

namespace dihedral::tests {

TEST_CASE_METHOD(cViewerTest, "A glTF file shows in its clip's pose, under the chosen environment") {
    // Its default material is a white metal, which takes the colour of the surroundings.
    REQUIRE(WritePng(folder.Path("green.png"), {{1, 1}, {std::byte{0}, std::byte{255}, std::byte{0}, std::byte{255}}}));
    sViewerOptions viewer{.files = {folder.Write("leg.glb", GltfLeg())},
                          .settings{.isOrthographic = true,
                                    .showsFloor = false,
                                    .lightStrength = 0,
                                    .environment = folder.Path("green.png"),
                                    .showsEnvironment = false},
                          .angles = frontAngles,
                          .zoom = 0.7f};
    const sPatch rest = FindPatch(Show(viewer), {0, 1, 0});
    viewer.clip = "Bend";
    viewer.clipTime = 2.0f;
    const sPatch bent = FindPatch(Show(viewer), {0, 1, 0});
    // From the front, the triangle's area goes from 6 to 1.
    CHECK(rest.count > 500);
    CHECK(std::abs(rest.count - 6 * bent.count) < rest.count / 3);
}

} // namespace dihedral::tests
