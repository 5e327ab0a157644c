#include "Allocations.h"
#include "Median.h"
#include "cRandom.h"
#include "cStage.h"

#include <Shaders/Textured.h>

#include <algorithm>
#include <bit>
#include <chrono>
#include <thread>

namespace dihedral::Benchmark {
namespace {

// The heap beyond what it held at the start, which leaves out the scene and the driver, and the GPU's buffers.
class cMemoryGauge {
public:
    double Mebibytes() const {
        const sMemoryStatistics gpu = Graphics::Memory();
        const double heap = static_cast<double>(HeapUse().liveBytes) - m_heapAtStart;
        return (heap + static_cast<double>(gpu.meshBuffers + gpu.buffers + gpu.streams)) / mebibyte;
    }

private:
    double m_heapAtStart = static_cast<double>(HeapUse().liveBytes);
};

// Plays at up to 60 frames a second for the schedule's time, since memory may come back by frames or by the clock.
// Reports the median frame and the worst, without the wait for the GPU.
cResult PlayOn(const std::function<cResult()>& drawFrame, const sSchedule& schedule, sReport& report) {
    constexpr int rate = 60;
    std::vector<double> times(static_cast<std::size_t>(schedule.seconds * rate) + 1);
    for (double& time : times) {
        const auto next = std::chrono::steady_clock::now() + std::chrono::microseconds(1'000'000 / rate);
        const double start = schedule.Now();
        DIHEDRAL_TRY(drawFrame());
        time = 1000 * (schedule.Now() - start);
        DIHEDRAL_TRY(Graphics::WaitForGpu());
        std::this_thread::sleep_until(next);
    }
    report.AddTime("dihedral", Median(times), Spread(times));
    report.figures.push_back({"ms", "worst", *std::max_element(times.begin(), times.end())});
    return {};
}

void ReportKeptMemory(double needed, double peak, double kept, sReport& report) {
    report.figures.push_back({"mebibytes", "needed", needed});
    report.figures.push_back({"mebibytes", "peak", peak});
    report.figures.push_back({"mebibytes", "kept", kept});
    report.figures.push_back({"ratio", "keptToNeeded", kept / needed});
}

// What a device takes that has only ever held the scene's meshes.
cResult MeasureSurvivorsAlone(eApi api, std::uint32_t count, double& needed, sImage& picture, sReport& report) {
    cStage stage(count, eShape::FineBall);
    DIHEDRAL_TRY(stage.Initialize(api, report));
    std::vector<cMesh> meshes(count);
    DIHEDRAL_TRY(Graphics::ReadFrame(picture));
    const cMemoryGauge gauge;
    for (std::size_t i = 0; i < meshes.size(); ++i)
        DIHEDRAL_TRY(stage.Create(meshes[i], i));
    DIHEDRAL_TRY(stage.DrawAndRead(meshes, picture));
    needed = gauge.Mebibytes();
    return {};
}

// Sides of 32 to 1,024 pixels, most often 256; one in four half as high as wide; colours, normals and masks.
sTextureDescriptor ChooseTexture(cRandom& random) {
    constexpr std::array sides{32u, 64u, 128u, 128u, 256u, 256u, 256u, 512u, 512u, 1024u};
    constexpr std::array formats{eFormat::RGBA8Srgb, eFormat::RGBA8Srgb, eFormat::RGBA8, eFormat::R8};
    const std::uint32_t width = sides[random.Bits() % sides.size()];
    const std::uint32_t height = random.Bits() % 4 == 0 ? width / 2 : width;
    return {.width = width,
            .height = height,
            .format = formats[random.Bits() % formats.size()],
            .mips = static_cast<std::uint32_t>(std::bit_width(width))};
}

} // namespace

cResult MeasureSpike(const sTrial& trial, sReport& report) {
    constexpr std::uint32_t spikeFactor = 200;
    const sScene scene({.objects = std::max(trial.recipe.objects / spikeFactor, 1u), .meshes = 1000});
    cDihedralContender game(scene);
    DIHEDRAL_TRY(game.Initialize(trial.api));
    report.renderer = Graphics::Device().renderer;
    const auto draw = [&](std::size_t objects) {
        Graphics::SubmitCamera(scene.view, scene.projection);
        for (std::size_t done = 0; done < objects; done += scene.looks.size())
            game.RecordObjects(std::span(scene.looks).first(std::min(objects - done, scene.looks.size())),
                               scene.placements.data());
        DIHEDRAL_TRY(Graphics::RenderFrame());
        return Graphics::WaitForGpu();
    };
    DIHEDRAL_TRY(draw(1));
    const cMemoryGauge gauge;
    for (std::size_t frame = 0; frame <= framesInFlight; ++frame)
        DIHEDRAL_TRY(draw(scene.looks.size()));
    const double needed = gauge.Mebibytes();
    DIHEDRAL_TRY(draw(trial.recipe.objects));
    const double peak = gauge.Mebibytes();
    DIHEDRAL_TRY(PlayOn([&] { return game.DrawFrame(); }, trial.schedule, report));
    ReportKeptMemory(needed, peak, gauge.Mebibytes(), report);
    return {};
}

cResult MeasureUnloading(const sTrial& trial, sReport& report) {
    constexpr std::uint32_t oneIn = 100;
    const std::uint32_t survivorCount = (trial.recipe.objects + oneIn - 1) / oneIn;
    double needed = 0;
    sImage expected;
    DIHEDRAL_TRY(MeasureSurvivorsAlone(trial.api, survivorCount, needed, expected, report));

    cStage stage(survivorCount, eShape::FineBall);
    DIHEDRAL_TRY(stage.Initialize(trial.api, report));
    std::vector<cMesh> survivors(survivorCount);
    const cMemoryGauge gauge;
    double peak = 0;
    {
        std::vector<cMesh> others;
        for (std::size_t i = 0; i < trial.recipe.objects; ++i)
            DIHEDRAL_TRY(stage.Create(i % oneIn == 0 ? survivors[i / oneIn] : others.emplace_back(), i / oneIn));
        DIHEDRAL_TRY(stage.DrawFrame(survivors));
        DIHEDRAL_TRY(Graphics::WaitForGpu());
        peak = gauge.Mebibytes();
    }
    DIHEDRAL_TRY(PlayOn([&] { return stage.DrawFrame(survivors); }, trial.schedule, report));
    ReportKeptMemory(needed, peak, gauge.Mebibytes(), report);
    const sMemoryStatistics gpu = Graphics::Memory();
    report.figures.push_back({"ratio", "meshBuffersToInUse",
                              static_cast<double>(gpu.meshBuffers) / static_cast<double>(gpu.meshBuffersInUse)});
    return stage.CheckMeshes(survivors, expected, trial.schedule);
}

cResult MeasureTextureMemory(const sTrial& trial, sReport& report) {
    const sScene scene({.objects = 1, .shading = eShading::Textured, .cellPixels = 16});
    cDihedralContender game(scene);
    DIHEDRAL_TRY(game.Initialize(trial.api));
    report.renderer = Graphics::Device().renderer;
    DIHEDRAL_TRY(game.DrawFrame());
    const std::uint64_t atStart = Graphics::Memory().textures;
    const auto taken = [&] { return static_cast<double>(Graphics::Memory().textures - atStart) / mebibyte; };

    cEffect effect;
    DIHEDRAL_TRY(effect.Initialize({.shader = SceneShaders::Textured}));
    std::vector<cTexture> textures(trial.recipe.objects);
    std::vector<cMaterial> materials(textures.size());
    std::vector<std::byte> pixels;
    cRandom random;
    double needed = 0;
    for (std::size_t i = 0; i < textures.size(); ++i) {
        sTextureDescriptor descriptor = ChooseTexture(random);
        const sImageShape shape{.width = descriptor.width,
                                .height = descriptor.height,
                                .format = descriptor.format,
                                .mips = descriptor.mips};
        pixels.assign(static_cast<std::size_t>(shape.Bytes()), std::byte{0xFF});
        needed += static_cast<double>(pixels.size()) / mebibyte;
        descriptor.pixels = pixels;
        DIHEDRAL_TRY(textures[i].Initialize(descriptor));
        DIHEDRAL_TRY(materials[i].Initialize(effect));
        DIHEDRAL_TRY(materials[i].SetTexture("colorMap", textures[i]));
    }
    double peak = taken();
    const auto drawFrame = [&] {
        for (const cMaterial& material : materials) {
            material.Bind();
            game.Mesh(0).Draw(scene.placements[0].transform);
        }
        return Graphics::RenderFrame();
    };
    DIHEDRAL_TRY(drawFrame());
    peak = std::max(peak, taken());
    DIHEDRAL_TRY(PlayOn(drawFrame, trial.schedule, report));
    ReportKeptMemory(needed, std::max(peak, taken()), taken(), report);
    return {};
}

} // namespace dihedral::Benchmark
