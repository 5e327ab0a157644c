// Dihedral's shader for every scene. Contenders/BaselineShaders.cpp does the same arithmetic.
#include <Dihedral/Standard.glsl>
#pragma bounded

#ifdef BLOCK_VECTORS
uniform Material {
    vec4 tints[BLOCK_VECTORS];
} material;
#endif
#ifdef TEXTURED
uniform sampler2D colorMap;
#endif
#ifdef SHADOWED
uniform Sun {
    mat4 shadowMatrix;
} sun;
uniform sampler2DShadow shadowMap;
#endif

#pragma stage vertex
in vec3 inPosition;
in vec4 inColor;
out vec4 color;
#ifdef TEXTURED
in vec2 inUv;
out vec2 uv;
#endif
#ifdef SHADOWED
in vec3 inNormal;
out vec3 normal;
out vec3 shadowPlace;
#endif

void main() {
    vec4 position = vec4(ObjectPosition(inPosition), 1.0);
    gl_Position = viewProjection * position;
    color = inColor * ObjectColor();
#ifdef VARIANT
    color.g *= 1.0 - 0.1 * VARIANT;
#endif
#ifdef BLOCK_VECTORS
    color *= material.tints[0] * material.tints[BLOCK_VECTORS - 1];
#endif
#ifdef TEXTURED
    uv = inUv;
#endif
#ifdef SHADOWED
    normal = ObjectDirection(inNormal);
    shadowPlace = (sun.shadowMatrix * position).xyz * vec3(0.5, -0.5, 1.0) + vec3(0.5, 0.5, -0.001);
#endif
}

#pragma stage fragment
in vec4 color;
#ifdef TEXTURED
in vec2 uv;
#endif
#ifdef SHADOWED
in vec3 normal;
in vec3 shadowPlace;
#endif
out vec4 outColor;

void main() {
    outColor = color;
#ifdef TEXTURED
    outColor *= texture(colorMap, uv);
#endif
#ifdef SHADOWED
    float sunlight = max(dot(normalize(normal), vec3(0.36, 0.48, 0.8)), 0.0);
    outColor.rgb *= 0.2 + sunlight * textureLod(shadowMap, shadowPlace, 0.0);
#endif
}
