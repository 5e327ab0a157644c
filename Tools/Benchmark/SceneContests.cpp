// The measurements in which Dihedral and the baselines take turns with a scene.

#include "Measurements.h"

#include "Allocations.h"
#include "cContest.h"

#include <algorithm>
#include <thread>

namespace dihedral::Benchmark {
namespace {

// A scene, with Dihedral entered to draw it.
struct sMatch {
    explicit sMatch(const sTrial& trial, cContest::Job job = cContest::Draw)
        : scene(trial.recipe), contest(trial.api, job) {}

    cResult Enter(std::initializer_list<eBaseline> kinds) {
        DIHEDRAL_TRY(contest.AddDihedral("dihedral", scene, &dihedral));
        contest.Latest().partSeconds = [this] { return dihedral->RecordingSeconds() + dihedral->BatchingSeconds(); };
        for (const eBaseline kind : kinds)
            DIHEDRAL_TRY(contest.AddBaseline(kind == eBaseline::Direct ? "direct" : "tuned", kind, scene, &baseline));
        return {};
    }

    sScene scene;
    cContest contest;
    cDihedralContender* dihedral = nullptr;
    iBaseline* baseline = nullptr; // the last one
};

void ReportFrame(const cContest& contest, sReport& report) {
    const sFrameStatistics& frame = Graphics::Statistics();
    report.figures.push_back({"cpuMs", "dihedral", contest.Entrants()[0].partMilliseconds});
    report.figures.push_back({"frame", "drawCalls", static_cast<double>(frame.drawCalls)});
    report.figures.push_back({"frame", "sentObjects", static_cast<double>(frame.objects)});
    report.figures.push_back({"frame", "culledObjects", static_cast<double>(frame.culledObjects)});
}

template <cContest::Job job>
cResult MeasureFrames(const sTrial& trial, sReport& report) {
    sMatch match(trial, job);
    DIHEDRAL_TRY(match.Enter({eBaseline::Direct, eBaseline::Tuned}));
    DIHEDRAL_TRY(match.contest.Run(trial.schedule, report));
    ReportFrame(match.contest, report);
    return {};
}

// Memory is what drawing the whole scene takes beyond drawing a tenth of it, on the CPU and the GPU, which leaves out
// what the driver needs to draw at all.
cResult MeasureMemory(cDihedralContender& tenth, cDihedralContender& whole, double extraObjects, sReport& report) {
    constexpr int settlingFrames = 4;
    std::array<sHeapUse, 2> heap;
    std::array<double, 2> gpuBytes{};
    std::size_t allocations = 0;
    whole.Activate();
    for (std::size_t i = 0; i < heap.size(); ++i) {
        for (int frame = 0; frame <= settlingFrames; ++frame) {
            allocations = HeapUse().allocations;
            DIHEDRAL_TRY((i == 0 ? tenth : whole).DrawFrame());
        }
        DIHEDRAL_TRY(whole.WaitForGpu());
        heap[i] = HeapUse();
        gpuBytes[i] = static_cast<double>(Graphics::Memory().streams);
    }
    const double cpuBytes = static_cast<double>(heap[1].liveBytes) - static_cast<double>(heap[0].liveBytes);
    report.figures.push_back({"bytesPerObject", "cpu", cpuBytes / extraObjects});
    report.figures.push_back({"bytesPerObject", "gpu", (gpuBytes[1] - gpuBytes[0]) / extraObjects});
    report.figures.push_back({"bytesPerObject", "total", (cpuBytes + gpuBytes[1] - gpuBytes[0]) / extraObjects});
    report.figures.push_back({"frame", "allocations", static_cast<double>(heap[1].allocations - allocations)});
    return {};
}

template <cContest::Job job, eBaseline... others>
cResult MeasureJob(const sTrial& trial, sReport& report) {
    sMatch match(trial, job);
    DIHEDRAL_TRY(match.Enter({eBaseline::Direct, others...}));
    return match.contest.Run(trial.schedule, report);
}

cResult RewriteAndDraw(iResourceContender& contender, const sScene&, std::size_t version) {
    DIHEDRAL_TRY(contender.RewriteMeshes(version));
    return contender.DrawFrame();
}

// These two wait, since contents that are replaced before they are needed might never be sent.
cResult ReplaceMeshes(iResourceContender& contender, const sScene&, std::size_t) {
    DIHEDRAL_TRY(contender.CreateMeshes());
    return contender.WaitForGpu();
}

cResult UploadTextures(iResourceContender& contender, const sScene&, std::size_t version) {
    DIHEDRAL_TRY(contender.RewriteTextures(version));
    return contender.WaitForGpu();
}

// The image is used again, as by a game that reads often.
template <bool checksPixels>
cResult ReadTarget(iResourceContender& contender, const sScene&, std::size_t version) {
    static sImage image;
    const glm::vec4 color(version, 1 - version, 0, 1);
    DIHEDRAL_TRY(contender.ClearAndRead(color, image));
    if (checksPixels &&
        (image.Pixel(0, 0) != color || image.Pixel(image.shape.width - 1, image.shape.height - 1) != color))
        return cResult::Failure(eResult::DriverError, "the target does not read back as it was cleared");
    return {};
}

} // namespace

cResult MeasureDrawing(const sTrial& trial, sReport& report) {
    return MeasureFrames<cContest::Draw>(trial, report);
}

cResult MeasureRewrittenMeshes(const sTrial& trial, sReport& report) {
    return MeasureFrames<RewriteAndDraw>(trial, report);
}

cResult MeasureMeshCreation(const sTrial& trial, sReport& report) {
    return MeasureJob<ReplaceMeshes, eBaseline::Tuned>(trial, report);
}

cResult MeasureUploads(const sTrial& trial, sReport& report) {
    return MeasureJob<UploadTextures>(trial, report);
}

cResult MeasureQueries(const sTrial& trial, sReport& report) {
    return MeasureJob<cContest::Draw>(trial, report);
}

// Each copy is followed by a frame, so that it finds the caches as Dihedral's recording does.
cResult MeasureFramesAndCopy(const sTrial& trial, sReport& report) {
    sMatch match(trial);
    DIHEDRAL_TRY(match.Enter({eBaseline::Direct, eBaseline::Tuned}));
    double copySeconds = 0;
    const auto copy = [&] {
        DIHEDRAL_TRY(match.baseline->CopyPlacements(copySeconds));
        return match.baseline->DrawFrame();
    };
    match.contest.AddGuest({"copy", match.baseline, copy, [&] { return copySeconds; }});
    DIHEDRAL_TRY(match.contest.Run(trial.schedule, report));
    ReportFrame(match.contest, report);
    report.figures.push_back({"cpuMs", "copy", match.contest.Entrants().back().partMilliseconds});
    return {};
}

cResult MeasureWorld(const sTrial& trial, sReport& report) {
    std::optional<sScene> visible;
    sMatch match(trial);
    DIHEDRAL_TRY(match.Enter({eBaseline::Tuned}));
    if (visible.emplace(match.scene.VisiblePart()).looks.empty())
        return cResult::Failure(eResult::InvalidArgument, "none of the ", trial.recipe.objects, " objects is in view");
    DIHEDRAL_TRY(match.contest.AddBaseline("tunedVisible", eBaseline::Tuned, *visible));
    DIHEDRAL_TRY(match.contest.Run(trial.schedule, report));
    ReportFrame(match.contest, report);
    report.figures.push_back({"frame", "visibleObjects", static_cast<double>(visible->looks.size())});
    return {};
}

cResult MeasureScaling(const sTrial& trial, sReport& report) {
    sRecipe smaller = trial.recipe;
    smaller.objects = std::max(smaller.objects / 10, 1u);
    const sScene tenthScene(smaller);
    sMatch match(trial);
    DIHEDRAL_TRY(match.Enter({eBaseline::Tuned}));
    cDihedralContender tenth(tenthScene);
    DIHEDRAL_TRY(tenth.Initialize(trial.api));
    sReport memory;
    DIHEDRAL_TRY(MeasureMemory(tenth, *match.dihedral, std::max(trial.recipe.objects - smaller.objects, 1u), memory));

    match.contest.AddGuest({"tenth", &tenth, [&] { return tenth.DrawFrame(); }});
    DIHEDRAL_TRY(match.contest.Run(trial.schedule, report));
    const std::vector<sEntrant>& entrants = match.contest.Entrants();
    report.AddTime("dihedralTenth", entrants.back().milliseconds, entrants.back().spread);
    report.figures.push_back({"ratio", "toTenth", entrants[0].milliseconds / entrants.back().milliseconds});
    ReportFrame(match.contest, report);
    report.figures.insert(report.figures.end(), memory.figures.begin(), memory.figures.end());
    return {};
}

cResult MeasureThreads(const sTrial& trial, sReport& report) {
    const sScene scene(trial.recipe);
    cContest contest(trial.api);
    const std::uint32_t most = std::max(std::thread::hardware_concurrency(), 2u);
    for (std::uint32_t threads = 0;; threads = std::clamp(2 * threads, 1u, most)) {
        cDihedralContender* added = nullptr;
        DIHEDRAL_TRY(
            contest.AddDihedral(threads == 0 ? "dihedral" : Concat("threads", threads), scene, &added, threads));
        contest.Latest().partSeconds = [added] { return added->RecordingSeconds(); };
        if (threads == most)
            break;
    }
    DIHEDRAL_TRY(contest.Run(trial.schedule, report));
    for (const sEntrant& entrant : contest.Entrants())
        report.figures.push_back({"recordMs", entrant.name, entrant.partMilliseconds});
    return {};
}

cResult MeasureReadback(const sTrial& trial, sReport& report) {
    return (trial.schedule.isCpuOnly ? MeasureJob<ReadTarget<false>> : MeasureJob<ReadTarget<true>>)(trial, report);
}

} // namespace dihedral::Benchmark
