// Adds up the invocations' numbers: within a group through shared memory, and across groups atomically.
#pragma stage compute
layout(local_size_x = 8) in;

buffer Output {
    uint total;
};
shared uint parts[8];

void main() {
    parts[gl_LocalInvocationID.x] = gl_GlobalInvocationID.x;
    barrier();
    if (gl_LocalInvocationIndex == 0u) {
        uint sum = 0u;
        for (int i = 0; i < 8; ++i)
            sum += parts[i];
        atomicAdd(total, sum);
    }
}
