#include "Baselines.h"

namespace dihedral::Benchmark {
namespace {

// Both do the arithmetic of Shaders/Scene.glsl.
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

#ifdef VERTEX
layout(std140, binding = 0) uniform Pass { mat4 viewProjection; mat4 shadowMatrix; };
#ifdef BLOCK_VECTORS
layout(std140, binding = 1) uniform Material { vec4 tints[BLOCK_VECTORS]; };
#endif
layout(location = 0) in vec3 inPosition;
layout(location = 1) in vec4 inColor;
layout(location = 2) in vec2 inUv;
layout(location = 3) in vec3 inNormal;
#ifdef INSTANCED
layout(location = 4) in vec4 object[4];
#else
layout(location = 0) uniform vec4 object[4];
#endif

vec3 Turn(vec3 v) { return object[0].xyz * v.x + object[1].xyz * v.y + object[2].xyz * v.z; }

void main() {
    vec4 position = vec4(Turn(inPosition) + object[3].xyz, 1.0);
    gl_Position = viewProjection * position;
#ifndef CASTER
    color = inColor * vec4(object[0].w, object[1].w, object[2].w, object[3].w);
#endif
#ifdef VARIANT
    color.g *= 1.0 - 0.1 * VARIANT;
#endif
#ifdef BLOCK_VECTORS
    color *= tints[0] * tints[BLOCK_VECTORS - 1];
#endif
#ifdef TEXTURED
    uv = inUv;
#endif
#ifdef SHADOWED
    normal = Turn(inNormal);
    shadowPlace = (shadowMatrix * position).xyz * vec3(0.5, -0.5, 1.0) + vec3(0.5, 0.5, -0.001);
#endif
}
#else
layout(binding = 0) uniform sampler2D colorMap;
layout(binding = 1) uniform sampler2DShadow shadowMap;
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
#endif
)";

constexpr const char* hlslSource = R"(
cbuffer PassConstants : register(b0) { row_major float4x4 viewProjection; row_major float4x4 shadowMatrix; };
#ifdef BLOCK_VECTORS
cbuffer MaterialConstants : register(b1) { float4 tints[BLOCK_VECTORS]; };
#endif
Texture2D<float4> colorMap : register(t0);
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
    float4 position : SV_Position;
};

#define TURN(v) (object0.xyz * v.x + object1.xyz * v.y + object2.xyz * v.z)

#ifdef INSTANCED
Varyings VertexMain(Vertex input, float4 object0 : OBJECT0, float4 object1 : OBJECT1, float4 object2 : OBJECT2,
                    float4 object3 : OBJECT3) {
#else
cbuffer ObjectConstants : register(b2) { float4 object0; float4 object1; float4 object2; float4 object3; };

Varyings VertexMain(Vertex input) {
#endif
    Varyings output;
    float4 position = float4(TURN(input.position) + object3.xyz, 1.0);
    output.position = mul(position, viewProjection);
#ifndef CASTER
    output.color = input.color * float4(object0.w, object1.w, object2.w, object3.w);
#endif
#ifdef VARIANT
    output.color.g *= 1.0 - 0.1 * VARIANT;
#endif
#ifdef BLOCK_VECTORS
    output.color *= tints[0] * tints[BLOCK_VECTORS - 1];
#endif
#ifdef TEXTURED
    output.uv = input.uv;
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
    color *= colorMap.Sample(colorSampler, input.uv);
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
    switch (recipe.shading) {
    case eShading::Plain: return Concat("#define VARIANT ", material, '\n');
    case eShading::Textured: return "#define TEXTURED\n";
    case eShading::Shadowed: return "#define TEXTURED\n#define SHADOWED\n";
    default: return Concat("#define BLOCK_VECTORS ", recipe.blockVectors, '\n');
    }
}

} // namespace

std::string BaselineShader(eApi api, eBaseline kind, const sRecipe& recipe, std::uint32_t material) {
    return Concat(kind == eBaseline::Tuned ? "#define INSTANCED\n" : "", ShadingDefines(recipe, material),
                  api == eApi::OpenGL ? glslSource : hlslSource);
}

} // namespace dihedral::Benchmark
