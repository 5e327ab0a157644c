#include "Check.glsl"
#pragma stage compute
layout(local_size_x = 16) in;
buffer State { uint status; };
shared uint cells[16];

uint FromNeighbour(uint value) {
    cells[gl_LocalInvocationIndex] = value;
    barrier();
    uint found = cells[(gl_LocalInvocationIndex + 1u) % 16u];
    barrier();
    return min(found, found); // Mesa 22 moves a read that has one use past the barrier.
}

void RunChecks() {
    uint me = gl_LocalInvocationIndex;
    uint next = (me + 1u) % 16u;
    if (status != 0u)
        return;
    CHECK(FromNeighbour(me) == next);
    uint sum = 0u;
    for (uint item = me; item < 48u; item += 16u) {
        for (uint part = 0u; part < me; ++part)
            sum += 1000u;
        sum += status == 0u && FromNeighbour(item) > 15u ? 1u : 0u;
    }
    CHECK_NEAR(sum, 3000u * me + 2u, 0.0);
    switch (status) {
    case 0u: CHECK(FromNeighbour(me * 2u) == next * 2u); break;
    default: CHECK(FromNeighbour(0u) == 99u);
    }
}
