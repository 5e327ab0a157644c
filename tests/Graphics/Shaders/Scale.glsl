// results[i] = values[i] * factor + i * step, over up to 2x2x2 groups of four.
#pragma stage compute
layout(local_size_x = 4) in;

uniform Material {
    uint factor;
    uint step;
} material;
#pragma default factor 1

readonly buffer Input {
    uint values[];
};
buffer Output {
    uint results[];
};

void main() {
    uint i = gl_LocalInvocationIndex + 4u * (gl_WorkGroupID.x + 2u * gl_WorkGroupID.y + 4u * gl_WorkGroupID.z);
    results[i] = values[i] * material.factor + i * material.step;
}
