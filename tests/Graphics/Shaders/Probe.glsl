// Uses every built-in at once, and writes out what each holds.
#include <Dihedral/Standard.glsl>

#pragma stage vertex
in vec3 inPosition;
flat out ivec2 indices;
flat out float objectRed;

void main() {
    indices = ivec2(gl_VertexIndex, gl_InstanceIndex);
    objectRed = ObjectColor().r;
    gl_Position = viewProjection * vec4(ObjectPosition(inPosition), 1.0);
}

#pragma stage fragment
flat in ivec2 indices;
flat in float objectRed;
layout(location = 0) out vec4 outFacing;
layout(location = 1) out vec4 outCoordinates;
layout(location = 2) out vec4 outSlopes;
layout(location = 3) out vec4 outIndices;

void main() {
    outFacing = gl_FrontFacing ? vec4(0.0, 1.0, 0.0, 1.0) : vec4(1.0, 0.0, 0.0, 1.0);
    outCoordinates = gl_FragCoord;
    outSlopes = vec4(dFdx(gl_FragCoord.xy), dFdy(gl_FragCoord.xy));
    outIndices = vec4(indices, objectRed, gl_SampleID);
    gl_FragDepth = gl_FragCoord.z * 0.5;
}
