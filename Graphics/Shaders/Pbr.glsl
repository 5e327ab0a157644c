// glTF's material. Its colour has premultiplied alpha. With MOVING it skins and morphs, and cModel does the culling.
#include <Dihedral/Pbr.glsl>
#include "NormalMap.glsl"
#include "SceneVertex.glsl"
#ifndef MOVING
#pragma bounded
#endif

uniform Material {
    vec4 baseColor;
    vec3 emissive;
    float metallic;
    vec3 specular; // used with isSpecularGlossiness
    float roughness;
    float normalScale;
    float occlusionStrength;
    float transmission;
    float alphaCutoff; // pixels with less alpha are not drawn
    bool isBlended;    // otherwise those that are drawn are opaque
    bool isUnlit;
    bool isSpecularGlossiness;
    // Each map is read at axes.xy * u + axes.zw * v + shift.xy, from inUv, or from inUv1 if shift.z is 1.
    vec4 baseColorAxes;
    vec3 baseColorShift;
    vec4 surfaceAxes;
    vec3 surfaceShift;
    vec4 normalAxes;
    vec3 normalShift;
    vec4 occlusionAxes;
    vec3 occlusionShift;
    vec4 emissiveAxes;
    vec3 emissiveShift;
} material;
#pragma default baseColor 1 1 1 1
#pragma default roughness 0.5
#pragma default normalScale 1
#pragma default occlusionStrength 1
#pragma default baseColorAxes 1 0 0 1
#pragma default surfaceAxes 1 0 0 1
#pragma default normalAxes 1 0 0 1
#pragma default occlusionAxes 1 0 0 1
#pragma default emissiveAxes 1 0 0 1

uniform sampler2D baseColorMap;
#pragma default baseColorMap white
uniform sampler2D surfaceMap; // roughness in green, and metalness in blue
#pragma default surfaceMap white
uniform sampler2D normalMap;
#pragma default normalMap normal
uniform sampler2D occlusionMap;
#pragma default occlusionMap white
uniform sampler2D emissiveMap;
#pragma default emissiveMap white

#pragma stage vertex
in vec3 inPosition;
in vec3 inNormal;
in vec4 inTangent;
in vec4 inColor;
in vec2 inUv;
#ifdef SECOND_UV
in vec2 inUv1;
#else
#define inUv1 inUv
#endif
out vec3 position;
out vec3 normal;
out vec4 tangent;
out vec4 color;
out vec4 uvs;

void main() {
    vec3 place = inPosition, facing = inNormal, along = inTangent.xyz;
    Move(place, facing, along);
    position = ObjectPosition(place);
    normal = ObjectNormal(facing);
    tangent = vec4(ObjectDirection(along), inTangent.w * ObjectHandedness());
    color = inColor * ObjectColor() * material.baseColor;
    uvs = vec4(inUv, inUv1);
    gl_Position = viewProjection * vec4(position, 1.0);
}

#pragma stage fragment
in vec3 position;
in vec3 normal;
in vec4 tangent;
in vec4 color;
in vec4 uvs;
out vec4 outColor;

PbrSurface SurfaceOf(vec3 base) {
    vec4 texel = texture(surfaceMap, MapUv(uvs, material.surfaceAxes, material.surfaceShift));
    float occlusion = texture(occlusionMap, MapUv(uvs, material.occlusionAxes, material.occlusionShift)).r;
    float metallic = clamp(material.metallic * texel.b, 0.0, 1.0);
    PbrSurface surface = PbrSurface(base * (1.0 - metallic), mix(vec3(0.04), base, metallic),
                                    material.roughness * texel.g, mix(1.0, occlusion, material.occlusionStrength));
    if (material.isSpecularGlossiness) {
        surface.reflectance = material.specular * texel.rgb;
        surface.diffuse = base * (1.0 - max(surface.reflectance.r, max(surface.reflectance.g, surface.reflectance.b)));
        surface.roughness = 1.0 - (1.0 - material.roughness) * texel.a;
    }
    surface.reflectance = clamp(surface.reflectance, 0.0, 1.0);
    surface.roughness = clamp(surface.roughness, 0.0, 1.0);
    return surface;
}

void main() {
    vec4 base = color * texture(baseColorMap, MapUv(uvs, material.baseColorAxes, material.baseColorShift));
    vec3 glow = material.emissive * texture(emissiveMap, MapUv(uvs, material.emissiveAxes, material.emissiveShift)).rgb;
    vec3 smoothNormal = SafeNormalize(normal);
    vec2 slope = SlopeOf(texture(normalMap, MapUv(uvs, material.normalAxes, material.normalShift)));
    vec3 bent = BendNormal(smoothNormal, tangent, slope, material.normalScale);
    PbrSurface surface = SurfaceOf(base.rgb);
    if (base.a < material.alphaCutoff)
        discard;

    // Blending cannot tint what lies behind, so the grey part of the colour passes through, and the rest stays diffuse.
    float passing = min(material.transmission * dot(surface.diffuse, vec3(0.32)), 1.0);
    surface.diffuse = max(surface.diffuse - passing / 0.96, 0.0);
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 shown = Displayed(Shade(surface, position, bent * side, smoothNormal * side) + glow);
    if (material.isUnlit)
        shown = base.rgb;
    else if (normal == vec3(0.0))
        shown = base.rgb + glow;
    outColor = vec4(shown, 1.0 - passing) * (material.isBlended ? base.a : 1.0);
}
