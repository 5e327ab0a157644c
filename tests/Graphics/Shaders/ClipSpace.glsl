// Reads the camera, but does not place its vertices by it.
#include <Dihedral/Standard.glsl>

#pragma stage vertex
in vec3 inPosition;
out vec3 ray;

void main() {
    ray = ViewRay(inPosition.xy);
    gl_Position = vec4(inPosition.xy, time, 1.0);
}

#pragma stage fragment
in vec3 ray;
out vec4 outColor;

void main() {
    outColor = vec4(step(0.99, ray), 1.0);
}
