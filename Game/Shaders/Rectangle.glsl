// Positions in clip space, in a colour that cycles with time and never comes near black.
#include <Dihedral/Standard.glsl>

#pragma stage vertex
in vec3 inPosition;

void main() {
    gl_Position = vec4(inPosition, 1.0);
}

#pragma stage fragment
out vec4 outColor;

void main() {
    outColor = vec4(0.52 + 0.48 * cos(time + vec3(0.0, 2.094, 4.189)), 1.0);
}
