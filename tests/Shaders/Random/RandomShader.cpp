#include "RandomShader.h"

#include "Patterns.h"

#include <Dihedral/Engine/cResult.h>

#include <random>
#include <span>
#include <vector>

namespace dihedral::tests {
namespace {

enum class eStage { Vertex, Fragment, Compute };

struct sScope {
    int depth = 0;
    bool canBreak = false;
    bool canContinue = false;
    bool isUniform = false; ///< The whole work group runs it together, so it may hold a barrier but no jump.
    bool isMain = false;
};

constexpr std::string_view prelude = R"(#define Q(x) (floor(clamp(x, -16.0, 16.0) * 8.0) * 0.125)
uniform Material { vec4 rows[3]; int zero; } material;
uniform sampler2D map;
struct Inner { vec3 axis; float list[3]; };
struct Outer { int count; Inner inner; Inner pair[2]; };
const vec2 table[4] = vec2[](vec2(1.0, -2.5), vec2(0.0, 3.125), vec2(-16.0, 7.0), vec2(0.5, 16.0));
)";

// What the functions share. Some of it is left unset, and so is zero.
constexpr std::string_view globals = R"(uint hash;
int counter;
int grid[2][3];
Outer outer;
mat2 matrices[2];
void Note(uint value) { hash = hash * 31u + value; }
)";

constexpr std::string_view locals = R"(float f1 = f3.y; vec2 f2 = f3.zx;
int i1 = seed; ivec2 i2 = ivec2(seed - 5, 3); ivec3 i3 = ivec3(-seed, 7, seed * 40503);
uint u1 = uint(seed) * 2654435761u; uvec2 u2 = uvec2(u1 >> 9, 6u); uvec3 u3 = uvec3(3u, u1, seed);
bool b1 = (seed & 1) == 0; bvec2 b2 = bvec2(seed & 2, true); bvec3 b3 = bvec3(b2, seed > 6);
mat3 matrix = mat3(f3, material.rows[1].xyz, f3.yzx);
float list[3] = float[](f1, 2.0, f2.x);
Inner inners[2] = Inner[](Inner(f3, list), outer.inner);
)";

// Whatever the statements did ends up in the result.
constexpr std::string_view summary =
    R"(vec3 floats = f3 + vec3(f2, f1) * 2.0 + matrix * vec3(1.0, 2.0, 4.0) + inners[0].axis;
floats += vec3(list[0], list[1], list[2]) * 4.0 + vec3(inners[1].list[0], inners[1].list[1], inners[0].list[2]);
uvec3 words = uvec3(ivec3(floats * 8.0) + i3 * 3 + ivec3(i2, i1) * 5) + u3 * 7u + uvec3(u2, u1) * 11u;
Note(words.x * 961u + words.y * 31u + words.z + uint(b1) + uint(b2.y) * 2u + uint(b3.x) * 4u + uint(b3.z) * 8u);
)";

constexpr std::string_view result = R"(uvec4 Result(int seed) {
vec3 floats = material.rows[seed % 3].xyz;
float last;
Run(seed, floats, last);
vec3 kept = outer.pair[0].axis + outer.pair[1].axis * 2.0 + vec3(matrices[0][1], matrices[1][0].y) * 4.0;
kept += vec3(outer.inner.list[0], outer.inner.list[2], outer.pair[1].list[1]) * 8.0;
return uvec4(hash, counter + outer.count * 3 + grid[0][0] * 5 + grid[0][2] * 7 + grid[1][1] * 11,
             int(dot(floats + kept, vec3(8.0, 16.0, 32.0))), int(last * 8.0));
}
)";

class cGenerator {
public:
    explicit cGenerator(std::uint32_t seed) : m_random(seed) {
        const std::uint32_t choice = Below(8);
        m_stage = choice == 0 ? eStage::Vertex : choice <= 2 ? eStage::Compute : eStage::Fragment;
    }

    std::string Shader() {
        std::string text = Concat(prelude, "#pragma default rows");
        for (int i = 0; i < 12; ++i)
            text += Concat(' ', Literal('f'));
        std::string code(globals);
        for (const std::uint32_t count = Below(4) / 3; m_functionCount < count; ++m_functionCount)
            code += Function(Concat("float Function", m_functionCount), {});
        code += Function("float Run", {.isUniform = m_stage == eStage::Compute, .isMain = true});
        return Concat(text, '\n', Stages(Concat(code, result)));
    }

private:
    // The standard distributions differ between libraries, and a seed must mean one shader everywhere. For the same
    // reason, no expression below draws twice in an order that C++ leaves open.
    std::uint32_t Below(std::size_t end) { return static_cast<std::uint32_t>(m_random() % end); }
    std::string_view Pick(std::span<const std::string_view> choices) { return choices[Below(choices.size())]; }

    std::string Stages(const std::string& code) const {
        constexpr std::string_view vertex = "#pragma stage vertex\nin vec3 inPosition;\n";
        constexpr std::string_view fragment = "#pragma stage fragment\nout uvec4 color;\n";
        if (m_stage == eStage::Compute)
            return Concat("#pragma stage compute\nlayout(local_size_x = ", randomGroupSize, ") in;\n",
                          "buffer Results { uvec4 results[", randomGroupSize, "]; int alwaysZero; };\n",
                          "shared uint cells[", randomGroupSize, "];\n", code,
                          "void main() { results[gl_LocalInvocationIndex] = Result(int(gl_LocalInvocationIndex)); }\n");
        if (m_stage == eStage::Vertex)
            return Concat(vertex, "flat out uvec4 value;\n", code,
                          "void main() { value = Result(5 + material.zero); gl_Position = vec4(inPosition, 1.0); }\n",
                          fragment, "flat in uvec4 value;\nvoid main() { color = value; }\n");
        return Concat(vertex, "void main() { gl_Position = vec4(inPosition, 1.0); }\n", fragment, code,
                      "void main() { color = Result(int(gl_FragCoord.x) + ", randomTargetSide,
                      " * int(gl_FragCoord.y)); }\n");
    }

    std::string Function(std::string_view name, const sScope& scope) {
        m_constructsLeft = scope.isMain ? 3 : 1;
        const std::string body = Statements(scope, scope.isMain ? 2 : 1);
        return Concat(name, "(int seed, inout vec3 f3, out float extra) {\n", locals, "extra = f1;\n", body, summary,
                      "extra = f1;\nreturn f2.y;\n}\n");
    }

    std::string Statements(const sScope& scope, std::uint32_t least = 1) {
        std::string text;
        for (std::uint32_t count = least + Below(2); count > 0; --count)
            text += Concat(Statement(scope), '\n');
        return text;
    }

    std::string Statement(const sScope& scope) {
        if (scope.isUniform && scope.depth < 2 && Below(4) == 0)
            return UniformStatement(scope);
        sScope inner = scope;
        ++inner.depth;
        inner.isUniform = false;
        if (scope.depth > 0 && !scope.isUniform && Below(4) == 0)
            return Jump(scope, "if ($b) ");
        if (m_constructsLeft == 0 || Below(2) == 0)
            return Assignment();
        --m_constructsLeft;
        switch (Below(6)) {
        case 0: return Fill("if ($b) {\n$S}", inner);
        case 1: return Fill("if ($b) {\n$S} else {\n$S}", inner);
        case 2: return Switch(inner);
        default: return Loop(inner);
        }
    }

    std::string Assignment() {
        if (m_functionCount > 0 && Below(3) == 0)
            return Fill("f2.x = Function0($i & 15, f3, list[$3]);", {});
        const std::string_view pattern = Pick(patterns::assignments);
        return Expand(pattern, 'f', 1 + Below(3), 2);
    }

    std::string Jump(const sScope& scope, std::string_view condition) {
        std::vector<std::string_view> jumps;
        jumps.insert(jumps.end(), scope.canBreak ? 3 : 0, "break;");
        jumps.insert(jumps.end(), scope.canContinue ? 4 : 0, "continue;");
        jumps.push_back(m_stage == eStage::Compute && scope.isMain ? "Note(1u);" : "return $f;");
        if (m_stage == eStage::Fragment && Below(3) == 0)
            jumps.emplace_back("if (seed % 5 == 1) discard;");
        return Fill(Concat(condition, Pick(jumps)), scope);
    }

    std::string Loop(sScope scope) {
        constexpr std::string_view loops[] = {"for (int $N = 0; $N < 3; ++$N) {\ni1 += $N;\n$S}",
                                              "for (int $N = 0; $N < ($i & 3); $N++) {\n$S}",
                                              "for (int $N = seed & 3; $N > 0 && $b; $N--, u1++) {\n$S}",
                                              "{ int $N = 0; while (++$N < 4 && $b) {\n$S} }",
                                              "{ int $N = 0; do {\n$S} while (++$N < 3 && $b); }",
                                              "for (int $N = 0;; ++$N) {\nif ($N > (seed & 2)) break;\n$S}"};
        scope.canBreak = scope.canContinue = true;
        return Fill(Pick(loops), scope);
    }

    std::string Switch(sScope scope) {
        scope.canBreak = true;
        std::string text = Fill("switch ($i % 3) {\n", scope);
        for (const std::string_view label : {"case -1:", "case 0:", "default:", "case 1: case -2:"}) {
            if (Below(3) == 0)
                continue;
            text += Concat(label, '\n', Statement(scope), '\n');
            text += Below(4) == 0 ? "" : Concat(Jump(scope, ""), '\n');
        }
        return text + "case 2: Note(2u);\n}";
    }

    // Every invocation goes the same way, although a compiler cannot always tell.
    std::string UniformStatement(sScope scope) {
        constexpr std::string_view statements[] = {"cells[seed] = $u; barrier(); Note(cells[$i & 15]); barrier();",
                                                   "cells[seed] = $u; barrier(); u1 += cells[15 - seed]; barrier();",
                                                   "if (alwaysZero == 0) {\n$S} else {\n$S}",
                                                   "if (alwaysZero != 0) return 0.0;",
                                                   "for (int $N = seed; $N < 32; $N += 16) {\n$S}",
                                                   "for (int $N = material.zero; $N < 2; ++$N) {\n$S}"};
        ++scope.depth;
        return Fill(Pick(statements), scope);
    }

    // Adds to the patterns' marks $S, for statements, and $N, for the counter of a loop.
    std::string Fill(std::string_view pattern, const sScope& scope) {
        std::string text;
        for (std::size_t at = 0; at < pattern.size(); ++at) {
            const char mark = pattern[at] == '$' ? pattern[++at] : '\0';
            text += mark == '\0'  ? std::string(1, pattern[at])
                    : mark == 'S' ? Statements(scope)
                    : mark == 'N' ? Concat('n', scope.depth)
                                  : Expand(pattern.substr(at - 1, 2), 'f', 1, 1);
        }
        return text;
    }

    static std::string TypeName(char kind, std::uint32_t components) {
        if (components > 1)
            return Concat(kind == 'f' ? "" : std::string(1, kind), "vec", components);
        return kind == 'f' ? "float" : kind == 'i' ? "int" : kind == 'u' ? "uint" : "bool";
    }

    std::string Expand(std::string_view pattern, char kind, std::uint32_t components, int depth) {
        std::string text;
        for (std::size_t at = 0; at < pattern.size(); ++at) {
            const char mark = pattern[at] == '$' ? pattern[++at] : '\0';
            if (mark == '\0')
                text += pattern[at];
            else if (mark == 'T' || mark == '#')
                text += mark == 'T' ? TypeName(kind, components) : Concat(components);
            else if (mark == '!')
                text += Concat('(', Expression('i', 1, depth - 1), " % 5 + material.zero)");
            else if (mark >= '2' && mark <= '4')
                text += Index(mark - '0', depth);
            else if (mark == 'V')
                text += Expression('f', 3, depth);
            else
                text += mark >= 'a' ? Expression(mark, 1, depth)
                                    : Expression(static_cast<char>(mark - 'A' + 'a'), components, depth);
        }
        return text;
    }

    std::string Index(int end, int depth) {
        return Below(4) == 0 ? Concat(Below(end)) : Concat('(', Expression('u', 1, depth - 1), " % ", end, "u)");
    }

    std::string Expression(char kind, std::uint32_t components, int depth) {
        if (depth <= 0 || Below(6) == 0)
            return Leaf(kind, components);
        const std::string_view pattern = kind == 'f'       ? Pick(patterns::floats)
                                         : kind == 'i'     ? Pick(patterns::ints)
                                         : kind == 'u'     ? Pick(patterns::uints)
                                         : components == 1 ? Pick(patterns::scalarBools)
                                                           : Pick(patterns::vectorBools);
        return Concat('(', Expand(pattern, kind, components, depth - 1), ')');
    }

    std::string Leaf(char kind, std::uint32_t components) {
        switch (Below(6)) {
        case 0: return Concat(TypeName(kind, components), '(', Literal(kind), ')');
        case 1:
        case 2: return Concat(kind, "3.", std::string_view("zxyzx").substr(Below(3), components));
        default: return Concat(kind, components);
        }
    }

    std::string Literal(char kind) {
        constexpr std::string_view ints[] = {"0",  "1",  "-1",     "2",          "-7",
                                             "31", "32", "100003", "2147483647", "-2147483647"};
        constexpr std::string_view uints[] = {"0u", "1u", "3u", "33u", "65536u", "0x80000000u", "0xFFFFFFFFu"};
        if (kind == 'f')
            return std::to_string((static_cast<int>(Below(129)) - 64) / 8.0);
        return std::string(kind == 'i' ? Pick(ints) : kind == 'u' ? Pick(uints) : Below(2) == 0 ? "true" : "false");
    }

    std::mt19937 m_random;
    eStage m_stage = eStage::Fragment;
    std::uint32_t m_functionCount = 0;
    int m_constructsLeft = 0; // A few small shaders cost the compilers less than one large one.
};

} // namespace

std::string GenerateRandomShader(std::uint32_t seed) {
    return cGenerator(seed).Shader();
}

} // namespace dihedral::tests
