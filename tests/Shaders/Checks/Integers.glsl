#include "Check.glsl"
#pragma stage vertex
#pragma stage fragment
const int least = -2147483647 - 1;

int Negated(int number) { return -number; }
void Recast(int number, out uint bits) { bits = uint(number); }

void CheckComparisons() {
    int two = I(2), three = I(3), minusNine = I(-9);
    CHECK(-two > -three && -two >= -three && !(-two < -three) && !(Negated(two) <= three * -1));
    ivec3 left = -ivec3(two, three, three), right = -ivec3(three, three, two);
    CHECK(lessThan(left, right) == bvec3(false, false, true) && lessThanEqual(left, right) == bvec3(false, true, true));
    CHECK(greaterThan(left, right) == bvec3(true, false, false) && greaterThanEqual(left, right) == bvec3(true, true, false));
    CHECK(minusNine < 0 && uint(minusNine) > 5u);
    CHECK(three > 2 && uint(three) < 0x80000000u);
    // Neither of these comes from a cast.
    int first = material.plainZero ^ -2, second = material.plainZero ^ -3;
    CHECK(Negated(first) < Negated(second));
    uint bits;
    Recast(first, bits);
    CHECK(first < 5 && bits > 10u);
    uint large = ~material.zero;
    int signs = 0;
    if (large > 5u) {
        for (int n = 0; n < two; ++n) signs += sign(int(large));
    }
    CHECK(signs == -2);
}

void RunChecks() {
    CheckComparisons();
    CHECK(I(-28) % 3 == -1 && I(-28) / 3 == -9 && I(28) % I(-3) == 1 && I(-28) % I(-3) == -1);
    CHECK(ivec2(I(-7), I(7)) % 4 == ivec2(-3, 3) && ivec2(I(-7), I(7)) / ivec2(I(2), I(-2)) == ivec2(-3));
    CHECK(I(5) / I(0) == 5 && I(5) % I(0) == 0 && U(5u) / U(0u) == 5u && U(5u) % U(0u) == 0u);
    CHECK(I(least) / I(-1) == least && I(least) % I(-1) == 0 && I(least) / I(2) == -1073741824);
    CHECK(U(0xFFFFFFFFu) / U(0xFFFFFFFFu) == 1u && U(0xFFFFFFFEu) % 0xFFFFFFFFu == 0xFFFFFFFEu);
    CHECK(I(1) << I(33) == 2 && I(-8) >> I(34) == -2 && U(0x80000000u) >> I(-1) == 1u && I(-1) >> U(4u) == -1);
    CHECK(I(2147483647) + I(1) == least && I(65536) * I(65536) == 0 && -I(least) == least);
    CHECK(abs(I(-3)) == 3 && sign(I(-3)) == -1 && sign(I(0)) == 0 && sign(I(least)) == -1);
    CHECK(min(I(-3), I(2)) == -3 && max(U(0x80000000u), U(2u)) == 0x80000000u && clamp(I(-9), I(-2), I(4)) == -2);
    CHECK(int(F(-2.7)) == -2 && int(F(3e9)) == 2147483647 && int(F(-3e9)) == least && int(Infinity()) == 2147483647);
    CHECK(uint(F(-2.7)) == 0u && uint(F(3e9)) == 3000000000u && uint(F(5e9)) == 0xFFFFFFFFu);
    CHECK(float(U(0xFFFFFF00u)) == 4294967040.0 && float(I(least)) == -2147483648.0);

    uvec2 high, low;
    CHECK(uaddCarry(uvec2(U(0xFFFFFFFFu), 1u), uvec2(2u), high) == uvec2(1u, 3u) && high == uvec2(1u, 0u));
    CHECK(usubBorrow(uvec2(U(1u), 2u), uvec2(2u), high) == uvec2(0xFFFFFFFFu, 0u) && high == uvec2(1u, 0u));
    umulExtended(uvec2(U(0xFFFFFFFFu), 0x12345678u), uvec2(0xFFFFFFFFu, 0x9ABCDEF0u), high, low);
    CHECK(high == uvec2(0xFFFFFFFEu, 0x0B00EA4Eu) && low == uvec2(1u, 0x242D2080u));
    ivec3 signedHigh, signedLow;
    imulExtended(ivec3(I(-2), least, 7), ivec3(3, least, -1), signedHigh, signedLow);
    CHECK(signedHigh == ivec3(-1, 0x40000000, -1) && signedLow == ivec3(-6, 0, -7));
    // glslang leaves these constants for the drivers' compilers to fold.
    imulExtended(2, -2147483647, signedHigh.x, signedLow.x);
    CHECK(signedHigh.x == -1 && signedLow.x == 2);
    umulExtended(0xFFFFFFFFu, 0xFFFFFFFDu, high.x, low.x);
    CHECK(high.x == 0xFFFFFFFCu && low.x == 3u && usubBorrow(65536u, 0xFFFFFFFFu, high.y) == 65537u);
    int stored;
    CHECK((stored = 2147483647) + 2 == least + 1 && (stored = least) - 2 == 2147483646);
    CHECK(max(stored = 65537, 1) * 65536 == 65536 && (stored = 5) << 30 == 0x40000000);

    CHECK(bitfieldExtract(U(0xABCDu), I(4), I(8)) == 0xBCu && bitfieldExtract(I(0xABCD), I(4), I(8)) == -68);
    CHECK(bitfieldExtract(I(-5), I(0), I(32)) == -5 && bitfieldExtract(I(-5), I(32), I(0)) == 0);
    CHECK(bitfieldInsert(uvec2(U(0xFFFFu)), uvec2(0x12u, 0u), I(4), I(8)) == uvec2(0xF12Fu, 0xF00Fu));
    CHECK(bitfieldInsert(I(7), I(-2), I(0), I(32)) == -2 && bitfieldInsert(I(7), I(-2), I(3), I(0)) == 7);
}
