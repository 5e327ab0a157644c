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
    Write("Reader.glsl", "\nfloat Read(int i) { return interpolateAtCentroid(values[i]); }\n");
    CheckError(Concat(plainVertexStage, "out float values[2];\nvoid Unused() { values[0] = 1.0; }\n",
                      "#pragma stage fragment\nin float values[2];\nout vec4 color;\n#include \"Reader.glsl\"\n",
                      "void main() { color = vec4(Read(int(gl_FragCoord.x))); }\n"),
               {"Reader.glsl:2: error: Direct3D's compiler refuses this: X"});
}

TEST_CASE_METHOD(cShaderFolder, "A compiler that cannot be loaded is named") {
    options.hlslCompiler = Path() / "Missing.dll";
    CheckFailure(Build(plainVertexStage), eResult::Unsupported, {"Missing.dll"});
}

} // namespace dihedral::tests
