#include "Check.glsl"
#pragma stage compute
layout(local_size_x = 16) in;
coherent buffer State { int least; int greatest; uint latest; };
shared int sharedLeast;

void RunChecks() {
    int me = int(gl_LocalInvocationIndex);
    sharedLeast = 0;
    latest = uint(me);
    barrier();
    CHECK(atomicMin(least, me - 7) <= 0 && atomicMax(greatest, me - 7) >= 0);
    atomicMin(sharedLeast, me - 7);
    memoryBarrier();
    barrier();
    CHECK(least == -7 && greatest == 8 && sharedLeast == -7 && latest < 16u);
}
