// Writes depth alone, as a shadow caster needs.
#include <Dihedral/Standard.glsl>
#pragma bounded

#pragma stage vertex
in vec3 inPosition;

void main() {
    gl_Position = viewProjection * vec4(ObjectPosition(inPosition), 1.0);
}
