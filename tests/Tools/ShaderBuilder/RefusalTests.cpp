#include "cShaderFolder.h"

namespace dihedral::tests {

namespace {

struct sRefused {
    std::string_view stage;
    std::string declarations; ///< On line 5.
    std::string_view body;    ///< On line 6.
    int line = 0;
    std::string_view named;
};

std::string SourceOf(const sRefused& refused) {
    return Concat(refused.stage == "fragment" ? plainVertexStage : "\n\n\n", "#pragma stage ", refused.stage, '\n',
                  refused.declarations, "\nvoid main() { ", refused.body, " }\n");
}

// `pattern` once for each number below `count`, which stands in for each #.
std::string Numbered(std::string_view pattern, int count) {
    std::string text;
    for (int i = 0; i < count; ++i) {
        for (const char character : pattern)
            text += character == '#' ? Concat(i) : std::string(1, character);
    }
    return text;
}

} // namespace

TEST_CASE_METHOD(cShaderFolder, "What cannot be the same on both APIs is refused by name and line") {
    const sRefused cases[] = {
        {"vertex", "", "gl_PointSize = 2.0;", 6, "gl_PointSize"},
        {"vertex", "", "gl_Position = vec4(gl_VertexID);", 6, "gl_VertexIndex"},
        {"vertex", "", "gl_CullDistance[0] = 1.0;", 6, "gl_CullDistance"},
        {"vertex", "", "", 4, "gl_Position"},
        {"vertex", "in mat4 inMatrix;", "gl_Position = inMatrix[0];", 5, "inMatrix"},
        {"vertex", "out Data { vec2 uv; } data;", "gl_Position = vec4(0);", 5, "Data"},
        {"vertex", "out vec4 many[29];", "gl_Position = many[0] = vec4(0);", 5, "limit of 28"},
        {"vertex", "buffer Log { uint count; };", "count = 1u;", 5, "readonly buffer"},
        {"fragment", "", "vec2 p = gl_PointCoord;", 6, "gl_PointCoord"},
        {"fragment", "", "int layer = gl_Layer;", 6, "gl_Layer"},
        {"fragment", "", "dvec2 d;", 6, "dvec2"},
        {"fragment", "", "float f = float(1.0lf);", 6, "doubles"},
        {"fragment", "uniform float loose;", "", 5, "uniform Material {"},
        {"fragment", "uniform texture2D map;", "", 5, "texture2D"},
        {"fragment", "uniform utexture3D map;", "", 5, "map"},
        {"fragment", "uniform sampler2DMSArray map;", "", 5, "sampler2DMSArray"},
        {"fragment", "uniform usamplerBuffer map;", "", 5, "usamplerBuffer"},
        {"fragment", "uniform sampler2D maps[2];", "", 5, "maps"},
        {"fragment", "uniform usampler2D ids;", "texture(ids, vec2(0));", 6, "texelFetch"},
        {"fragment", "uniform sampler2DShadow map;", "textureLod(map, vec3(0), 1.0);", 6, "level 0.0"},
        {"fragment", "uniform sampler2DShadow map;", "texture(map, vec3(0), 1.0);", 6, "level 0.0"},
        {"fragment", "uniform usampler2D ids; void Read(usampler2D any) { texture(any, vec2(0)); }", "Read(ids);", 5,
         "any"},
        {"fragment", "vec4 huge[4001];", "huge[0] = vec4(0);", 6, "with huge, local arrays take 4001"},
        {"vertex", "layout(r32f) uniform image2D picture;", "gl_Position = imageLoad(picture, ivec2(0));", 5,
         "picture"},
        {"fragment", "layout(push_constant) uniform P { float p; };", "", 5, "push_constant"},
        {"fragment", "uniform B { layout(row_major) mat4 m; };", "", 5, "row_major"},
        {"fragment", "struct S { float a; vec2 moved; }; uniform B { S s; };", "", 5, "moved"},
        {"fragment", "struct S { mat3 a; float moved; }; uniform B { S s[2]; };", "", 5, "moved"},
        {"fragment", "uniform View { mat4 view; };", "", 5, "Standard.glsl"},
        {"fragment", "uniform Object { vec4 rows[9]; };", "", 5, "144 bytes"},
        {"fragment", "uniform Big { mat4 rows[257]; };", "", 5, "16448 bytes"},
        {"fragment", "out vec4 one; out vec4 two;", "", 5, "layout(location"},
        {"fragment", "layout(location = 8) out vec4 color;", "color = vec4(0);", 5, "limit of 8"},
        {"fragment", "#extension GL_EXT_nonuniform_qualifier : enable", "", 5, "GL_EXT_nonuniform_qualifier"},
        {"compute", "", "uvec3 n = gl_NumWorkGroups;", 6, "gl_NumWorkGroups"},
        {"compute", "layout(rgba8) uniform image2D picture;", "imageLoad(picture, ivec2(0));", 6, "r32f"},
        {"compute", "writeonly uniform image2D picture;", "", 5, "format"},
        {"compute", "uniform Object { float a; };", "", 5, "Object"},
        {"compute", "layout(local_size_x = 64, local_size_y = 32) in;", "", 5, "2048"},
        {"compute", "shared vec4 cache[2049];", "cache[0] = vec4(0);", 5, "32784"},
    };
    for (const sRefused& refused : cases)
        CheckError(SourceOf(refused), {Concat("Test.glsl:", refused.line, ": error:"), refused.named});
}

TEST_CASE_METHOD(cShaderFolder, "A file of HLSL is told that shaders are GLSL") {
    CheckError("// Lit\ncbuffer Scene { matrix camera; };\n", {"Test.glsl:2: error: cbuffer", "shaders are GLSL"});
    CheckError("#pragma stage vertex\nfloat4 main(float4 p : POSITION) : SV_Position { return p; }\n",
               {"Test.glsl:2: error: float4", "shaders are GLSL"});
    const cResult ported = Build("#define float4 vec4\n#pragma stage vertex\nin float4 p;\nvoid main() { q; }\n");
    CheckFailure(ported, eResult::ShaderError, {"Test.glsl:4:"});
    CHECK_FALSE(Holds(ported.Message(), "HLSL"));
}

TEST_CASE_METHOD(cShaderFolder, "Every slot can be used, and one more is refused") {
    struct sLimit {
        std::string_view declaration;
        std::string_view use;
        int count = 0;
    };
    for (const sLimit& limit :
         {sLimit{"uniform Item# { vec4 v#; };", " + v#", 8},
          sLimit{"uniform sampler2D Item#;", " + texture(Item#, vec2(0))", 16},
          sLimit{"readonly buffer Item# { vec4 v#; };", " + v#", 8}, sLimit{"in vec4 Item#;", " + Item#", 12}}) {
        const auto source = [&](int count) {
            return SourceOf({"vertex", Numbered(limit.declaration, count),
                             Concat("gl_Position = ", Numbered(limit.use, count), ';')});
        };
        const sShaderPackage full = Package(source(limit.count));
        CHECK(std::ssize(full.blocks) + std::ssize(full.resources) + std::ssize(full.inputs) == limit.count);
        CheckError(source(limit.count + 1), {"Test.glsl:5:", "Item", Concat("limit of ", limit.count)});
    }
}

TEST_CASE_METHOD(cShaderFolder, "The stages must agree on what they both declare") {
    const auto check = [&](std::string_view vertex, std::string_view fragment) {
        CheckError(Concat(plainVertexStage, vertex, "\n#pragma stage fragment\n", fragment, "\nvoid main() {}"),
                   {"Test.glsl:6:", "Thing", "differs"});
    };
    check("uniform Thing { float a; };", "uniform Thing { int a; };");
    check("readonly buffer Thing { float a; };", "readonly buffer Thing { int a; };");
    check("uniform sampler2D Thing;", "uniform sampler3D Thing;");
}

} // namespace dihedral::tests
