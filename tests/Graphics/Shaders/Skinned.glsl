// Blends two bones from a buffer. Each instance starts one bone further on.
#include <Dihedral/Standard.glsl>

#pragma stage vertex
readonly buffer Skeleton {
    mat4 bones[];
};
in vec2 inPosition;
in uvec4 inBones;
in vec4 inWeights;
out vec4 color;

void main() {
    uvec2 chosen = inBones.xy + uint(gl_InstanceIndex);
    vec4 position = vec4(inPosition, 0.0, 1.0);
    color = ObjectColor();
    gl_Position = ObjectTransform() * (bones[chosen.x] * position * inWeights.x + bones[chosen.y] * position * inWeights.y);
}

#pragma stage fragment
in vec4 color;
out vec4 outColor;

void main() {
    outColor = color;
}
