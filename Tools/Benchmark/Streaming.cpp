#include "Median.h"
#include "cStage.h"

#include <algorithm>

namespace dihedral::Benchmark {
namespace {

// Each round needs a new device, so there are few.
constexpr std::uint32_t usualRounds = 3;
constexpr std::uint32_t meshesInMebibyte = 16;

// Adds one time to each frame's. The wait for the GPU is not timed, so a frame's time is that of Dihedral's calls.
cResult StreamMeshes(const sTrial& trial, std::span<std::vector<double>> frames, double& bytes, sReport& report) {
    cStage stage(meshesInMebibyte, eShape::FineBall);
    DIHEDRAL_TRY(stage.Initialize(trial.api, report));
    std::vector<cMesh> meshes(frames.size() * meshesInMebibyte);
    for (std::size_t frame = 0; frame < frames.size(); ++frame) {
        const std::span added = std::span(meshes).subspan(frame * meshesInMebibyte, meshesInMebibyte);
        const double start = trial.schedule.Now();
        for (std::size_t i = 0; i < added.size(); ++i)
            DIHEDRAL_TRY(stage.Create(added[i], i));
        DIHEDRAL_TRY(stage.DrawFrame(added));
        frames[frame].push_back(1000 * (trial.schedule.Now() - start));
        DIHEDRAL_TRY(Graphics::WaitForGpu());
    }
    bytes = static_cast<double>(Graphics::Memory().meshBuffersInUse);
    sImage newest;
    DIHEDRAL_TRY(Graphics::ReadFrame(newest));
    return stage.CheckMeshes(std::span(meshes).first(meshesInMebibyte), newest, trial.schedule)
        .Within("the oldest meshes against the newest");
}

// Creates the first mesh, and each one that lies `step` further on.
cResult TimeFilling(const cStage& stage, std::span<cMesh> meshes, std::size_t step, const sSchedule& schedule,
                    std::vector<double>& times) {
    const double start = schedule.Now();
    for (std::size_t i = 0; i < meshes.size(); i += step)
        DIHEDRAL_TRY(stage.Create(meshes[i], i));
    DIHEDRAL_TRY(Graphics::WaitForGpu());
    times.push_back(1000 * (schedule.Now() - start));
    return {};
}

} // namespace

// A hitch of Dihedral's comes in the same frame of each round, so it survives the median, and the system's do not.
cResult MeasureStreaming(const sTrial& trial, sReport& report) {
    std::vector<std::vector<double>> frames((trial.recipe.objects + meshesInMebibyte - 1) / meshesInMebibyte);
    double bytes = 0;
    for (std::uint32_t round = 0; round < trial.schedule.rounds.value_or(usualRounds); ++round)
        DIHEDRAL_TRY(StreamMeshes(trial, frames, bytes, report));
    std::vector<double> times(frames.size());
    std::transform(frames.begin(), frames.end(), times.begin(), Median);
    const auto worst = std::max_element(times.begin(), times.end());
    report.AddTime("dihedral", Median(times), Spread(times));
    report.AddTime("worst", *worst, Spread(frames[worst - times.begin()]));
    report.figures.push_back({"ratio", "worstToMedian", *worst / Median(times)});
    report.figures.push_back({"frame", "worst", static_cast<double>(worst - times.begin())});
    report.figures.push_back({"mebibytes", "inUse", bytes / mebibyte});
    return {};
}

cResult MeasureHoles(const sTrial& trial, sReport& report) {
    const std::size_t holes = trial.recipe.objects;
    const std::uint32_t shown = std::min(2 * trial.recipe.objects, 64u);
    std::vector<double> fresh;
    std::vector<double> refilled;
    for (std::uint32_t round = 0; round < trial.schedule.rounds.value_or(usualRounds); ++round) {
        cStage stage(shown, eShape::Cube);
        DIHEDRAL_TRY(stage.Initialize(trial.api, report));
        std::vector<cMesh> meshes(2 * holes);
        DIHEDRAL_TRY(TimeFilling(stage, meshes, 1, trial.schedule, fresh));
        sImage before;
        DIHEDRAL_TRY(stage.DrawAndRead(std::span(meshes).first(shown), before));
        for (std::size_t hole = 0; hole < holes; ++hole)
            meshes[2 * hole].CleanUp();
        // What a mesh held is free once the frames that could draw it are over.
        for (std::size_t frame = 0; frame <= framesInFlight; ++frame)
            DIHEDRAL_TRY(stage.DrawFrame({}));
        DIHEDRAL_TRY(Graphics::WaitForGpu());
        DIHEDRAL_TRY(TimeFilling(stage, meshes, 2, trial.schedule, refilled));
        DIHEDRAL_TRY(stage.CheckMeshes(std::span(meshes).first(shown), before, trial.schedule));
    }
    // The first filling made twice as many.
    report.AddTime("dihedral", Median(refilled), Spread(refilled));
    report.AddTime("fresh", Median(fresh) / 2, Spread(fresh));
    report.figures.push_back({"ratio", "toFresh", 2 * Median(refilled) / Median(fresh)});
    return {};
}

} // namespace dihedral::Benchmark
