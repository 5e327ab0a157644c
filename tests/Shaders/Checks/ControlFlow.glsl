#include "Check.glsl"
#pragma stage vertex
#pragma stage fragment
uniform sampler2D heightMap;
#pragma default heightMap white

float Height(vec2 place) { return texture(heightMap, place).r * gl_FragCoord.x; }

int Kept(int kind) {
    switch (kind) {
    case 0: return 5;
    case 1: discard;
    default:
        if (kind > 9) discard; else return 6;
    }
}

int ReturnFromInnerLoop(int count) {
    for (int outer = 0; outer < count; ++outer) {
        int inner = 0;
        do {
            if (count <= count) return 7;
        } while (++inner < 3 && uv.x > 0.5);
    }
    return 8;
}

void CheckDerivativesInLoops() {
    float depth = 0.0;
    while (depth < texture(heightMap, uv + depth).r * gl_FragCoord.x)
        depth += 1.0;
    CHECK(depth == ceil(gl_FragCoord.x));
    int steps = 0;
    for (; steps < 1000 * I(1); ++steps) {
        if (float(steps) > Height(uv * float(steps)) + min(fwidth(uv.x + float(steps)), 0.25))
            break;
    }
    CHECK(float(steps) == ceil(gl_FragCoord.x));
}

void CheckContinueInSwitch() {
    int sum = 0;
    for (int n = 0; n < I(6); ++n) {
        switch (n % 3) {
        case 0: sum += 1; break;
        case 1: continue;
        default:
            switch (n) {
            case 2:
                for (int m = 0; m < I(2); ++m) {
                    if (m == 0) continue;
                    sum += 1000;
                }
                continue;
            }
            sum += 10;
        }
        sum += 100;
    }
    CHECK_NEAR(sum, 2 * 101 + 1000 + 110, 0.0);
}

void CheckContinueInInnerSwitch() {
    int sum = 0;
    for (int n = 0; n < I(4); ++n) {
        switch (n & 1) {
        case 0:
            switch (n) {
            case 0: continue;
            default: sum += 1;
            }
            sum += 10;
        default: sum += 100;
        }
        sum += 1000;
    }
    CHECK_NEAR(sum, 1111 + 2 * 1100, 0.0);
}

void CheckContinueInLoneDefault() {
    int sum = 0;
    for (int n = 0; n < I(3); ++n) {
        switch (n) {
        default:
            if (n == 1) continue;
            sum += 1;
        }
        sum += 10;
    }
    CHECK_NEAR(sum, 22, 0.0);
}

void CheckManyContinues() {
    int rounds = 0, count = 0, sum = 0;
    while (++rounds < 4 && uv == uv) {
        switch (count++ % 3) {
        case -1: sum += 1000; break;
        case 0:
            if (uv.x > 0.5) continue;
            continue;
        default: sum %= I(7);
        case 1:
            if (I(0) == 1) continue;
            break;
        case 2: sum += 2;
        }
    }
    CHECK(count == 3 && sum == 2);
}

void RunChecks() {
    CheckDerivativesInLoops();
    CheckContinueInSwitch();
    CheckContinueInInnerSwitch();
    CheckContinueInLoneDefault();
    CheckManyContinues();
    int known = -1;
    switch (known) {
    case -1: break;
    default: CHECK(false);
    }
    CHECK(ReturnFromInnerLoop(I(2)) == 7 && ReturnFromInnerLoop(I(0)) == 8);
    CHECK(Kept(I(0)) == 5 && Kept(I(2)) == 6);
    if (material.zero != 0u) {
        for (float x = uv.x;; x += 1.0) {
            if (x > 9.0) discard;
        }
    }
}
