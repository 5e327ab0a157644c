#include "cShaderFolder.h"

#include <cstring>

namespace dihedral::tests {

TEST_CASE_METHOD(cShaderFolder, "A version line, a BOM, comments and any line ending change nothing") {
    const sShaderPackage clean = Package(plainVertexStage);
    CHECK(clean.name == "Test");
    for (const std::string_view ending : {"\r\n", "\r", " // caf\xE9\n", " /* a\n#pragma stage compute */\n"}) {
        std::string source = "\xEF\xBB\xBF";
        for (const char character : "#version 450 core\n" + plainVertexStage)
            source += character == '\n' ? std::string(ending) : std::string(1, character);
        CHECK(Package(source) == clean);
    }
    CHECK(Package("  #  pragma  stage \\\n vertex\nin vec4 inPosition; void main() { gl_Position = inPosition; }") ==
          clean);
}

TEST_CASE_METHOD(cShaderFolder, "Each stage sees the common text, its own text and its own macro") {
    const sShaderPackage package = Package(R"(
#ifdef DIHEDRAL_VERTEX
#define VALUE 12.0
#elif defined(DIHEDRAL_FRAGMENT)
#define VALUE 34.0
#endif
#pragma stage fragment
#define OWN VALUE
out float color; void main() { color = OWN; }
#pragma stage vertex
#define OWN -VALUE
void main() { gl_Position = vec4(OWN); })");
    CHECK(Holds(package.Stage(eShaderStage::Vertex).glsl, "-12.0"));
    CHECK(Holds(package.Stage(eShaderStage::Fragment).hlsl, "34.0"));
    CHECK(Package(plainVertexStage).Stage(eShaderStage::Fragment) == sStageSource{});
}

TEST_CASE_METHOD(cShaderFolder, "Faults in the list of stages are named") {
    CheckError("", {"Test.glsl:1:", "#pragma stage vertex"});
    CheckError("\n#pragma stage geometry\n", {"Test.glsl:2:", "vertex, fragment and compute"});
    CheckError(plainVertexStage + plainVertexStage, {"Test.glsl:4:", "line 1"});
    CheckError(plainVertexStage + "#pragma stage compute\n", {"Test.glsl:4:", "of its own"});
    CheckError("#if 1\n#pragma stage vertex\n#endif\n", {"Test.glsl:2:", "#if"});
    CheckError(plainVertexStage + "#pragma stage fragment\n", {"Test.glsl:4:", "entry point"});
    CheckError("#version 330\n" + plainVertexStage, {"Test.glsl:1:", "330"});
    CheckError(plainVertexStage + "/* open", {"Test.glsl:4:", "comment"});
    CheckError(std::string("\xFF\xFE#\0p\0", 6), {"Test.glsl:1:", "UTF-8"});
    CheckError("#pragma defualt x 1\n" + plainVertexStage, {"Test.glsl:1:", "defualt"});
    options.source = Path("Absent.glsl");
    CheckFailure(shaders::BuildShader(options, built), eResult::FileNotFound, {"Absent.glsl"});
}

TEST_CASE_METHOD(cShaderFolder, "An error names the user's file and line") {
    Write("lib/Outer.glsl", "/* two\nlines */\n#include \"Inner.glsl\"\n#ifdef OUTER\nfloat b = missing;\n#endif");
    Write("lib/Inner.glsl", "#define SUM 1 + \\\n 2\n#ifdef INNER\nfloat a = missing;\n#endif\n");
    const std::string includes = "#include <Dihedral/Lighting.glsl>\n#include \"lib/Outer.glsl\"\n";
    CheckError("#define INNER\n" + includes + plainVertexStage, {"Inner.glsl:4: error:", "missing"});
    CheckError("#define OUTER\n" + includes + plainVertexStage, {"Outer.glsl:5: error:", "missing"});
    CheckError(includes + "float c = missing;\n" + plainVertexStage, {"Test.glsl:3: error:", "missing"});
    CheckError(includes + plainVertexStage + "#pragma stage fragment\n" + includes + "\nvoid main() { missing; }",
               {"Test.glsl:10: error:", "missing"});
    CheckError(includes + "#error not ready\n" + plainVertexStage, {"Test.glsl:3: error:", "not ready"});
}

TEST_CASE_METHOD(cShaderFolder, "Includes are found beside their includer first, then in the folders") {
    const std::string body = "#pragma stage vertex\nvoid main() { gl_Position = vec4(VALUE); }";
    const auto beside = Write("Value.glsl", "#pragma once\nconst float VALUE = 12.0;");
    const auto inFolder = Write("include/Value.glsl", "#define VALUE 34.0");
    options.includeFolders = {Path("include")};
    CHECK(Holds(Package("#include \"Value.glsl\"\n#include \"include\\..\\Value.glsl\"\n" + body).stages[0].glsl,
                "12.0"));
    CHECK(built.files == std::vector{options.source, beside});
    CHECK(Holds(Package("#include <Value.glsl>\n#include <Dihedral/Standard.glsl>\n" + body).stages[0].glsl, "34.0"));
    CHECK(built.files == std::vector{options.source, inFolder});

    CheckError("\n#include \"Absent.glsl\"\n" + body, {"Test.glsl:2:", "Absent.glsl", "include"});
    Write("Loop.glsl", "\n\n#include \"Loop.glsl\"\n#include \"Loop.glsl\"\n");
    CheckError("#include \"Loop.glsl\"\n" + body, {"Loop.glsl:3:", "32 deep"});
    Write("Stage.glsl", "\n#pragma stage fragment\n");
    CheckError(plainVertexStage + "#include \"Stage.glsl\"\nvoid f() {}", {"Stage.glsl:2:", "included"});
}

TEST_CASE_METHOD(cShaderFolder, "A shader that includes Lighting.glsl can have cascades of its own") {
    CHECK(Build("#include <Dihedral/Lighting.glsl>\nuniform Cascades { vec4 ends; } cascades;\n" + plainVertexStage));
}

TEST_CASE_METHOD(cShaderFolder, "Includes that multiply are refused") {
    const auto includes = [](int count, std::string_view name) {
        std::string text;
        for (int i = 0; i < count; ++i)
            text += Concat("#include \"", name, "\"\n");
        return text;
    };
    Write("Empty.glsl", "");
    Write("Wide.glsl", includes(40, "Empty.glsl"));
    CheckError(includes(40, "Wide.glsl") + plainVertexStage, {"Wide.glsl:", "1024 includes"});
    Write("Large.glsl", std::string(1'000'000, ' '));
    CheckError(includes(1000, "Large.glsl") + plainVertexStage, {"Test.glsl:5:", "4194304 bytes"});
    Write("Larger.glsl", std::string((1 << 20) + 1, ' '));
    CheckError(includes(1, "Larger.glsl") + plainVertexStage, {"Test.glsl:1:", "the limit is 1048576"});
}

TEST_CASE_METHOD(cShaderFolder, "Defines reach the source, and stay one line of it") {
    options.defines = {"ON", "SIZE=3.0 + 4.0"};
    CHECK(Holds(Package("#pragma stage vertex\nvoid main() { gl_Position = vec4(ON + SIZE); }").stages[0].glsl, "8.0"));
    for (const char* define : {"A=1\n#error", "1A", "", "A=/*"}) {
        options.defines = {define};
        CheckFailure(Build(plainVertexStage), eResult::InvalidArgument, {"Test.glsl", "NAME=VALUE"});
    }
}

TEST_CASE_METHOD(cShaderFolder, "Pragmas work in includes, and obey conditions") {
    Write("Look.glsl", R"(uniform Material { float a; ivec2 b; }; uniform sampler2D map;
#ifdef SET
#pragma default b -3 0x10
#pragma default map normal
#pragma bounded
#endif)");
    const char* source = "#include \"Look.glsl\"\n#pragma stage vertex\nvoid main() { gl_Position = texture(map, b); }";
    sShaderPackage package = Package(source);
    CHECK(package.blocks.at(0).defaults.empty());
    CHECK(package.resources.at(0).defaultTexture == eDefaultTexture::None);
    CHECK(!package.staysWithinBounds);

    options.defines = {"SET"};
    package = Package(source);
    const std::array<std::int32_t, 4> expected{0, 0, -3, 16};
    REQUIRE(package.blocks.at(0).defaults.size() == sizeof expected);
    CHECK(std::memcmp(package.blocks[0].defaults.data(), expected.data(), sizeof expected) == 0);
    CHECK(package.resources.at(0).defaultTexture == eDefaultTexture::FlatNormal);
    CHECK(package.staysWithinBounds);
}

TEST_CASE_METHOD(cShaderFolder, "A wrong default is named") {
    const auto check = [&](std::string_view pragma, std::string_view word) {
        CheckError(
            Concat("uniform A { vec2 v; uint n; float both; } a; uniform B { float both; } b; uniform samplerCube "
                   "sky; uniform sampler2D map;\n#pragma default v 1 2\n#pragma default ",
                   pragma, '\n', plainVertexStage),
            {"Test.glsl:3:", word});
    };
    check("absent 1", "absent");
    check("", "no block member");
    check("n 1 2", "needs 1 values, but has 2");
    check("n -1", "-1");
    check("n 1.5", "1.5");
    check("A.both 1e39", "1e39");
    check("A.both red", "red");
    check("both 1", "BLOCK.both");
    check("A.v 1 3", "Test.glsl:2");
    check("sky white", "sampler2D");
    check("map grey", "white, black or normal");
}

} // namespace dihedral::tests
