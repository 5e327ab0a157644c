// Both textures are 4 x 4, and texel (x, y) holds (x + 4 * y) / 16. `map` has mips.
#include "Check.glsl"
#pragma stage vertex
#pragma stage fragment
uniform sampler2D map;
uniform sampler2DShadow depths;

void RunChecks() {
    const ivec2 offsets[4] = ivec2[](ivec2(0, 0), ivec2(1, 0), ivec2(-1, 1), ivec2(1, -1));
    vec2 middle = vec2(F(0.5));
    CHECK(textureGather(map, middle) * 16.0 == vec4(9.0, 10.0, 6.0, 5.0));
    CHECK(textureGatherOffset(map, middle, ivec2(I(1), I(-1))) * 16.0 == vec4(6.0, 7.0, 3.0, 2.0));
    CHECK(textureGatherOffsets(map, middle, offsets) * 16.0 == vec4(5.0, 6.0, 8.0, 2.0));
    CHECK(textureGather(depths, middle, F(5.5 / 16.0)) == vec4(1.0, 1.0, 1.0, 0.0));
    CHECK(textureGatherOffset(depths, middle, F(5.5 / 16.0), ivec2(1, -1)) == vec4(1.0, 1.0, 0.0, 0.0));
    CHECK(textureGatherOffsets(depths, middle, F(5.5 / 16.0), offsets) == vec4(0.0, 1.0, 1.0, 0.0));

    vec2 sixth = vec2(F(0.625), 0.375);
    CHECK(textureProj(map, vec3(sixth * -2.0, -2.0)).r * 16.0 == 6.0);
    CHECK(textureProjLod(map, vec4(sixth * 4.0, 9.0, 4.0), 0.0).r * 16.0 == 6.0);
    CHECK(textureProj(depths, vec4(sixth, 5.5 / 16.0, 1.0) * 4.0) == 1.0);
    CHECK(textureProjLod(depths, vec4(sixth, 6.5 / 16.0, 1.0) * 0.25, 0.0) == 0.0);
    CHECK(textureGrad(depths, vec3(sixth, 5.5 / 16.0), vec2(0.0), vec2(0.0)) == 1.0);
    CHECK(textureLodOffset(depths, vec3(sixth, 6.5 / 16.0), 0.0, ivec2(1, 0)) == 1.0);

    // A pixel covers 16 texels, which asks for level 4 of a texture whose last is 2.
    vec2 levels = textureQueryLod(map, gl_FragCoord.xy * 4.0);
    CHECK_NEAR(levels.x, 2.0, 0.01);
    CHECK_NEAR(levels.y, 4.0, 0.01);
}
