#include "../QuadFiles.h"
#include "../TestFont.h"
#include "cDriverFaults.h"
#include "cFailingAllocations.h"
#include "cWorkload.h"

#include <catch2/generators/catch_generators.hpp>

#include <algorithm>

namespace dihedral::tests {
namespace {

enum class eShortage : std::uint8_t { OneAllocation, EveryLaterAllocation, OneDriverCall };

class cShortageTest : public cOwnDeviceTest {
protected:
    static sGraphicsDescriptor Settings(eShortage shortage) {
        sGraphicsDescriptor settings = TestSettings();
        // The driver would report the calls on an object that it was kept from making.
        settings.debug = shortage != eShortage::OneDriverCall;
        return settings;
    }

    // A try may leave a cache or an array grown, which moves the later allocations up. The same index is then tried
    // again, so that none is passed over, until the heap has a size that it has had before. A leak never lets it.
    void FailEachInTurn(eShortage shortage, const sStep& step, const std::function<void()>& afterFailure) {
        constexpr int mostRepeats = 100;
        std::array<std::size_t, mostRepeats> sizes{};
        int repeats = 0;
        for (std::size_t index = 0;;) {
            CAPTURE(step.name, index);
            sizes[repeats] = LiveHeapBytes();
            const eOutcome outcome = TryWithFault(shortage, step, index);
            if (outcome == eOutcome::NoFault)
                return;
            ++failures;
            afterFailure();
            const bool isSettled = std::count(sizes.begin(), sizes.begin() + repeats + 1, LiveHeapBytes()) > 0;
            repeats = outcome == eOutcome::Failed && !isSettled ? repeats + 1 : 0;
            REQUIRE(repeats < mostRepeats);
            index += repeats == 0 ? 1 : 0;
        }
    }

    cDriverFaults driver;
    std::size_t failures = 0;

private:
    enum class eOutcome : std::uint8_t { Failed, Coped, NoFault };

    eOutcome TryWithFault(eShortage shortage, const sStep& step, std::size_t index) {
        cResult result;
        bool hasFailed = false;
        if (shortage == eShortage::OneDriverCall) {
            driver.Arm(index, eFault::OutOfMemory);
            result = step.run();
            hasFailed = driver.Disarm();
        } else {
            const cFailingAllocations failing(index, shortage == eShortage::EveryLaterAllocation);
            result = step.run();
            hasFailed = failing.HasFailed();
        }
        if (!hasFailed)
            REQUIRE(result);
        // Some work is optional, such as filling the shader cache.
        if (result)
            step.checkSuccess();
        else
            CheckFailure(result, eResult::OutOfMemory, {"out of memory"});
        return !hasFailed ? eOutcome::NoFault : result ? eOutcome::Coped : eOutcome::Failed;
    }
};

} // namespace

TEST_CASE_METHOD(cShortageTest, "Graphics starts after running out of memory at any point of starting", "[memory]") {
    const eShortage shortage = GENERATE(eShortage::EveryLaterAllocation, eShortage::OneDriverCall);
    CAPTURE(shortage);
    const sGraphicsDescriptor settings = Settings(shortage);
    // A real window has a swap chain, and a headless one is quicker.
    const sWindowDescriptor descriptor{.width = side, .height = side, .headless = shortage != eShortage::OneDriverCall};
    FailEachInTurn(shortage, {"the window", [&] { return window.Initialize(descriptor); }}, [] {});
    FailEachInTurn(shortage, {"Graphics", [&] { return Graphics::Initialize(window, settings); }}, [&] {
        Graphics::CleanUp();
        CHECK(driver.LeakedObjects() == 0);
    });
    CHECK(failures >= 6);
    cWitness witness;
    for (const sStep& step : witness.Steps())
        FailEachInTurn(shortage, step, [] { REQUIRE(Graphics::RenderFrame()); });
}

TEST_CASE_METHOD(cShortageTest, "A material that is set again after running out of memory has its maps", "[memory]") {
    const eShortage shortage = GENERATE(eShortage::OneAllocation, eShortage::OneDriverCall);
    CAPTURE(shortage);
    Start(Settings(shortage));
    const cScratchFolder folder;
    WritePicture(folder.Path("paint.png"), side, Plain(green));
    WritePicture(folder.Path("mask.png"), side, [](int x, int) { return x < 4 ? white : black; });
    const sMaterialData paint{.diffuseMap{.path = folder.Path("paint.png")},
                              .opacityMap{.path = folder.Path("mask.png")}};
    Graphics::SubmitConstants(
        Shaders::LitLighting{.sunColor = glm::vec3(0), .skyColor = glm::vec3(1), .groundColor = glm::vec3(1)});
    // Keeps the shader compiled.
    const cEffect caster = MakeEffect(Shaders::DepthCutOut);
    cModel model;
    REQUIRE(model.Initialize({.mesh = GeometryFactory::GenerateFullscreenQuad()}));
    const auto checkPicture = [&] {
        model.Draw();
        CheckPicture(ShowFrame(), Rectangles(black, {{{0, 0, 4, side}, green}}));
    };
    FailEachInTurn(shortage, {"a material", [&] { return model.SetMaterial(0, paint); }, checkPicture},
                   [] { REQUIRE(Graphics::RenderFrame()); });
    CHECK(failures > 0);
}

TEST_CASE_METHOD(cShortageTest, "A font loads and draws after running out of memory at any point", "[memory]") {
    const eShortage shortage =
        GENERATE(eShortage::OneAllocation, eShortage::EveryLaterAllocation, eShortage::OneDriverCall);
    CAPTURE(shortage);
    Start(Settings(shortage));
    const cScratchFolder folder;
    const std::filesystem::path file = folder.Write("Upper.ttf", sTestFont(eTestKerning::ClassesInExtension).File());
    const std::string lower = sTestFont(eTestKerning::KernTable, 4, 'a' - 'A').File();
    const auto attempt = [&](const sStep& step) {
        FailEachInTurn(shortage, step, [] { REQUIRE(Graphics::RenderFrame()); });
    };
    // Keeps the shader compiled.
    cFont other;
    REQUIRE(other.LoadFromMemory(lower, "Lower.ttf", {.atlasSide = 64}));
    Graphics::SubmitPixelCamera();

    cFont font;
    cText text;
    sImage frame;
    attempt({"a font", [&] { return font.Load(file, {.atlasSide = 64}); }});
    attempt({"a fallback", [&] { return font.AddFallbackFromMemory(lower, "Lower.ttf"); }});
    attempt({"a text", [&] { return text.Initialize(font, "é中", {.size = 8}); }});
    const auto draw = [&] {
        text.Draw({0, 0});
        font.Draw("AVa", {0, 8}, {.size = 8});
        DIHEDRAL_TRY(Graphics::RenderFrame());
        return Graphics::ReadFrame(frame);
    };
    const Painter ink = Rectangles(black, {{{0, 2, 7, 4}, white},
                                           {{3, 5, 1, 1}, black},
                                           {{0, 10, 9, 4}, white},
                                           {{3, 8, 2, 6}, white},
                                           {{5, 10, 1, 4}, black}});
    attempt({"a frame of new glyphs", draw, [&] { CheckPicture(frame, ink); }});
    CHECK(failures >= (shortage == eShortage::OneDriverCall ? 2 : 50));
}

// A system may have thousands of fonts, so this stops once the search is well into its folders.
TEST_CASE("The search for a system font can run out of memory", "[memory]") {
    for (std::size_t index = 0; index < 200; ++index) {
        CAPTURE(index);
        std::filesystem::path path;
        std::optional<cFailingAllocations> failing(std::in_place, index, true);
        const cResult result = FindSystemFont(path);
        const bool hasFailed = failing->HasFailed();
        failing.reset();
        CHECK(result.Code() == (hasFailed ? eResult::OutOfMemory : eResult::Success));
    }
}

TEST_CASE_METHOD(cShortageTest, "A retained list loses no object to a change that runs out of memory", "[memory]") {
    Start();
    const cEffect effect = MakeEffect();
    const cMesh quad = MakeMesh();
    cRetainedList list;
    REQUIRE(list.Initialize());
    const auto attempt = [&](const char* name, const std::function<cResult()>& run) {
        FailEachInTurn(eShortage::OneAllocation, {name, run}, [] {});
    };
    const auto drawFrame = [&] {
        list.Draw();
        return Graphics::RenderFrame();
    };
    // More than one cluster holds. The last row lies under the others, in a layer of its own.
    std::array<eRetainedObject, std::size_t{side} * (side + 1)> objects{};
    for (int i = 0; i < std::ssize(objects); ++i) {
        const sDraw draw{Covering({i % side, i / side % side, 1, 1}), i < side * side ? green : red};
        attempt("Add", [&] { return list.Add(effect, quad, draw, &objects[i]); });
    }
    attempt("Draw", drawFrame);
    for (int x = 0; x < side; ++x) {
        attempt("Move", [&] {
            return list.Move(objects[x], glm::scale(Covering({x, side - 1, 1, 1}), {x % 2 * 2 - 1, 1, 1}));
        });
        attempt("Remove", [&] { return list.Remove(objects[side + x]); });
    }
    attempt("Draw after changes", drawFrame);
    list.Draw();
    CheckPicture(ShowFrame(), Rectangles(green, {{{0, 0, side, 1}, red}, {{0, 1, side, 1}, black}}));
    CHECK(Graphics::Statistics().objects == side * side);
    CHECK(failures >= 50);
}

TEST_CASE_METHOD(cShortageTest, "A mesh stays where it is if there is no memory to move it to", "[memory]") {
    Start();
    const cEffect effect = MakeEffect();
    sMeshData large = GeometryFactory::GenerateFullscreenQuad();
    large.vertices.resize(50'000);
    cMesh unloaded = MakeMesh(large);
    const cMesh quad = MakeMesh();
    unloaded.CleanUp();
    const auto checkDraws = [&] {
        effect.Bind();
        quad.Draw(glm::mat4(1), green);
        CheckPicture(ShowFrame(), Plain(green));
    };
    checkDraws();
    // Nothing else allocates in these frames, so each try gets one allocation further.
    const std::uint64_t before = Graphics::Memory().meshBuffers;
    for (std::size_t frame = 0; frame < 1000 && Graphics::Memory().meshBuffers >= before; ++frame) {
        std::optional<cFailingAllocations> failing(std::in_place, failures, true);
        const cResult result = Graphics::RenderFrame();
        const bool hasFailed = failing->HasFailed();
        failing.reset();
        REQUIRE(result);
        if (hasFailed) {
            ++failures;
            checkDraws();
        }
    }
    CHECK(failures >= 2);
    CHECK(Graphics::Memory().meshBuffers < before / 2);
    checkDraws();
}

TEST_CASE_METHOD(cShortageTest, "Every allocation and driver call can fail, and the next frame draws", "[memory]") {
    const eShortage shortage =
        GENERATE(eShortage::OneAllocation, eShortage::EveryLaterAllocation, eShortage::OneDriverCall);
    CAPTURE(shortage);
    Start(Settings(shortage));
    cWitness witness;
    for (const sStep& step : witness.Steps())
        FailEachInTurn(shortage, step, [] { REQUIRE(Graphics::RenderFrame()); });
    const auto memoryInUse = [&] {
        witness.CheckDraws();
        const sMemoryStatistics memory = Graphics::Memory();
        return std::array{memory.meshBuffersInUse, memory.textures, memory.buffers};
    };
    // The standard shaders' default textures are made once.
    RunSteps(cWorkload(window).LoadingSteps());
    const auto before = memoryInUse();
    {
        cWorkload workload(window);
        for (const std::vector<sStep>& steps : {workload.Steps(), workload.LoadingSteps()}) {
            for (const sStep& step : steps)
                FailEachInTurn(shortage, step, [&] { witness.CheckDraws(); });
        }
    }
    CHECK(memoryInUse() == before);
    CHECK(failures >= 50);
}

} // namespace dihedral::tests
