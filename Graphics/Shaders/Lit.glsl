// An opaque or cut-out surface under the frame's lights.
#include <Dihedral/Lighting.glsl>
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
} material;
#pragma default baseColor 1 1 1 1
#pragma default specular 0.2 0.2 0.2
#pragma default shininess 48
#pragma default uvScale 1 1
#pragma default normalStrength 1

uniform sampler2D baseColorMap;
#pragma default baseColorMap white
uniform sampler2D normalMap;
#pragma default normalMap normal
#ifdef DETAILED
uniform sampler2D specularMap;
#pragma default specularMap white
uniform sampler2D emissiveMap;
#pragma default emissiveMap white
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

vec3 SurfaceNormal(vec2 uv) {
    vec3 normal = SafeNormalize(normalAndV.xyz);
    // Only x and y are read, so two-channel maps work. 8 bits cannot hold zero, so 127 and 128 count as flat.
    vec2 slope = texture(normalMap, uv).xy * 2.0 - 1.0;
    vec3 across = tangent.xyz - normal * dot(normal, tangent.xyz);
    if (dot(slope, slope) > 4e-5 && dot(across, across) > 1e-30) {
        across = normalize(across);
        vec3 up = cross(normal, across) * (tangent.w < 0.0 ? -1.0 : 1.0);
        float height = sqrt(max(1.0 - dot(slope, slope), 1e-6));
        normal = normalize((across * slope.x + up * slope.y) * material.normalStrength + normal * height);
    }
    return gl_FrontFacing ? normal : -normal;
}

void main() {
    vec2 uv = vec2(positionAndU.w, normalAndV.w);
    vec4 base = color * texture(baseColorMap, uv);
    vec3 normal = SurfaceNormal(uv);
    vec3 specular = material.specular;
    vec3 emissive = material.emissive;
#ifdef DETAILED
    specular *= texture(specularMap, uv).rgb;
    emissive *= texture(emissiveMap, uv).rgb;
#endif
    if (base.a < material.alphaCutoff)
        discard;
    Illumination light = Illuminate(positionAndU.xyz, normal, material.shininess);
    outColor = vec4(base.rgb * light.diffuse + specular * light.specular + emissive, base.a);
}
