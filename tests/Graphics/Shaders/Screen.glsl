// Full-screen shaders, which have no vertex stage of their own. A define picks one.
#pragma stage fragment
in vec2 uv;
layout(location = 0) out vec4 outColor;

#if defined(SAMPLES)
uniform sampler2DMS source;
vec4 Shade() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    return (texelFetch(source, pixel, 0) + texelFetch(source, pixel, 1) + texelFetch(source, pixel, 2) +
            texelFetch(source, pixel, 3)) / 4.0;
}
#elif defined(CUBES)
uniform samplerCubeArray source;
vec4 Shade() {
    return textureLod(source, vec4(uv.x < 0.5 ? 1.0 : -1.0, 0.0, 0.0, floor(uv.y * 2.0)), 0.0);
}
#elif defined(TWOCOLORS)
layout(location = 1) out vec4 outSecond;
vec4 Shade() {
    outSecond = vec4(0.25);
    return vec4(0.25);
}
#elif defined(TWOSOURCES)
layout(location = 0, index = 1) out vec4 outSecond;
vec4 Shade() {
    outSecond = vec4(1.0, 0.5, 0.0, 0.25);
    return vec4(0.0, 0.25, 0.5, 0.0);
}
#elif defined(WRITES)
layout(std430) buffer Words {
    uint words[];
};
layout(rgba8) writeonly uniform image2D picture;
vec4 Shade() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    words[pixel.y * 16 + pixel.x] += uint(6 - 5 * pixel.x);
    imageStore(picture, pixel.yx, vec4(uv, 0.0, 1.0));
    return vec4(1.0);
}
#else
uniform sampler2D source;
vec4 Shade() {
    return texture(source, uv);
}
#endif

void main() {
    outColor = Shade();
}
