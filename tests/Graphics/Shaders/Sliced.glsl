// Shows each triangle's number as red. With CLIPPED, it keeps only what lies right of and above the middle.
#include <Dihedral/Standard.glsl>

#pragma stage vertex
in vec3 inPosition;

void main() {
    gl_Position = vec4(ObjectPosition(inPosition), 1.0);
#ifdef CLIPPED
    gl_ClipDistance[0] = gl_Position.x;
    gl_ClipDistance[1] = gl_Position.y;
#endif
}

#pragma stage fragment
out vec4 outColor;

void main() {
#ifdef CLIPPED
    outColor = vec4(1.0);
#else
    outColor = vec4(float(gl_PrimitiveID), 1.0, 0.0, 1.0);
#endif
}
