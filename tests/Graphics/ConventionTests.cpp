#include "Harness.h"

namespace dihedral::tests {

TEST_CASE_METHOD(cGraphicsTest, "Clip space has x to the right and y up", "[conventions]") {
    const cMesh quad = MakeMesh();
    const auto draw = [&] { quad.Draw(Covering({8, 0, 8, 8}), red); };
    draw();
    CheckPicture(ShowFrame(), Rectangles(black, {{{8, 0, 8, 8}, red}}));
    CheckPicture(DrawInto(MakeTarget(), draw), Rectangles(nothing, {{{8, 0, 8, 8}, red}}));
}

} // namespace dihedral::tests
