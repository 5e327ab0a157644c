#include "Check.glsl"
#pragma stage vertex
#pragma stage fragment
void RunChecks() {
    CHECK(bitCount(I(-1)) == 32 && bitCount(U(6u)) - 5 < 0 && float(-bitCount(I(7))) == -3.0);
    CHECK(findLSB(I(0)) < 0 && findLSB(U(0u)) == -1 && float(findLSB(I(0))) == -1.0 && findLSB(I(-8)) == 3);
    CHECK(findMSB(ivec4(I(0), -1, -8, 8)) == ivec4(-1, -1, 2, 3) && findMSB(I(0)) < 0);
    CHECK(findMSB(uvec2(U(0u), 0x80000000u)) == ivec2(-1, 31));
    CHECK(bitfieldReverse(I(1)) < 0 && bitfieldReverse(I(3)) >> 30 == -1 && bitfieldReverse(U(6u)) == 0x60000000u);
}
