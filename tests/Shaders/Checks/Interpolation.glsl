// The target is 16 pixels wide and high.
#include "Check.glsl"
#pragma stage vertex
#pragma stage fragment
void RunChecks() {
    CHECK_NEAR(distance(interpolateAtCentroid(uv) * 16.0, gl_FragCoord.xy), 0.0, 1e-3);
    CHECK_NEAR(interpolateAtSample(uv.y, I(0)) * 16.0, gl_FragCoord.y, 1e-3);
    vec2 moved = interpolateAtOffset(uv, vec2(F(0.25), F(-0.125))) * 16.0 - gl_FragCoord.xy;
    CHECK_NEAR(moved.x, 0.25, 1e-3);
    CHECK_NEAR(moved.y, -0.125, 1e-3);
}
