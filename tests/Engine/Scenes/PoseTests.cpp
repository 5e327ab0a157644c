#include "Scenes.h"

#include <glm/gtc/quaternion.hpp>

namespace dihedral::tests {
namespace {

// One node, which one track moves from 1 to 3 seconds.
cPose PoseWithTrack(eTrackTarget target, eInterpolation interpolation, std::vector<float> values) {
    return RestPose(
        {.rig{.nodes = {{}}, .clips = {{"Clip", 4, {{0, target, interpolation, {0, 2}}}, {1, 3}, std::move(values)}}}});
}

glm::vec3 TipAt(cPose pose, float seconds, ePlayback playback = ePlayback::Once) {
    REQUIRE(pose.Sample("Clip", seconds, playback));
    return pose.NodeMatrix(0) * glm::vec4(1, 0, 0, 1);
}

} // namespace

TEST_CASE("Tracks are sampled by glTF's formulas", "[poses]") {
    const cPose linear = PoseWithTrack(eTrackTarget::Translation, eInterpolation::Linear, {0, 2, 0, 0, 6, 0});
    CheckPoint(TipAt(linear, 0), {1, 2, 0});
    CheckPoint(TipAt(linear, 1.5f), {1, 3, 0});
    CheckPoint(TipAt(linear, 9.5f), {1, 6, 0});
    CheckPoint(TipAt(linear, 9.5f, ePlayback::Loop), {1, 3, 0});
    CheckPoint(TipAt(linear, -2.5f, ePlayback::Loop), {1, 3, 0});
    const cPose step = PoseWithTrack(eTrackTarget::Scale, eInterpolation::Step, {2, 1, 1, 5, 1, 1});
    CheckPoint(TipAt(step, 2.99f), {2, 0, 0});
    CheckPoint(TipAt(step, 3), {5, 0, 0});
    // At a quarter, Hermite's weights are 27/32, 9/64, 5/32 and -3/64, and slopes count for the two seconds.
    const cPose cubic = PoseWithTrack(eTrackTarget::Translation, eInterpolation::Cubic,
                                      {0, 99, 0, 0, 32, 0, 0, 64, 0, 0, 32, 0, 0, 64, 0, 0, 99, 0});
    CheckPoint(TipAt(cubic, 1.5f), {1, 27 + 18 + 10 - 3, 0});
    // The second key has the far sign, and the turn must still take the short way at an even rate.
    for (const float angle : {0.01f, 0.79f, 0.82f, 3.0f}) {
        const cPose turn = PoseWithTrack(eTrackTarget::Rotation, eInterpolation::Linear,
                                         {0, 0, 0, 1, 0, 0, -std::sin(angle / 2), -std::cos(angle / 2)});
        CHECK(glm::distance(TipAt(turn, 1.5f), {std::cos(angle / 4), std::sin(angle / 4), 0}) < 1e-5f);
    }
}

TEST_CASE("A pose skins, morphs, blends, and takes overrides", "[poses]") {
    const sSceneData scene = ParsedScene(GltfLeg());
    const cPose rest = RestPose(scene);
    const std::uint32_t knee = rest.Rig().FindNode("Knee"), leg = rest.Rig().FindNode("Leg");
    CheckCorners(scene, rest, {{0, 0, 0}, {4, 0, 0}, {0, 3, 0}});
    cPose bent = rest;
    REQUIRE(bent.Sample("Bend", 2, ePlayback::Once));
    // The knee alone would take the third corner to (-1, -2).
    CheckCorners(scene, bent, {{0, 0, 1}, {2, 2, 0}, {-0.5f, 0.5f, 0}});

    cPose pose = rest;
    const float root = std::sqrt(0.5f);
    REQUIRE(pose.Blend(bent, 0.5f));
    CheckCorners(scene, pose, {{0, 0, 0.5f}, {2 + 2 * root, 2 * root, 0}, {1 - 2.5f * root, 1.5f + root / 2, 0}});
    pose = rest;
    REQUIRE(pose.Blend(bent, 1, knee));
    CheckCorners(scene, pose, {{0, 0, 0}, {2, 2, 0}, {-0.5f, 0.5f, 0}});
    REQUIRE(pose.SetLocal(pose.Rig().FindNode("Hip"), {.translation{0, 0, 7}}));
    REQUIRE(pose.SetWeight(leg, 0, -2));
    CheckCorners(scene, pose, {{0, 0, 5}, {2, 2, 7}, {-0.5f, 0.5f, 7}});
    CheckPoint(pose.NodeMatrix(knee) * glm::vec4(1, 0, 0, 1), {2, 1, 7});
    CheckPoint(pose.Local(knee).translation, {2, 0, 0});

    REQUIRE(pose.SetHidden(pose.Rig().FindNode("Hip"), true));
    REQUIRE(pose.Sample(0, 0));
    CHECK(!pose.IsShown(knee));
    CheckCorners(scene, pose, {{0, 0, 0}, {4, 0, 0}, {0, 3, 0}});
    REQUIRE(pose.SetHidden(leg, true));
    CheckCorners(scene, pose, {});
}

TEST_CASE("A pose refuses what its rig lacks", "[poses]") {
    cPose pose = RestPose(ParsedScene(GltfLeg()));
    constexpr eResult invalid = eResult::InvalidArgument;
    CheckFailure(pose.Sample("Walk", 0), invalid, {R"(no clip "Walk")", R"("Bend")"});
    CheckFailure(pose.Sample(1, 0), invalid, {"no clip 1"});
    CheckFailure(pose.Sample(0, std::numeric_limits<float>::infinity()), invalid, {"time"});
    CheckFailure(pose.SetLocal(pose.Rig().FindNode("Elbow"), {}), invalid, {"name that was not found"});
    CheckFailure(pose.SetWeight(0, 0, 1), invalid, {"morph target 0"});
    CheckFailure(pose.Blend({}, 0.5f), invalid, {"different rigs"});
    CheckFailure(cPose().Sample(0, 0), invalid, {"no clip 0"});
    CheckFailure(cRig().Initialize({.nodes = {{.parent = 1}, {}}}), invalid, {"node 0", "parent"});
    CheckFailure(cRig().Initialize({.nodes = {{}}, .clips = {{"Run", 1, {{.keys{0, 1}}}, {0}, {1, 2}}}}), invalid,
                 {"Run", "keys"});
}

} // namespace dihedral::tests
