#include "Measurements.h"
#include "cContest.h"

#include <chrono>

namespace dihedral::Benchmark {
namespace {

// Starts a contender from nothing at each step, and times it until the GPU has finished its first frame.
struct sStarter {
    using Create = std::function<cResult(std::unique_ptr<iContender>&)>;

    cResult Start(const sSchedule& schedule) {
        const double start = schedule.Now();
        std::unique_ptr<iContender> contender;
        DIHEDRAL_TRY(create(contender));
        DIHEDRAL_TRY(contender->DrawFrame());
        DIHEDRAL_TRY(contender->WaitForGpu());
        seconds += schedule.Now() - start;
        return picture.bytes.empty() ? contender->ReadFrame(picture) : cResult{};
    }

    std::string name;
    Create create;
    std::filesystem::path emptiedFirst{};
    double seconds = 0;
    sImage picture{};
};

cResult RaceStarters(const sTrial& trial, const std::filesystem::path& caches, sReport& report) {
    const sScene scene(trial.recipe);
    const sSortedScene sorted(scene, eBaseline::Direct);
    const auto dihedralWith = [&](const std::filesystem::path& cache) {
        return [&, cache](std::unique_ptr<iContender>& contender) -> cResult {
            auto made = std::make_unique<cDihedralContender>(scene);
            DIHEDRAL_TRY(made->Initialize(trial.api, cache));
            report.renderer = Graphics::Device().renderer;
            contender = std::move(made);
            return {};
        };
    };
    const auto direct = [&](std::unique_ptr<iContender>& contender) {
        std::unique_ptr<iBaseline> made;
        cResult result = CreateBaseline(trial.api, sorted, made);
        contender = std::move(made);
        return result;
    };
    std::vector<sStarter> starters{{"dihedral", dihedralWith(caches / "Warm")}, {"direct", direct}};
    if (trial.api == eApi::Direct3D11)
        starters.push_back({"dihedralCold", dihedralWith(caches / "Cold"), caches / "Cold"});

    std::vector<sEntrant> entrants;
    for (sStarter& starter : starters) {
        const auto step = [&starter, &trial] {
            std::error_code error;
            if (!starter.emptiedFirst.empty())
                std::filesystem::remove_all(starter.emptiedFirst, error);
            return error ? cResult::Failure(eResult::FileError, starter.emptiedFirst, ": ", error.message())
                         : starter.Start(trial.schedule);
        };
        entrants.push_back({starter.name, nullptr, step, [&starter] { return starter.seconds; }});
    }
    sSchedule schedule = trial.schedule;
    schedule.frames = schedule.frames.value_or(1);
    schedule.warmUpSteps = 0;
    DIHEDRAL_TRY(Race(entrants, schedule));
    for (std::size_t i = 0; i < starters.size(); ++i) {
        if (!schedule.isCpuOnly)
            DIHEDRAL_TRY(CheckPicture(starters[0].picture, starters[i].picture).Within(starters[i].name));
        report.AddTime(starters[i].name, entrants[i].partMilliseconds, entrants[i].partSpread);
    }
    return {};
}

} // namespace

// All starts are in one process, so none includes loading the driver, and the driver's own caches are warm for all.
cResult MeasureStartUp(const sTrial& trial, sReport& report) {
    std::error_code error;
    const std::filesystem::path caches =
        std::filesystem::temp_directory_path(error) /
        Concat("DihedralBenchmark", std::chrono::system_clock::now().time_since_epoch().count());
    if (error)
        return cResult::Failure(eResult::FileError, "there is no folder for temporary files: ", error.message());
    cResult result = RaceStarters(trial, caches, report);
    std::filesystem::remove_all(caches, error);
    return result;
}

} // namespace dihedral::Benchmark
