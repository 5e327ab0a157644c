// A shader defines RunChecks, in which each CHECK compares a result with its right value. Every pixel or invocation
// reports the first line that failed, the value found there, and the number of checks.
uniform Material { uint zero; int plainZero; } material;
#pragma default zero 0

vec4 report = vec4(0.0);

void Check(float found, float right, float tolerance, int line) {
    bool isNan = (floatBitsToUint(found) & 0x7FFFFFFFu) > 0x7F800000u;
    if (report.x == 0.0 && (isNan || (found != right && !(abs(found - right) <= tolerance))))
        report.xy = vec2(line, found);
    report.z += 1.0;
}
#define CHECK_NEAR(found, right, tolerance) Check(float(found), float(right), tolerance, __LINE__)
#define CHECK(condition) CHECK_NEAR(condition, 1, 0.0)

// A number that glslang cannot fold. With FOLDED the drivers' compilers can, which takes other paths through them.
#ifdef FOLDED
uint U(uint number) { return number; }
#else
uint U(uint number) { return number ^ material.zero; }
#endif
int I(int number) { return int(U(uint(number))); }
float F(float number) { return uintBitsToFloat(U(floatBitsToUint(number))); }
float Infinity() { return uintBitsToFloat(0x7F800000u ^ material.zero); }

void RunChecks();

#if defined(DIHEDRAL_VERTEX)
in vec3 inPosition;
out vec2 uv;
void main() {
    uv = inPosition.xy * vec2(0.5, -0.5) + 0.5;
    gl_Position = vec4(inPosition, 1.0);
}
#elif defined(DIHEDRAL_FRAGMENT)
in vec2 uv;
out vec4 color;
void main() {
    RunChecks();
    color = report;
}
#else
buffer Reports { vec4 reports[]; };
void main() {
    RunChecks();
    reports[gl_LocalInvocationIndex] = report;
}
#endif
