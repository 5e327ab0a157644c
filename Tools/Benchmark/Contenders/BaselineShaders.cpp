#include "Baselines.h"

namespace dihedral::Benchmark {
namespace {

// Both do the arithmetic of Shaders/Scene.glsl. BLOCK(i) is a vector of the material's constants. With INSTANCED, an
// object's `lookup` holds where those start in a buffer, and the layer of its texture in an array.
constexpr const char* glslSource = R"(
#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
#endif
#ifndef CASTER
VARYING vec4 color;
#endif
#ifdef TEXTURED
VARYING vec2 uv;
#endif
#ifdef SHADOWED
VARYING vec3 normal;
VARYING vec3 shadowPlace;
#endif
#if defined(INSTANCED) && defined(TEXTURED)
flat VARYING float layer;
#endif
#if defined(INSTANCED) && defined(SURFACE)
flat VARYING vec4 tint;
#endif

#if defined(BLOCK_VECTORS) && !defined(INSTANCED)
#if defined(SURFACE) && !defined(BONES)
layout(location = 4) uniform vec4 block[BLOCK_VECTORS];
#else
layout(std140, binding = 1) uniform Material { vec4 block[BLOCK_VECTORS]; };
#endif
#define BLOCK(i) block[i]
#endif

#ifdef VERTEX
layout(std140, binding = 0) uniform Pass { mat4 viewProjection; mat4 shadowMatrix; };
#if defined(BLOCK_VECTORS) && defined(INSTANCED)
layout(std430, binding = 0) readonly buffer Blocks { vec4 blocks[]; };
#define BLOCK(i) blocks[lookup.x + (i)]
#endif
layout(location = 0) in vec3 inPosition;
layout(location = 1) in vec4 inColor;
layout(location = 2) in vec2 inUv;
layout(location = 3) in vec3 inNormal;
layout(location = 9) in vec4 inTangent;
#ifdef INSTANCED
layout(location = 4) in vec4 object[4];
layout(location = 8) in ivec2 lookup;
#else
layout(location = 0) uniform vec4 object[4];
#endif

vec3 Turn(vec3 v) { return object[0].xyz * v.x + object[1].xyz * v.y + object[2].xyz * v.z; }

#ifdef BONES
vec3 Follow(float bone) {
    int first = 2 + 4 * int(bone);
    return (mat4(BLOCK(first), BLOCK(first + 1), BLOCK(first + 2), BLOCK(first + 3)) * vec4(inPosition, 1.0)).xyz * fract(bone);
}
#endif

void main() {
#ifdef BONES
    vec3 posed = Follow(inTangent.x) + Follow(inTangent.y) + Follow(inTangent.z) + Follow(inTangent.w);
#else
    vec3 posed = inPosition;
#endif
    vec4 position = vec4(Turn(posed) + object[3].xyz, 1.0);
    gl_Position = viewProjection * position;
#ifndef CASTER
    color = inColor * vec4(object[0].w, object[1].w, object[2].w, object[3].w);
#endif
#ifdef VARIANT
    color.g *= 1.0 - 0.1 * VARIANT;
#endif
#ifdef SURFACE
    vec4 uvPlacement = BLOCK(1);
    uv = inUv * uvPlacement.xy + uvPlacement.zw;
#elif defined(TEXTURED)
    uv = inUv;
#elif defined(BLOCK_VECTORS)
    color *= BLOCK(0) * BLOCK(BLOCK_VECTORS - 1);
#endif
#if defined(INSTANCED) && defined(TEXTURED)
    layer = float(lookup.y);
#endif
#if defined(INSTANCED) && defined(SURFACE)
    tint = BLOCK(0);
#endif
#ifdef SHADOWED
    normal = Turn(inNormal);
    shadowPlace = (shadowMatrix * position).xyz * vec3(0.5, -0.5, 1.0) + vec3(0.5, 0.5, -0.001);
#endif
}
#else
#ifdef INSTANCED
layout(binding = 0) uniform sampler2DArray colorMap;
#define PLACE vec3(uv, layer)
#define TINT tint
#else
layout(binding = 0) uniform sampler2D colorMap;
#define PLACE uv
#define TINT BLOCK(0)
#endif
layout(binding = 1) uniform sampler2DShadow shadowMap;
out vec4 outColor;

void main() {
    outColor = color;
#ifdef TEXTURED
    outColor *= texture(colorMap, PLACE);
#endif
#ifdef SURFACE
    outColor *= TINT;
#endif
#ifdef SHADOWED
    float sunlight = max(dot(normalize(normal), vec3(0.36, 0.48, 0.8)), 0.0);
    outColor.rgb *= 0.2 + sunlight * textureLod(shadowMap, shadowPlace, 0.0);
#endif
}
#endif
)";

constexpr const char* hlslSource = R"(
cbuffer PassConstants : register(b0) { row_major float4x4 viewProjection; row_major float4x4 shadowMatrix; };
#ifdef INSTANCED
Buffer<float4> blocks : register(t2);
Texture2DArray<float4> colorMap : register(t0);
#define BLOCK(i) blocks.Load(input.lookup.x + (i))
#define PLACE float3(input.uv, input.layer)
#define TINT input.tint
#else
#ifdef BLOCK_VECTORS
cbuffer MaterialConstants : register(b1) { float4 block[BLOCK_VECTORS]; };
#endif
Texture2D<float4> colorMap : register(t0);
#define BLOCK(i) block[i]
#define PLACE input.uv
#define TINT BLOCK(0)
#endif
SamplerState colorSampler : register(s0);
Texture2D<float> shadowMap : register(t1);
SamplerComparisonState shadowSampler : register(s1);

struct Vertex {
    float3 position : POSITION;
#ifndef CASTER
    float4 color : COLOR;
#endif
#ifdef TEXTURED
    float2 uv : TEXCOORD;
#endif
#ifdef SHADOWED
    float3 normal : NORMAL;
#endif
#ifdef BONES
    float4 tangent : TANGENT;
#endif
#if defined(INSTANCED) && (defined(TEXTURED) || defined(BLOCK_VECTORS))
    int2 lookup : LOOKUP;
#endif
};

struct Varyings {
#ifndef CASTER
    float4 color : COLOR;
#endif
#ifdef TEXTURED
    float2 uv : TEXCOORD0;
#endif
#ifdef SHADOWED
    float3 normal : TEXCOORD1;
    float3 shadowPlace : TEXCOORD2;
#endif
#if defined(INSTANCED) && defined(TEXTURED)
    nointerpolation float layer : TEXCOORD3;
#endif
#if defined(INSTANCED) && defined(SURFACE)
    nointerpolation float4 tint : TEXCOORD4;
#endif
    float4 position : SV_Position;
};

#define TURN(v) (object0.xyz * v.x + object1.xyz * v.y + object2.xyz * v.z)

#ifdef BONES
float3 Follow(Vertex input, float bone) {
    int first = 2 + 4 * (int)bone;
    float3 v = input.position;
    return (BLOCK(first) * v.x + BLOCK(first + 1) * v.y + BLOCK(first + 2) * v.z + BLOCK(first + 3)).xyz * frac(bone);
}
#endif

#ifdef INSTANCED
Varyings VertexMain(Vertex input, float4 object0 : OBJECT0, float4 object1 : OBJECT1, float4 object2 : OBJECT2,
                    float4 object3 : OBJECT3) {
#else
cbuffer ObjectConstants : register(b2) { float4 object0; float4 object1; float4 object2; float4 object3; };

Varyings VertexMain(Vertex input) {
#endif
    Varyings output;
#ifdef BONES
    float4 bones = input.tangent;
    float3 posed = Follow(input, bones.x) + Follow(input, bones.y) + Follow(input, bones.z) + Follow(input, bones.w);
#else
    float3 posed = input.position;
#endif
    float4 position = float4(TURN(posed) + object3.xyz, 1.0);
    output.position = mul(position, viewProjection);
#ifndef CASTER
    output.color = input.color * float4(object0.w, object1.w, object2.w, object3.w);
#endif
#ifdef VARIANT
    output.color.g *= 1.0 - 0.1 * VARIANT;
#endif
#ifdef SURFACE
    float4 uvPlacement = BLOCK(1);
    output.uv = input.uv * uvPlacement.xy + uvPlacement.zw;
#elif defined(TEXTURED)
    output.uv = input.uv;
#elif defined(BLOCK_VECTORS)
    output.color *= BLOCK(0) * BLOCK(BLOCK_VECTORS - 1);
#endif
#if defined(INSTANCED) && defined(TEXTURED)
    output.layer = input.lookup.y;
#endif
#if defined(INSTANCED) && defined(SURFACE)
    output.tint = BLOCK(0);
#endif
#ifdef SHADOWED
    output.normal = TURN(input.normal);
    output.shadowPlace = mul(position, shadowMatrix).xyz * float3(0.5, -0.5, 1.0) + float3(0.5, 0.5, -0.001);
#endif
    return output;
}

#ifndef CASTER
float4 PixelMain(Varyings input) : SV_Target {
    float4 color = input.color;
#ifdef TEXTURED
    color *= colorMap.Sample(colorSampler, PLACE);
#endif
#ifdef SURFACE
    color *= TINT;
#endif
#ifdef SHADOWED
    float sunlight = max(dot(normalize(input.normal), float3(0.36, 0.48, 0.8)), 0.0);
    color.rgb *= 0.2 + sunlight * shadowMap.SampleCmpLevelZero(shadowSampler, input.shadowPlace.xy, input.shadowPlace.z);
#endif
    return color;
}
#endif
)";

std::string ShadingDefines(const sRecipe& recipe, std::uint32_t material) {
    if (material == casterMaterial)
        return "#define CASTER\n";
    if (recipe.shading == eShading::Plain)
        return Concat("#define VARIANT ", material, '\n');
    return Concat(recipe.HasTextures() ? "#define TEXTURED\n" : "", recipe.HasSurfaces() ? "#define SURFACE\n" : "",
                  recipe.shading == eShading::Shadowed ? "#define SHADOWED\n" : "",
                  recipe.shading == eShading::Skinned ? "#define BONES\n" : "",
                  recipe.HasConstants() ? Concat("#define BLOCK_VECTORS ", recipe.blockVectors, '\n') : "");
}

} // namespace

std::string BaselineShader(eApi api, eBaseline kind, const sRecipe& recipe, std::uint32_t material) {
    return Concat(kind == eBaseline::Tuned ? "#define INSTANCED\n" : "", ShadingDefines(recipe, material),
                  api == eApi::OpenGL ? glslSource : hlslSource);
}

} // namespace dihedral::Benchmark
