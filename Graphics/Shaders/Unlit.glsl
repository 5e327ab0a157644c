// The product of the vertex, object, material and texture colours.
#include <Dihedral/Standard.glsl>
#pragma bounded

uniform Material {
    vec4 baseColor;
} material;
#pragma default baseColor 1 1 1 1

uniform sampler2D baseColorMap;
#pragma default baseColorMap white

#pragma stage vertex
in vec3 inPosition;
in vec4 inColor;
in vec2 inUv;
out vec4 color;
out vec2 uv;

void main() {
    color = inColor * ObjectColor() * material.baseColor;
    uv = inUv;
    gl_Position = viewProjection * vec4(ObjectPosition(inPosition), 1.0);
}

#pragma stage fragment
in vec4 color;
in vec2 uv;
out vec4 outColor;

void main() {
    outColor = color * texture(baseColorMap, uv);
}
