#include "Results.h"
#include "SamplePackages.h"

#include <functional>

namespace dihedral::tests {

namespace {

std::vector<std::byte> PackageFromHex(std::string_view hex) {
    std::vector<std::byte> bytes;
    for (std::size_t i = 0; i < hex.size(); i += 2)
        bytes.push_back(static_cast<std::byte>(std::stoi(std::string(hex.substr(i, 2)), nullptr, 16)));
    return bytes;
}

} // namespace

TEST_CASE("A shader package survives encoding") {
    for (const sShaderPackage& original : {SamplePackage(), SampleComputePackage()}) {
        sShaderPackage package;
        REQUIRE(DecodeShaderPackage(EncodeShaderPackage(original), package));
        CHECK(package == original);
    }
}

TEST_CASE("A shader package keeps its bytecode") {
    sShaderPackage original = SamplePackage();
    original.stages[1].bytecode = {std::byte{0}, std::byte{255}};
    sShaderPackage package;
    REQUIRE(DecodeShaderPackage(EncodeShaderPackage(original), package));
    CHECK(package == original);
}

TEST_CASE("Shader packages of version 1 open") {
    sShaderPackage package;
    constexpr std::string_view drawing =
        "894448534844520a010000000600000053616d706c65010001020000007668020000007667020000006668020000006667000000"
        "00000000000100000006000000696e43656c6c0500000001030000000100000007000000020200000002000000080000004d6174"
        "657269616c01efcdab896745230107000000100000001000000009090909090909090909090909090909060000004f626a656374"
        "02020000000000000000000000100000000000000002000000030000006d6170010f000000020000020000000006000000506f69"
        "6e747302070000000000000030000000f6734fdb4c92eaf6";
    REQUIRE(DecodeShaderPackage(PackageFromHex(drawing), package));
    CHECK(package == SamplePackage());
    constexpr std::string_view compute =
        "894448534844520a0100000001000000430000000000000000000000000000000000000001000000680100000067000000000000"
        "0000000000000100000001000000690401000000030118000000000041898e1fe09bb067";
    REQUIRE(DecodeShaderPackage(PackageFromHex(compute), package));
    CHECK(package == SampleComputePackage());
}

TEST_CASE("Shader packages of version 2 open") {
    sShaderPackage expected = SamplePackage();
    expected.stages[1].bytecode = {std::byte{1}, std::byte{2}};
    expected.mergingStages = {{{"VH", "VG", {std::byte{3}}}, {"FH", "FG"}, {}}};
    expected.isPlacedByCamera = true;
    expected.recordLocation = 6;
    expected.clipDistances = 3;
    expected.materialMembers = {{"cell", 4, eScalar::Int, 3}};
    expected.resources.push_back({.name = "paged", .slot = 1, .layerHalf = 5});
    expected.resources.push_back({.name = "samples", .slot = 2, .isMultisampled = true});
    constexpr std::string_view stored =
        "894448534844520a020000000600000053616d706c6501000101060000000300000000010000000400000063656c6c0400000001"
        "03000000010000000100000002000000564802000000564701000000030200000046480200000046470000000000000000000000"
        "00000000000200000076680200000076670000000002000000666802000000666702000000010200000000000000000000000001"
        "00000006000000696e43656c6c0500000001030000000100000007000000020200000002000000080000004d6174657269616c01"
        "efcdab896745230107000000100000001000000009090909090909090909090909090909060000004f626a656374020200000000"
        "00000000000000100000000000000004000000030000006d6170010f0000000200000200000000000006000000506f696e747302"
        "07000000000000003000000000000500000070616765640001000000000000000000000005000700000073616d706c6573000200"
        "000000000000000000000001723c2959b89ca74f";
    sShaderPackage package;
    REQUIRE(DecodeShaderPackage(PackageFromHex(stored), package));
    CHECK(package == expected);
}

TEST_CASE("A shader package with any byte changed, missing or added is refused") {
    const std::vector<std::byte> whole = EncodeShaderPackage(SamplePackage());
    sShaderPackage package = SampleComputePackage();
    for (std::size_t i = 0; i < whole.size(); ++i) {
        std::vector<std::byte> bytes = whole;
        bytes[i] ^= std::byte{0x81};
        CHECK(DecodeShaderPackage(bytes, package).Code() == (i / 4 == 2 ? eResult::Unsupported : eResult::InvalidFile));
        CHECK(DecodeShaderPackage(std::span(whole).first(i), package).Code() == eResult::InvalidFile);
    }
    std::vector<std::byte> longer = whole;
    longer.emplace_back();
    CheckFailure(DecodeShaderPackage(longer, package), eResult::InvalidFile, {"damaged"});
    CHECK(package == SampleComputePackage());
}

TEST_CASE("The names in a refused shader package are safe to print") {
    sShaderPackage package = SamplePackage();
    package.name = std::string(5000, 'n');
    package.blocks[0].name = package.resources[0].name = "a\n\x1B[2J";
    for (std::uint32_t* slot : {&package.resources[0].slot, &package.blocks[0].slot}) {
        *slot = 99;
        const cResult result = DecodeShaderPackage(EncodeShaderPackage(package), package);
        CheckFailure(result, eResult::InvalidFile, {R"("a\u000a\u001b[2J")"});
        CHECK(result.Message().size() < 300);
    }
}

TEST_CASE("A shader package with a value outside its range is refused") {
    const auto check = [](std::string_view word, const std::function<void(sShaderPackage&)>& change) {
        sShaderPackage package = SamplePackage();
        change(package);
        CheckFailure(DecodeShaderPackage(EncodeShaderPackage(package), package), eResult::InvalidFile,
                     {"Sample", word});
    };
    check("languages", [](auto& package) { package.stages[1].hlsl.clear(); });
    check("vertex stage", [](auto& package) { package.stages[0] = {}; });
    check("compute stage alone", [](auto& package) { package.stages[2] = {"h", "g"}; });
    check("location 4", [](auto& package) { package.inputs[0].location = 4; });
    check("location 16", [](auto& package) { package.inputs[0].location = 16; });
    check("type", [](auto& package) { package.inputs[0].components = 5; });
    check("location 7", [](auto& package) { package.outputs.push_back({7}); });
    check("type", [](auto& package) { package.outputs[0].scalar = eScalar{3}; });
    check("slot 8", [](auto& package) { package.blocks[0].slot = 8; });
    check("32 bytes", [](auto& package) { package.blocks[0].size = 32; });
    check("144 bytes", [](auto& package) { package.blocks[1].size = 144; });
    check("View", [](auto& package) { package.blocks[0].name = "View"; });
    check("scope", [](auto& package) { package.blocks[1].scope = eBlockScope::Material; });
    check("scope", [](auto& package) { package.blocks[1].scope = eBlockScope{3}; });
    check("slot 16", [](auto& package) { package.resources[0].slot = 16; });
    check("slot 8", [](auto& package) { package.resources[1].slot = 8; });
    check("Points", [](auto& package) { package.resources[1].kind = eShaderResource{9}; });
    check("map", [](auto& package) { package.resources[0].imageFormat = eFormat::Count; });
    check("merging stages", [](auto& package) { package.mergingStages[0] = package.stages[0]; });
    check("location 5", [](auto& package) {
        package.mergingStages = package.stages;
        package.recordLocation = 5;
    });
    check("its layer", [](auto& package) { package.resources[0].layerHalf = 2; });
    check("its layer", [](auto& package) { package.resources[0] = {.name = "map", .layerHalf = 16}; });
}

} // namespace dihedral::tests
