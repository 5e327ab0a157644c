#include "../Images/SampleImages.h"
#include "../Images/sDdsFile.h"
#include "../Shaders/SamplePackages.h"
#include "Writers.h"
#include "cFailingAllocations.h"
#include "cGltfBuilder.h"

#include <Dihedral/Engine/Scenes/SceneFiles.h>

namespace dihedral::tests {
namespace {

// Fails each allocation of `call` in turn: that one alone, and then all from it on. `isOutputRight` is told whether
// the call succeeded, and must put back whatever it changed.
void FailEachAllocation(const std::function<cResult()>& call, const std::function<bool(bool)>& isOutputRight) {
    for (const bool keepsFailing : {false, true}) {
        std::size_t index = 0;
        for (bool hasFailed = true; hasFailed; ++index) {
            const std::size_t heapBefore = LiveHeapBytes();
            eResult code{};
            {
                const cFailingAllocations failing(index, keepsFailing);
                code = call().Code();
                hasFailed = failing.HasFailed();
            }
            const bool hasLeaked = code != eResult::Success && LiveHeapBytes() != heapBefore;
            INFO("allocation " << index << (keepsFailing ? " and all after it" : ""));
            REQUIRE((code == eResult::Success || (code == eResult::OutOfMemory && hasFailed)));
            REQUIRE(!hasLeaked);
            REQUIRE(isOutputRight(code == eResult::Success));
        }
        CHECK(index > 1);
    }
}

template <typename Output, typename Read>
void CheckReader(const Read& read) {
    Output expected{};
    REQUIRE(read(expected));
    Output output{};
    FailEachAllocation(
        [&] { return read(output); },
        [&](bool succeeded) { return std::exchange(output, Output{}) == (succeeded ? expected : Output{}); });
}

void CheckModelReader(const std::filesystem::path& path, unsigned threads = 1) {
    INFO(ToUtf8(path.filename()));
    using ModelAndLibraries = std::pair<sModelData, std::vector<std::filesystem::path>>;
    CheckReader<ModelAndLibraries>([&](ModelAndLibraries& output) {
        return ReadModel(path, output.first, {.threads = threads, .materialLibraries = &output.second});
    });
}

// A concave face, a crease, colours, an index that points ahead, and materials out of order.
constexpr std::string_view awkwardObj = "v 0 0 0 1 0 0\nv 2 0 0\nv 2 2 0\nv 1 1 0\nv 0 2 0\nvt 0 0\nvt 1 0\nvt 0 1\n"
                                        "g a group with a long name\nusemtl a\nf 2 3 4 5 1\nusemtl b\nf 2/1 1/2 6/3\n"
                                        "v 0 0 1\nusemtl a\nf 1 5 6\n";

} // namespace

TEST_CASE("Reading a scene survives running out of memory") {
    const cScratchFolder folder;
    const std::filesystem::path glb = folder.Write("a.glb", GltfLeg()), mesh = folder.Path("a.mesh");
    sSceneData scene;
    REQUIRE(ReadScene(glb, scene));
    REQUIRE(WriteScene(mesh, scene));
    for (const std::filesystem::path& path : {glb, mesh})
        CheckReader<sSceneData>([&](sSceneData& output) { return ReadScene(path, output); });
    CheckModelReader(glb);
}

TEST_CASE("Reading a model survives running out of memory") {
    const cScratchFolder folder;
    folder.Write("a picture.png", "");
    folder.Write("a.mtl", "newmtl a\nnorm A Picture.PNG\nnewmtl b\nKd 1 0 0");
    const std::filesystem::path obj = folder.Write("a.obj", Concat("mtllib a.mtl\n", awkwardObj));
    REQUIRE(WriteModel(folder.Path("a.mesh"), Loaded(obj)));
    REQUIRE(WriteModel(folder.Path("a.3vn"), Loaded(obj)));
    for (const char* name : {"a.obj", "a.mesh", "a.3vn"}) {
        const std::filesystem::path path = folder.Path(name);
        CheckModelReader(path);
        cPolyhedron expected;
        REQUIRE(ReadPolyhedron(path, expected));
        cPolyhedron read;
        FailEachAllocation([&] { return ReadPolyhedron(path, read); },
                           [&](bool succeeded) {
                               return std::exchange(read, {}).Data() ==
                                      (succeeded ? expected.Data() : sPolyhedronData{});
                           });
    }
}

TEST_CASE("Reading an OBJ on several threads survives running out of memory") {
    std::string text;
    for (int block = 0; block < 7; ++block)
        text += Concat(threePositions, "v 1 1 0\nv 0 1 0\nf -5 -4 -3 -2 -1\n#", std::string(60'000, ' '), '\n');
    const cScratchFolder folder;
    CheckModelReader(folder.Write("a.obj", text), 3);
}

TEST_CASE("Reading an image survives running out of memory") {
    const cScratchFolder folder;
    for (const std::string& file : {GreyPng(2, 1, 8, PackBytes({0, 1, 2})), TgaFile(2, 40, 40, NoiseBytes(4800)),
                                    BmpFile(4, 1, NoiseBytes(12)), RedAboveBlueGif(), GreyJpeg(8), RunLengthHdr(),
                                    sDdsFile{}.With(NoiseBytes(64)), sDdsFile{.dxgiFormat = 87}.With(NoiseBytes(64))}) {
        INFO(QuoteJson(file.substr(0, 4)));
        const std::filesystem::path path = folder.Write("image", file);
        CheckReader<sImage>([&](sImage& image) { return ReadImage(path, image); });
    }
}

TEST_CASE("Reading a shader or its recipe survives running out of memory") {
    const std::vector<std::byte> bytes = EncodeShaderPackage(SamplePackage());
    CheckReader<sShaderPackage>([&](sShaderPackage& package) { return DecodeShaderPackage(bytes, package); });
    const cScratchFolder folder;
    const std::filesystem::path path = folder.Path("a.recipe");
    REQUIRE(WriteShaderRecipe(path, {"", {"ShaderBuilder"}, {"a.glsl"}}));
    CheckReader<sShaderRecipe>([&](sShaderRecipe& recipe) { return ReadShaderRecipe(path, recipe); });
}

TEST_CASE("A writer that runs out of memory leaves the old files") {
    for (const sWriter& writer : AllWriters()) {
        INFO(writer.name);
        const cScratchFolder folder;
        const std::filesystem::path path = folder.Path(writer.name);
        WriteOldFiles(folder, writer);
        REQUIRE(writer.write(path));
        const FolderContents expected = ContentsOf(folder);
        const FolderContents old = WriteOldFiles(folder, writer);
        FailEachAllocation([&] { return writer.write(path); },
                           [&](bool succeeded) {
                               const bool isRight = ContentsOf(folder) == (succeeded ? expected : old);
                               if (succeeded)
                                   WriteOldFiles(folder, writer);
                               return isRight;
                           });
    }
}

} // namespace dihedral::tests
