#include "../Graphics/Drivers.h"
#include "../Graphics/Harness.h"

#include <Checks/ArrayLoops.h>
#include <Checks/Atomics.h>
#include <Checks/Barriers.h>
#include <Checks/Bits.h>
#include <Checks/ControlFlow.h>
#include <Checks/Floats.h>
#include <Checks/FoldedFloats.h>
#include <Checks/FoldedIndexing.h>
#include <Checks/FoldedIntegers.h>
#include <Checks/Indexing.h>
#include <Checks/Integers.h>
#include <Checks/Interpolation.h>
#include <Checks/LocalArrays.h>
#include <Checks/Sampling.h>
#include <Dihedral/Engine/Shaders/sShaderPackage.h>

#include <algorithm>
#include <cstring>

namespace dihedral::tests {
namespace {

// As Checks/Check.glsl writes it.
struct sReport {
    float failedLine = 0;
    float found = 0;
    float checkCount = 0;
    float unused = 0;
};

void CheckReports(std::span<const sReport> reports) {
    for (const sReport& report : reports) {
        INFO("line " << report.failedLine << " found " << report.found << ", at " << &report - reports.data());
        REQUIRE(report.failedLine == 0);
        REQUIRE(report.checkCount > 0);
    }
}

void SkipWithWinesCompiler(const cShader& shader, std::string_view reason) {
    sShaderPackage package;
    REQUIRE(DecodeShaderPackage(shader.Bytes(), package));
    if (std::ranges::all_of(package.stages, [](const sStageSource& stage) { return stage.bytecode.empty(); }))
        SkipOn(eDriver::WineCompiler, reason);
}

void DrawChecks(const cMaterial& material) {
    const sImage picture = DrawInto(MakeTarget(eFormat::RGBA32Float), [&] {
        material.Bind();
        MakeMesh().Draw();
    });
    std::vector<sReport> reports(side * side);
    std::memcpy(reports.data(), picture.bytes.data(), reports.size() * sizeof(sReport));
    CheckReports(reports);
}

void DrawChecks(const cShader& shader) {
    DrawChecks(MakeMaterial(shader));
}

void DispatchChecks(const cShader& shader) {
    std::array<sReport, 16> reports{};
    const cBuffer buffer = MakeBuffer({.size = sizeof reports});
    cMaterial material = MakeMaterial(shader);
    REQUIRE(material.SetBuffer("Reports", buffer));
    REQUIRE(material.SetBuffer("State", MakeBuffer({.size = 16})));
    Graphics::Dispatch(material, 1);
    REQUIRE(buffer.Read(std::as_writable_bytes(std::span(reports))));
    CheckReports(reports);
}

} // namespace

TEST_CASE_METHOD(cGraphicsTest, "Integer operators have one result for negative, zero and extreme arguments") {
    DrawChecks(checks::Integers);
    DrawChecks(checks::FoldedIntegers);
}

TEST_CASE_METHOD(cGraphicsTest, "Functions of floats have one result for negative, zero and extreme arguments") {
    DrawChecks(checks::Floats);
    DrawChecks(checks::FoldedFloats);
}

TEST_CASE_METHOD(cGraphicsTest, "Counts and positions of bits are signed") {
    SkipWithWinesCompiler(checks::Bits, "Wine's compiler lacks the functions of bits");
    DrawChecks(checks::Bits);
}

TEST_CASE_METHOD(cGraphicsTest, "Vectors, matrices and arrays in structs take an index chosen at run time") {
    DrawChecks(checks::Indexing);
    DrawChecks(checks::FoldedIndexing);
}

TEST_CASE_METHOD(cGraphicsTest,
                 "Local arrays can hold matrices, structs, or more scalars than Direct3D has registers") {
    SkipWithWinesCompiler(checks::LocalArrays, "Wine's compiler loses writes to an array of matrices or structs");
    DrawChecks(checks::LocalArrays);
}

TEST_CASE_METHOD(cGraphicsTest, "A write to an array just before a break, a continue or a return is kept") {
    DrawChecks(checks::ArrayLoops);
}

TEST_CASE_METHOD(cGraphicsTest, "Loops can take derivatives, and a switch can continue and discard") {
    DrawChecks(checks::ControlFlow);
}

TEST_CASE_METHOD(cGraphicsTest, "Gathers, projections and levels of detail read the same texels") {
    SkipWithWinesCompiler(checks::Sampling, "Wine's compiler lacks textureQueryLod and offsets on a shadow texture");
    SkipOn(eDriver::WineD3d, "Wine's Direct3D gives 0 for the level of detail");
    std::array<float, 16> texels{};
    for (std::size_t i = 0; i < texels.size(); ++i)
        texels[i] = static_cast<float>(i) / 16;
    cRenderTarget depths;
    REQUIRE(depths.Initialize({.width = 4, .height = 4, .depth = {eFormat::Depth32Float}}));
    MakeEffect(Shaders::Depth).Bind();
    Graphics::BeginPass({.target = &depths});
    for (int i = 0; i < 16; ++i)
        MakeMesh().Draw(Covering({i % 4, i / 4, 1, 1}, texels[i], 4));
    Graphics::EndPass();

    cMaterial material = MakeMaterial(checks::Sampling);
    cTexture map = MakeTexture({.width = 4, .height = 4, .format = eFormat::R32Float, .mips = allMips});
    REQUIRE(map.Update(texels));
    REQUIRE(material.SetTexture("map", map, {.filter = eFilter::Nearest}));
    REQUIRE(material.SetTexture("depths", depths.Depth(), {.filter = eFilter::Nearest}));
    DrawChecks(material);
}

TEST_CASE_METHOD(cGraphicsTest, "A varying can be read at the centroid, a sample or an offset") {
    SkipWithWinesCompiler(checks::Interpolation, "Wine's compiler lacks interpolateAt*");
    SkipOn(eDriver::WineD3d, "Wine's Direct3D cannot interpolate at an offset");
    DrawChecks(checks::Interpolation);
}

TEST_CASE_METHOD(cGraphicsTest, "A barrier can depend on a buffer, or on the invocation's number") {
    SkipWithWinesCompiler(checks::Barriers, "Wine's compiler lacks barriers");
    DispatchChecks(checks::Barriers);
}

TEST_CASE_METHOD(cGraphicsTest, "Atomic minima and maxima keep their sign, and invocations can race") {
    SkipWithWinesCompiler(checks::Atomics, "Wine's compiler lacks atomics");
    SkipOn(eDriver::WineD3d, "Wine's Direct3D gives wrong results here, where DXVK is right with the same bytecode");
    DispatchChecks(checks::Atomics);
}

} // namespace dihedral::tests
