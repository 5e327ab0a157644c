// Reads `source` at origin + x * alongX + y * alongY for the pixel (x, y), with w as the mip. A define picks its kind.
uniform Material {
    vec4 origin;
    vec4 alongX;
    vec4 alongY;
} material;

#if defined(ARRAY)
uniform sampler2DArray source;
#elif defined(CUBE)
uniform samplerCube source;
#elif defined(VOLUME)
uniform sampler3D source;
#elif defined(SHADOW)
uniform sampler2DShadow source;
#elif defined(UINT)
uniform usampler2D source;
#elif defined(INT)
uniform isampler2D source;
#else
uniform sampler2D source;
#endif

#pragma stage vertex
in vec3 inPosition;

void main() {
    gl_Position = vec4(inPosition, 1.0);
}

#pragma stage fragment
#if defined(UINT)
out uvec4 outColor;
#elif defined(INT)
out ivec4 outColor;
#else
out vec4 outColor;
#endif

void main() {
    vec2 pixel = floor(gl_FragCoord.xy);
    vec4 place = material.origin + pixel.x * material.alongX + pixel.y * material.alongY;
#if defined(UINT) || defined(INT)
    outColor = texelFetch(source, ivec2(place.xy * vec2(textureSize(source, 0))), 0);
#elif defined(SHADOW)
    outColor = vec4(textureLod(source, place.xyz, 0.0));
#elif defined(FLAT)
    outColor = textureLod(source, place.xy, place.w);
#else
    outColor = textureLod(source, place.xyz, place.w);
#endif
}
