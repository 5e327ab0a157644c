// Writes depth alone, where Lit with the same constants and map would draw: the shadow of a cut-out.
#include <Dihedral/Standard.glsl>
#pragma bounded

uniform Material {
    vec2 uvScale;
    vec2 uvOffset;
    float alphaCutoff;
} material;
#pragma default uvScale 1 1
#pragma default alphaCutoff 0.5

uniform sampler2D baseColorMap;
#pragma default baseColorMap white

#pragma stage vertex
in vec3 inPosition;
in vec4 inColor;
in vec2 inUv;
out vec3 uvAndAlpha;

void main() {
    uvAndAlpha = vec3(inUv * material.uvScale + material.uvOffset, inColor.a * ObjectColor().a);
    gl_Position = viewProjection * vec4(ObjectPosition(inPosition), 1.0);
}

#pragma stage fragment
in vec3 uvAndAlpha;

void main() {
    if (uvAndAlpha.z * texture(baseColorMap, uvAndAlpha.xy).a < material.alphaCutoff)
        discard;
}
