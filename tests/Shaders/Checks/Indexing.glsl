#include "Check.glsl"
#pragma stage vertex
#pragma stage fragment
struct Inner { vec3 axis; float list[3]; };
struct Outer { int before; Inner inner; Inner pair[2]; };
vec4 global;

void SetColumn(inout mat3 matrix, int column) { matrix[column] = vec3(7.0); }

void RunChecks() {
    int one = I(1), two = I(2);
    vec3 normal = vec3(0.0);
    normal[two] = -1.0;
    normal[one]++;
    CHECK(normal == vec3(0.0, 1.0, -1.0));
    bvec3 flags = bvec3(false);
    flags[U(1u)] = true;
    global[two] = 4.0;
    global.wzy[two] = 3.0;
    CHECK(flags == bvec3(false, true, false) && global == vec4(0.0, 3.0, 4.0, 0.0));

    mat3 matrix = mat3(1.0);
    matrix[one][two] = 5.0;
    matrix[two].x = 6.0;
    SetColumn(matrix, I(0));
    CHECK(matrix == mat3(7.0, 7.0, 7.0, 0.0, 1.0, 5.0, 6.0, 0.0, 1.0) && matrix[one][two] == 5.0);

    vec2 vectors[3] = vec2[](vec2(1.0), vec2(2.0), vec2(3.0));
    vectors[two][one] = 9.0;
    CHECK(vectors[2] == vec2(3.0, 9.0) && vectors[1] == vec2(2.0));

    Outer outer;
    outer.inner.list[two] = 1.0;
    outer.pair[0].axis[two] = 3.0;
    CHECK(outer.inner.list[2] == 1.0 && outer.pair[0].axis == vec3(0.0, 0.0, 3.0));
    CHECK(outer.before == 0 && outer.pair[0].list[one] == 0.0);

    float list[3] = float[](F(1.0), 2.0, F(3.0));
    for (int i = 0; i < 3; ++i) {
        if (material.zero == 0u)
            list = outer.pair[0].list;
    }
    CHECK_NEAR(list[0] + list[1] + list[2], 0.0, 0.0);

    vec3 distances = vec3(Infinity(), 2.0, -Infinity());
    CHECK_NEAR(distances[one], 2.0, 0.0);
    CHECK_NEAR((distances * 2.0)[one], 4.0, 0.0);
    CHECK(vectors[I(7)] == vec2(3.0, 9.0) && vectors[I(-1)] == vec2(1.0) && normal[U(9u)] == -1.0);
}
