#include "Check.glsl"
#pragma stage vertex
#pragma stage fragment
struct Inner { vec3 axis; float list[3]; };
struct Outer { int before; Inner pair[2]; };

void RunChecks() {
    float line[5000];
    int grid[60][70];
    for (int i = 0; i < I(50); ++i) {
        line[i * 101] = float(i);
        grid[i][69 - i] = i;
    }
    CHECK(line[I(4949)] == 49.0 && line[I(101)] == 1.0 && line[I(102)] == 0.0 && line[4999] == 0.0);
    CHECK(grid[I(49)][I(20)] == 49 && grid[I(49)][I(21)] == 0 && grid[1][68] == 1);

    mat2 matrices[2] = mat2[](mat2(1.0), mat2(2.0));
    matrices[I(1)][I(0)][I(1)] = 8.0;
    CHECK(matrices[0] == mat2(1.0) && matrices[1] == mat2(2.0, 8.0, 0.0, 2.0));
    Outer outer;
    outer.pair[I(1)].list[I(1)] = 2.0;
    CHECK(outer.pair[1].list[1] == 2.0 && outer.pair[0].list[1] == 0.0 && outer.pair[1].list[0] == 0.0);
}
