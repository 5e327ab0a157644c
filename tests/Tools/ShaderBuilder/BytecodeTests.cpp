#include "cShaderFolder.h"

namespace dihedral::tests {

TEST_CASE_METHOD(cShaderFolder, "On Windows each stage gets bytecode, which holds the HLSL only for debugging") {
    const auto vertexBytecode = [&] {
        const sShaderPackage package = Package(plainVertexStage);
        CHECK(package.Stage(eShaderStage::Fragment).bytecode.empty());
        const std::vector<std::byte>& bytes = package.Stage(eShaderStage::Vertex).bytecode;
        return std::string(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    };
    CHECK(vertexBytecode().starts_with("DXBC"));
    CHECK_FALSE(Holds(vertexBytecode(), "vert_main"));
    options.debug = true;
    CHECK(Holds(vertexBytecode(), "vert_main"));
}

TEST_CASE_METHOD(cShaderFolder, "What Direct3D's compiler refuses stops the build, at its line of GLSL") {
    Write("Endless.glsl", "\nfloat Spin(float x) { while (true) { x += 1.0; } return x; }\n");
    CheckError(Concat(plainVertexStage, "#pragma stage fragment\nout vec4 color;\n#include \"Endless.glsl\"\n",
                      "void main() { color = vec4(Spin(gl_FragCoord.x)); }\n"),
               {"Endless.glsl:2: error: Direct3D's compiler refuses this: X3696"});
}

TEST_CASE_METHOD(cShaderFolder, "A compiler that cannot be loaded is named") {
    options.hlslCompiler = Path() / "Missing.dll";
    CheckFailure(Build(plainVertexStage), eResult::Unsupported, {"Missing.dll"});
}

} // namespace dihedral::tests
