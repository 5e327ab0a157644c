#include "Harness.h"

namespace dihedral::tests {

TEST_CASE_METHOD(cGraphicsTest, "Without RenderDoc, a capture says so") {
    CheckFailure(Graphics::CaptureNextFrame("frame.rdc"), eResult::Unsupported,
                 {"frame.rdc", "RenderDoc is not in this process"});
}

TEST_CASE_METHOD(cGraphicsTest, "A misuse names its check, the resource and the values") {
    MakeEffect().Bind();
    MakeMesh(sMeshDescriptor{.name = "Barn"}).Draw({.submesh = 3});
    CheckFailure(Graphics::RenderFrame(), eResult::InvalidArgument, {"mesh 'Barn'", "no submesh 3", "[Submesh]"});
}

TEST_CASE_METHOD(cGraphicsTest, "Without batching each draw is a call, and even ties in depth fall the same way") {
    const std::array effects{MakeEffect(), MakeEffect()};
    const cMesh box = MakeMesh(GeometryFactory::GenerateBox({0, 0, 0}, {2, 2, 0.5f}));
    const auto frame = [&] {
        for (int i = 0; i < 12; ++i) {
            effects[i % 2].Bind();
            box.Draw(Covering({i, 0, 4, side}, 0.5f), i % 2 == 0 ? red : green);
        }
        return ShowFrame();
    };
    const sImage batched = frame();
    CHECK(Graphics::Statistics().drawCalls == 2);
    CHECK(Graphics::Statistics().breaks.effect == 1);
    Graphics::SetBatching(false);
    CheckSamePicture(frame(), batched);
    CHECK(Graphics::Statistics().drawCalls == 12);
}

TEST_CASE_METHOD(cOwnDeviceTest, "Cleaning up lists the game's resources that are left, by name") {
    Start();
    const cTexture kept = MakeTexture({.name = "Forgotten bricks", .width = 1, .height = 1});
    static_cast<void>(MakeBuffer({.name = "Tidied away", .size = 4}));
    Graphics::CleanUp();
    log.Expect({"texture 'Forgotten bricks'", "outlives"});
    CHECK(log.TakeAll().empty());
}

} // namespace dihedral::tests
