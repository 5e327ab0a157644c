#include "Contenders/cStreamingWorld.h"
#include "Measurements.h"
#include "cContest.h"

namespace dihedral::Benchmark {
namespace {

// Counting what is visible takes longer than a frame, so it has frames of its own, after the timed ones.
cResult ReportWorstCulling(cStreamingWorld& world, std::uint32_t frames, sReport& report) {
    sFrameStatistics worst;
    double worstVisible = 0;
    double worstRatio = -1;
    for (std::uint32_t frame = 0; frame < frames; ++frame) {
        DIHEDRAL_TRY(world.DrawFrame());
        const auto visible = static_cast<double>(world.VisibleObjects());
        const double ratio = static_cast<double>(Graphics::Statistics().objects) / std::max(visible, 1.0);
        if (ratio > worstRatio) {
            worst = Graphics::Statistics();
            worstVisible = visible;
            worstRatio = ratio;
        }
    }
    report.figures.push_back({"frame", "drawCalls", static_cast<double>(worst.drawCalls)});
    report.figures.push_back({"frame", "sentObjects", static_cast<double>(worst.objects)});
    report.figures.push_back({"frame", "visibleObjects", worstVisible});
    report.figures.push_back({"frame", "uploadedBytes", static_cast<double>(worst.uploadedBytes)});
    report.figures.push_back({"ratio", "sentToVisible", worstRatio});
    return {};
}

} // namespace

cResult MeasureScenery(const sTrial& trial, sReport& report) {
    const sScene scene(trial.recipe);
    cContest contest(trial.api);
    auto retained = std::make_unique<cStreamingWorld>(scene, true);
    auto plain = std::make_unique<cStreamingWorld>(scene, false);
    DIHEDRAL_TRY(retained->Initialize(trial.api));
    DIHEDRAL_TRY(plain->Initialize(trial.api));
    cStreamingWorld& world = *retained;
    contest.Add("dihedral", std::move(retained));
    contest.Add("plain", std::move(plain));
    DIHEDRAL_TRY(contest.Run(trial.schedule, report));
    const std::vector<sEntrant>& entrants = contest.Entrants();
    report.figures.push_back({"ratio", "toPlain", entrants[0].milliseconds / entrants[1].milliseconds});
    return ReportWorstCulling(world, trial.schedule.frames.value_or(16), report);
}

} // namespace dihedral::Benchmark
