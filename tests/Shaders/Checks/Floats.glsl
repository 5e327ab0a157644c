#include "Check.glsl"
#pragma stage vertex
#pragma stage fragment
const float pi = 3.14159265;

void CheckRounding() {
    CHECK(sign(F(0.5)) / (sign(F(2.0)) + sign(F(4.0))) == 0.5 && floatBitsToUint(sign(F(0.5))) == 0x3F800000u);
    CHECK(sign(vec3(F(-3.0), 0.0, Infinity())) == vec3(-1.0, 0.0, 1.0));
    CHECK(round(vec4(F(0.5), 1.5, 2.5, -2.5)) == vec4(0.0, 2.0, 2.0, -2.0) && roundEven(F(3.5)) == 4.0);
    CHECK(trunc(F(-1.5)) == -1.0 && floor(F(-1.5)) == -2.0 && ceil(F(-1.5)) == -1.0 && floor(F(3e30)) == 3e30);
    CHECK(fract(F(-1.25)) == 0.75 && mod(F(-1.0), F(4.0)) == 3.0 && mod(vec2(F(1.0), -1.0), F(-4.0)) == vec2(-3.0, -1.0));
    vec2 whole;
    CHECK(modf(vec2(F(-1.25), 7.5), whole) == vec2(-0.25, 0.5) && whole == vec2(-1.0, 7.0));
    CHECK(modf(F(2.5), whole[I(1)]) == 0.5 && whole == vec2(-1.0, 2.0));
    ivec3 exponent;
    CHECK(frexp(vec3(F(-12.0), 0.0, 0.25), exponent) == vec3(-0.75, 0.0, 0.5) && exponent == ivec3(4, 0, -1));
    CHECK(frexp(faceforward(0.0, F(1.0), F(2.0)), exponent.x) == 0.0 && exponent.x == 0);
    CHECK(ldexp(vec2(F(-0.75), 3.0), ivec2(I(4), -1)) == vec2(-12.0, 1.5) && ldexp(F(0.5), I(128)) == exp2(127.0));
}

void CheckExponentials() {
    CHECK_NEAR(pow(F(-3.0), 2.0), 9.0, 1e-4);
    CHECK_NEAR(pow(F(-3.0), 3.0), -27.0, 1e-4);
    CHECK_NEAR(pow(F(-2.0), F(-3.0)), -0.125, 1e-6);
    CHECK(pow(F(-0.01), 2.2) == 0.0 && pow(F(-0.01), F(2.2)) == 0.0 && pow(F(0.0), F(2.0)) == 0.0);
    CHECK(pow(F(0.0), F(0.0)) == 1.0 && pow(F(-4.0), 0.0) == 1.0);
    CHECK_NEAR(pow(2.0, F(-1.0)) + exp(F(0.0)) + exp2(F(3.0)) + log(F(1.0)) + log2(F(8.0)), 12.5, 1e-4);
    CHECK_NEAR(sqrt(F(0.0)) + inversesqrt(F(4.0)) + exp(F(-1000.0)), 0.5, 1e-6);
    CHECK_NEAR(tanh(F(100.0)) - tanh(F(-1e30)), 2.0, 1e-6);
    CHECK_NEAR(sinh(F(-1.0)) + cosh(F(-1.0)), 0.367879, 1e-5);
    CHECK_NEAR(asinh(F(4.0)), 2.094713, 1e-4);
    CHECK_NEAR(asinh(F(-1e30)), -69.770700, 1e-3);
    CHECK_NEAR(acosh(F(4.0)) + acosh(F(1.0)) + asinh(F(0.0)), 2.063437, 1e-4);
    CHECK_NEAR(acosh(F(1e30)), 69.770700, 1e-3);
    CHECK_NEAR(atanh(F(-0.5)), -0.549306, 1e-4);
}

void CheckAngles() {
    CHECK_NEAR(atan(F(0.0), F(0.0)), 0.0, 0.0);
    CHECK_NEAR(atan(F(0.0), F(-1.0)), pi, 1e-4);
    CHECK_NEAR(atan(F(-1.0), F(-1.0)), -0.75 * pi, 1e-4);
    CHECK_NEAR(atan(F(-2.0), F(0.0)), -0.5 * pi, 1e-4);
    CHECK_NEAR(atan(F(-1e30)), -0.5 * pi, 1e-4);
    CHECK_NEAR(asin(F(-1.0)) + acos(F(-1.0)), 0.5 * pi, 1e-3);
    CHECK_NEAR(sin(F(-7.0)) + cos(F(-7.0)) + tan(F(-1.0)), -1.460492, 1e-3);
    CHECK_NEAR(degrees(F(-pi)) + radians(F(90.0)), -178.429204, 1e-3);
}

void CheckRanges() {
    CHECK(mix(F(1e10), F(1.0), F(1.0)) == 1.0 && mix(vec2(F(2.0)), vec2(4.0), F(-1.0)) == vec2(0.0));
    CHECK(mix(vec2(Infinity(), 1.0), vec2(2.0, Infinity()), bvec2(I(1), I(0))) == vec2(2.0, 1.0));
    CHECK(step(F(1.0), vec3(F(0.5), 1.0, 2.0)) == vec3(0.0, 1.0, 1.0) && step(F(0.0), F(1.0)) / 2.0 == 0.5);
    CHECK(smoothstep(F(4.0), F(0.0), F(1.0)) == 0.84375 && smoothstep(F(0.0), F(1.0), F(-9.0)) == 0.0);
    CHECK(clamp(F(0.0), F(2.0), F(1.0)) == 1.0 && min(Infinity(), F(-1.0)) == -1.0 && fma(F(2.0), F(-3.0), F(1.0)) == -5.0);
    float nan = uintBitsToFloat(0x7FC00000u ^ material.zero);
    CHECK(isnan(vec3(nan, Infinity(), F(1.0))) == bvec3(true, false, false));
    CHECK(isinf(vec3(nan, -Infinity(), F(1.0))) == bvec3(false, true, false));
}

void CheckGeometry() {
    CHECK(normalize(F(-0.5)) / (normalize(F(3.0)) + normalize(F(3.0))) == -0.5);
    CHECK(length(F(-3e30)) == 3e30 && distance(F(-1.0), F(2.0)) == 3.0 && dot(F(-2.0), F(3.0)) == -6.0);
    CHECK(faceforward(vec2(F(1.0), 2.0), vec2(F(1.0), 0.0), vec2(0.0, 1.0)) == vec2(-1.0, -2.0));
    CHECK(faceforward(F(2.0), F(-1.0), F(1.0)) == 2.0 && reflect(F(-3.0), F(1.0)) == 3.0);
    CHECK(refract(vec2(F(0.8), -0.6), vec2(0.0, 1.0), F(2.0)) == vec2(0.0) && refract(F(-1.0), F(1.0), F(0.5)) == -1.0);
    CHECK(cross(vec3(F(1.0), 0.0, 0.0), vec3(0.0, -2.0, 0.0)) == vec3(0.0, 0.0, -2.0));
    mat2 m = mat2(F(1.0), 2.0, -3.0, 2.0);
    CHECK(determinant(m) == 8.0 && inverse(m) == mat2(0.25, -0.25, 0.375, 0.125) && transpose(m)[0] == vec2(1.0, -3.0));
    CHECK(m * vec2(1.0, 2.0) == vec2(-5.0, 6.0) && vec2(1.0, 2.0) * m == vec2(5.0, 1.0));
    CHECK(matrixCompMult(m, m)[1] == vec2(9.0, 4.0) && outerProduct(vec3(F(1.0), 2.0, 3.0), vec2(1.0, -1.0))[1].z == -3.0);
}

void CheckPacking() {
    CHECK(packHalf2x16(vec2(F(1.0009), -2.0)) == 0xC0003C01u && packHalf2x16(vec2(F(1.00048828125), 1e5)) == 0x7C003C00u);
    CHECK(packHalf2x16(vec2(F(1e-7), 65519.0)) == 0x7BFF0002u && unpackHalf2x16(U(0xC0003C00u)) == vec2(1.0, -2.0));
    CHECK(packUnorm4x8(vec4(F(-1.0), 2.0, 0.2, 0.0)) == 0x0033FF00u && packUnorm2x16(vec2(F(-1.0), 2.0)) == 0xFFFF0000u);
    CHECK(packSnorm4x8(vec4(F(-2.0), 2.0, -0.25, 0.0)) == 0x00E07F81u && packSnorm2x16(vec2(F(-2.0), 2.0)) == 0x7FFF8001u);
    CHECK_NEAR(distance(unpackSnorm4x8(U(0x007F8180u)), vec4(-1.0, -1.0, 1.0, 0.0)), 0.0, 1e-6);
    CHECK_NEAR(distance(unpackSnorm2x16(U(0x7FFF8000u)), vec2(-1.0, 1.0)), 0.0, 1e-6);
    CHECK_NEAR(unpackUnorm4x8(U(0xFF003300u)).y + unpackUnorm2x16(U(0xFFFF0000u)).y, 1.2, 1e-4); // Mesa 25 uses halves
}

void CheckDerivatives() {
    vec2 pixel = floor(gl_FragCoord.xy);
    float product = pixel.x * pixel.y;
    CHECK(dFdx(product) == pixel.y && dFdyCoarse(product) == pixel.x && fwidth(-product) == pixel.x + pixel.y);
}

void RunChecks() {
    CheckRounding();
    CheckExponentials();
    CheckAngles();
    CheckRanges();
    CheckGeometry();
    CheckPacking();
    CheckDerivatives();
}
