#include "cShaderFolder.h"

namespace dihedral::tests {

namespace {

std::string HlslStruct(const std::string& hlsl, std::string_view name) {
    const std::size_t start = hlsl.find('{', hlsl.find(Concat("struct SPIRV_Cross_", name))) + 1;
    return hlsl.substr(start, hlsl.find('}', start) - start);
}

} // namespace

TEST_CASE_METHOD(cShaderFolder, "Varyings match by name, with one HLSL signature") {
    const sShaderPackage package = Package(R"(#pragma stage vertex
out vec2 first; out mat2 second; out float third;
void main() { first = vec2(1); second = mat2(2); third = 3; gl_Position = vec4(0); }
#pragma stage fragment
in vec4 unread; flat in float third; out vec4 color;
void main() { color = vec4(gl_FrontFacing ? third : 0.0); })");
    const auto& [vertex, fragment, compute] = package.stages;
    CHECK(Holds(vertex.glsl, "layout(location = 3) flat out float third;"));
    CHECK(Holds(fragment.glsl, "layout(location = 3) flat in float third;"));
    CHECK(!Holds(fragment.glsl, "unread"));
    CHECK(HlslStruct(fragment.hlsl, "Input") ==
          HlslStruct(vertex.hlsl, "Output") + "    bool gl_FrontFacing : SV_IsFrontFace;\n");
}

TEST_CASE_METHOD(cShaderFolder, "Varyings that do not match are named") {
    const std::string start = "#pragma stage vertex\nout vec2 uv; out vec2 unwritten;\n"
                              "void main() { uv = vec2(0); gl_Position = vec4(0); }\n#pragma stage fragment\n";
    const auto reading = [&](std::string_view type, std::string_view name) {
        return Concat(start, "in ", type, ' ', name, ";\nout float c; void main() { c = ", name, ".x; }");
    };
    CheckError(reading("vec2", "st"), {"Test.glsl:5:", "st", "never writes"});
    CheckError(reading("vec2", "unwritten"), {"Test.glsl:5:", "unwritten", "never writes"});
    CheckError(reading("vec3", "uv"), {"Test.glsl:5:", "uv", "vec3", "vec2"});
}

TEST_CASE_METHOD(cShaderFolder,
                 "The vertex signature is the object's rows, its block, the attributes and the indices") {
    const sShaderPackage package = Package(R"(uniform Object { vec4 tint; float size; } object;
#pragma stage vertex
in uvec2 inJoints; in vec3 inUnread; layout(location = 0) in ivec3 inCell;
void main() { gl_Position = vec4(inJoints, inCell.x, gl_InstanceIndex); }
#pragma stage fragment
out vec4 color; void main() { color = object.tint; })");
    CHECK(package.inputs ==
          std::vector<sShaderInput>{{"inCell", 6, eScalar::Int, 3}, {"inJoints", 7, eScalar::Uint, 2}});
    CHECK(package.readsInstanceIndex);
    CHECK(!package.readsVertexIndex);
    REQUIRE(package.blocks.size() == 1);
    CHECK(package.blocks[0].scope == eBlockScope::Object);
    CHECK(package.blocks[0].size == 32);
    CHECK(HlslStruct(package.stages[0].hlsl, "Input") == R"(
    float4 dihedralInstance0_ : TEXCOORD0;
    float4 dihedralInstance1_ : TEXCOORD1;
    float4 dihedralInstance2_ : TEXCOORD2;
    float4 dihedralInstance3_ : TEXCOORD3;
    uint4 dihedralInstance4_ : TEXCOORD4;
    uint4 dihedralInstance5_ : TEXCOORD5;
    int3 inCell_ : TEXCOORD6;
    uint2 inJoints_ : TEXCOORD7;
    uint gl_InstanceIndex : SV_InstanceID;
)");
    CHECK(Holds(package.stages[0].glsl, "gl_InstanceID"));
    for (const sStageSource& stage : package.stages) {
        CHECK(!Holds(stage.glsl + stage.hlsl, "BaseInstance"));
        CHECK(!Holds(stage.glsl, "uniform"));
    }
}

TEST_CASE_METHOD(cShaderFolder, "The Object block's members come from their std140 places") {
    const std::string glsl = Package(R"(layout(std140) uniform Object { float a; layout(offset = 24) ivec2 b; mat2 m; };
#pragma stage vertex
void main() { gl_Position = vec4(a, m * b, 1); })")
                                 .stages[0]
                                 .glsl;
    CHECK(Holds(glsl, "a = uintBitsToFloat(dihedralInstance4.x);"));
    CHECK(Holds(glsl, "b = ivec2(dihedralInstance5.zw);"));
    CHECK(Holds(glsl, "m[1] = uintBitsToFloat(dihedralInstance7.xy);"));
}

TEST_CASE_METHOD(cShaderFolder, "Slots are shared by the stages, and what neither uses takes none") {
    const sShaderPackage package = Package(R"(
uniform Unread { float a; }; uniform Object { float b; }; uniform sampler2D unread;
uniform Fog { float fog; }; layout(binding = 5) uniform Material { float gloss; };
uniform samplerCube sky; uniform sampler2DArrayShadow shadows;
readonly buffer Points { uint count; vec3 points[]; };
#pragma stage vertex
void main() { gl_Position = texture(sky, points[0]) * fog; }
#pragma stage fragment
layout(location = 1) out ivec2 id; layout(location = 0) out vec3 color;
void main() { color = points[1] * gloss * fog * texture(shadows, vec4(0)); id = ivec2(0); })");
    REQUIRE(package.blocks.size() == 2);
    CHECK((package.blocks[0].name == "Fog" && package.blocks[0].scope == eBlockScope::Frame));
    CHECK((package.blocks[1].slot == 1 && package.blocks[1].scope == eBlockScope::Material));
    CHECK(built.blocks.size() == 4);
    CHECK(package.resources ==
          std::vector<sShaderResource>{{.name = "Points", .kind = eShaderResource::ReadBuffer, .minimumBytes = 32},
                                       {"sky", eShaderResource::Texture, 0, eTextureType::Cube},
                                       {"shadows", eShaderResource::ShadowTexture, 1, eTextureType::Array}});
    CHECK(package.outputs == std::vector<sShaderOutput>{{0, eScalar::Float, 3}, {1, eScalar::Int, 2}});
    const sStageSource& fragment = package.Stage(eShaderStage::Fragment);
    CHECK(Holds(fragment.hlsl, "Material_ : register(b1)"));
    CHECK(Holds(fragment.hlsl, "shadows_ : register(t1)"));
    CHECK(Holds(fragment.hlsl, "Buffer<uint> dihedralBuffer0 : register(t16)"));
    CHECK(Holds(fragment.glsl, "layout(binding = 1, std140) uniform Material"));
    CHECK(Holds(fragment.glsl, "layout(binding = 0, std430) readonly buffer Points"));
    CHECK(!Holds(fragment.glsl + fragment.hlsl, "sky"));
}

TEST_CASE_METHOD(cShaderFolder, "A block's identity follows its name and its members alone") {
    const auto layout = [&](const std::string& block) {
        REQUIRE(Build(block + '\n' + plainVertexStage));
        return built.blocks.at(0).block.layout;
    };
    const std::uint64_t original = layout("uniform Fog { vec3 color; float density; } fog;");
    CHECK(original == 0xBB65760B78D73FD5); // .shader files store it
    CHECK(layout("uniform Fog {vec3 color;float density;};\n#pragma default density 1") == original);
    CHECK(layout("uniform Haze { vec3 color; float density; };") != original);
    CHECK(layout("uniform Fog { vec3 color; float depth; };") != original);
    CHECK(layout("uniform Fog { vec3 color; int density; };") != original);
    CHECK(layout("uniform Fog { vec3 color; layout(offset = 16) float density; };") != original);
}

TEST_CASE_METHOD(cShaderFolder, "The View block is laid out as sViewConstants") {
    REQUIRE(Build("#include <Dihedral/Standard.glsl>\n" + plainVertexStage));
    std::vector<std::pair<std::string, std::size_t>> offsets;
    for (const shaders::sMember& member : built.blocks.at(0).type.members)
        offsets.emplace_back(member.name, member.offset);
    CHECK(built.blocks[0].block.size == sizeof(sViewConstants));
    CHECK(offsets == decltype(offsets){{"view", offsetof(sViewConstants, view)},
                                       {"projection", offsetof(sViewConstants, projection)},
                                       {"viewProjection", offsetof(sViewConstants, viewProjection)},
                                       {"inverseViewProjection", offsetof(sViewConstants, inverseViewProjection)},
                                       {"cameraPosition", offsetof(sViewConstants, cameraPosition)},
                                       {"time", offsetof(sViewConstants, time)},
                                       {"viewport", offsetof(sViewConstants, viewport)}});
}

} // namespace dihedral::tests
