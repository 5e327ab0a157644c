// On NVIDIA's OpenGL driver, streams are drawn from a copy and mesh buffers grow in another way. Mesa can be told to
// give NVIDIA's name as its vendor, which takes those paths on any machine.

#include "Harness.h"

namespace dihedral::tests {

TEST_CASE_METHOD(cOwnDeviceTest, "Streams that are drawn from a copy show each frame's objects", "[.][nvidia-paths]") {
    Start();
    const cEffect effect = MakeEffect(Shaders::Unlit, cRenderState::Overlay());
    const cMesh quad = MakeMesh();
    effect.Bind();
    // Only a flush of 512 objects or more is copied. These are on both sides of that, and go round the ring many times.
    for (int frame = 0; frame < 24; ++frame) {
        CAPTURE(frame);
        const int count = frame % 3 == 0 ? 511 : 1500;
        const sRectangle area{frame % side, 0, 1, side};
        for (int i = 1; i < count; ++i)
            quad.Draw(Covering({0, 0, side, 1}), red);
        quad.Draw(Covering(area), green);
        CheckPicture(ShowFrame(), Rectangles(black, {{{0, 0, side, 1}, red}, {area, green}}));
    }
    // The rings for objects and for constants each have two halves and the copy. Any other driver has no copy.
    CHECK(Graphics::Memory().streams == 2 * 3 * (256 << 10));
}

} // namespace dihedral::tests
