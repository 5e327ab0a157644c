// An opaque or cut-out surface under the frame's lights.
#include <Dihedral/Lighting.glsl>
#include "NormalMap.glsl"
#pragma bounded

uniform Material {
    vec4 baseColor;
    vec3 specular;
    float shininess; // the Blinn-Phong exponent
    vec3 emissive;
    float alphaCutoff; // pixels with less alpha are not drawn
    vec2 uvScale;
    vec2 uvOffset;
    float normalStrength;
    float baseColorMapAlpha; // how much that map's alpha counts, from 0 to 1
    // Each map's own scale (xy) and offset (zw), applied after uvScale and uvOffset.
    vec4 baseColorPlacement;
    vec4 normalPlacement;
    vec4 specularPlacement;
    vec4 emissivePlacement;
    vec4 opacityPlacement;
} material;
#pragma default baseColor 1 1 1 1
#pragma default specular 0.2 0.2 0.2
#pragma default shininess 48
#pragma default uvScale 1 1
#pragma default normalStrength 1
#pragma default baseColorMapAlpha 1
#pragma default baseColorPlacement 1 1 0 0
#pragma default normalPlacement 1 1 0 0
#pragma default specularPlacement 1 1 0 0
#pragma default emissivePlacement 1 1 0 0
#pragma default opacityPlacement 1 1 0 0

uniform sampler2D baseColorMap;
#pragma default baseColorMap white
uniform sampler2D normalMap;
#pragma default normalMap normal
#ifdef DETAILED
uniform sampler2D specularMap;
#pragma default specularMap white
uniform sampler2D emissiveMap;
#pragma default emissiveMap white
uniform sampler2D opacityMap;
#pragma default opacityMap white
#endif

#pragma stage vertex
in vec3 inPosition;
in vec3 inNormal;
in vec4 inColor;
in vec2 inUv;
in vec4 inTangent;
// The texture coordinates ride in the two w components, since a software rasteriser pays for each vector.
out vec4 positionAndU;
out vec4 normalAndV;
out vec4 tangent;
out vec4 color;

void main() {
    vec3 position = ObjectPosition(inPosition);
    vec2 uv = inUv * material.uvScale + material.uvOffset;
    positionAndU = vec4(position, uv.x);
    normalAndV = vec4(ObjectNormal(inNormal), uv.y);
    tangent = vec4(ObjectDirection(inTangent.xyz), inTangent.w * ObjectHandedness());
    color = inColor * ObjectColor() * material.baseColor;
    gl_Position = viewProjection * vec4(position, 1.0);
}

#pragma stage fragment
in vec4 positionAndU;
in vec4 normalAndV;
in vec4 tangent;
in vec4 color;
out vec4 outColor;

vec2 Placed(vec2 uv, vec4 placement) {
    return uv * placement.xy + placement.zw;
}

vec3 SurfaceNormal(vec2 uv) {
    vec2 slope = SlopeOf(texture(normalMap, Placed(uv, material.normalPlacement)));
    // A negative scale mirrors the map, and its slopes with it.
    slope = mix(slope, -slope, lessThan(material.uvScale * material.normalPlacement.xy, vec2(0.0)));
    vec3 normal = BendNormal(SafeNormalize(normalAndV.xyz), tangent, slope, material.normalStrength);
    return gl_FrontFacing ? normal : -normal;
}

void main() {
    vec2 uv = vec2(positionAndU.w, normalAndV.w);
    vec4 texel = texture(baseColorMap, Placed(uv, material.baseColorPlacement));
    vec4 base = color * vec4(texel.rgb, texel.a * material.baseColorMapAlpha + (1.0 - material.baseColorMapAlpha));
    vec3 normal = SurfaceNormal(uv);
    vec3 specular = material.specular;
    vec3 emissive = material.emissive;
#ifdef DETAILED
    specular *= texture(specularMap, Placed(uv, material.specularPlacement)).rgb;
    emissive *= texture(emissiveMap, Placed(uv, material.emissivePlacement)).rgb;
    base.a *= texture(opacityMap, Placed(uv, material.opacityPlacement)).a;
#endif
    if (base.a < material.alphaCutoff)
        discard;
    Illumination light = Illuminate(positionAndU.xyz, normal, material.shininess);
    outColor = vec4(base.rgb * light.diffuse + specular * light.specular + emissive, base.a);
}
