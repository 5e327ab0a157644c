// Dihedral's shader for every scene. Contenders/BaselineShaders.cpp does the same arithmetic.
#include <Dihedral/Standard.glsl>
#ifndef BONES
#pragma bounded
#endif

#ifdef BLOCK_VECTORS
uniform Material {
    vec4 tints[BLOCK_VECTORS];
} material;
#endif
#ifdef SURFACE
uniform Material {
    vec4 tint;
    vec4 uvPlacement;
#ifdef BONES
    mat4 bones[BONES];
#endif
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
#ifdef BONES
in vec4 inTangent; // four bones, each as its index plus its weight

vec3 Follow(float bone) {
    return (material.bones[int(bone)] * vec4(inPosition, 1.0)).xyz * fract(bone);
}
#endif

void main() {
#ifdef BONES
    vec3 posed = Follow(inTangent.x) + Follow(inTangent.y) + Follow(inTangent.z) + Follow(inTangent.w);
#else
    vec3 posed = inPosition;
#endif
    vec4 position = vec4(ObjectPosition(posed), 1.0);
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
#ifdef SURFACE
    uv = uv * material.uvPlacement.xy + material.uvPlacement.zw;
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
#ifdef SURFACE
    outColor *= material.tint;
#endif
#ifdef SHADOWED
    float sunlight = max(dot(normalize(normal), vec3(0.36, 0.48, 0.8)), 0.0);
    outColor.rgb *= 0.2 + sunlight * textureLod(shadowMap, shadowPlace, 0.0);
#endif
}
