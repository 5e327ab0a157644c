// Without `#pragma bounded`, so nothing that it draws is culled.
#include <Dihedral/Standard.glsl>

uniform Object {
    vec4 tint;
} object;
#pragma default tint 1 1 1 1

#pragma stage vertex
in vec3 inPosition;
out vec4 color;

void main() {
    color = object.tint * ObjectColor();
    gl_Position = viewProjection * vec4(ObjectPosition(inPosition), 1.0);
}

#pragma stage fragment
in vec4 color;
out vec4 outColor;

void main() {
    outColor = color;
}
