#include "../../Game/Streaming/cValley.h"
#include "Allocations.h"
#include "Median.h"
#include "ProcessMemory.h"
#include "cStage.h"

#include <Dihedral/Platform/cClock.h>

#include <chrono>

namespace dihedral::Benchmark {
namespace {

constexpr std::uint32_t flightRate = 60;
constexpr double bytesPerFlightFrame = 100e6 / flightRate;
constexpr std::uint32_t memoryIntervals = 10;

// MyGame's valley, flown at whatever speed brings in so many bytes in each frame.
class cFlight {
public:
    cResult Initialize(const mygame::streaming::sValleyDescriptor& valley, double distance) {
        DIHEDRAL_TRY(m_valley.Initialize(valley));
        m_distance = distance;
        DIHEDRAL_TRY(DrawSettledFrame());
        m_dueBytes = LoadedBytes();
        // The view is a wedge, so it sweeps over its own area in half of its length.
        m_metresPerByte = m_valley.Reach() / 2 / m_dueBytes;
        return {};
    }

    // While the workers are far behind, the camera stays. That happens only if they lack a core.
    cResult FlyFrame(std::uint32_t submesh) {
        constexpr double framesToCatchUp = 20;
        constexpr std::size_t mostUnmadeTiles = 40;
        m_dueBytes += bytesPerFlightFrame;
        const double bytes = bytesPerFlightFrame + (m_dueBytes - LoadedBytes()) / framesToCatchUp;
        if (m_valley.Figures().unmadeTiles < mostUnmadeTiles)
            m_distance += m_metresPerByte * std::clamp(bytes, 0.0, 3 * bytesPerFlightFrame);
        DIHEDRAL_TRY(m_valley.MoveTo(m_distance));
        return Draw(submesh);
    }

    cResult DrawSettledFrame() {
        DIHEDRAL_TRY(m_valley.MoveTo(m_distance));
        DIHEDRAL_TRY(m_valley.WaitForTiles());
        return Draw(wholeMesh);
    }

    double Distance() const { return m_distance; }
    double LoadedBytes() const { return static_cast<double>(m_valley.Figures().loadedBytes); }
    double HeldBytes() const { return static_cast<double>(m_valley.Figures().heldBytes); }

private:
    cResult Draw(std::uint32_t submesh) {
        Graphics::SubmitTime(0);
        m_valley.Draw(16.0f / 9, submesh);
        return Graphics::RenderFrame();
    }

    mygame::streaming::cValley m_valley;
    double m_distance = 0;
    double m_dueBytes = 0;
    double m_metresPerByte = 0;
};

// The most that each kind of memory takes within an interval.
class cMemoryPeaks {
public:
    cResult Sample(const cFlight& flight) {
        const sMemoryStatistics gpu = Graphics::Memory();
        std::uint64_t process = 0;
        DIHEDRAL_TRY(ReadProcessBytes(process));
        const glm::dvec4 now(process, HeapUse().liveBytes, gpu.meshBuffers + gpu.textures + gpu.buffers + gpu.streams,
                             flight.HeldBytes());
        m_peaks = glm::max(m_peaks, now / mebibyte);
        return {};
    }

    void EndInterval(std::uint32_t frames, sReport& report) {
        int kind = 0;
        for (const char* group : {"processMebibytes", "heapMebibytes", "gpuMebibytes", "tileMebibytes"})
            report.figures.push_back({group, Concat(frames), std::exchange(m_peaks[kind++], 0)});
    }

private:
    glm::dvec4 m_peaks{0};
};

void ReportTail(const std::string& group, std::vector<double> times, sReport& report) {
    std::ranges::sort(times);
    report.figures.push_back({group, "p99", times[(99 * times.size() + 99) / 100 - 1]});
    report.figures.push_back({group, "worst", times.back()});
}

cResult TimeFlight(cFlight& flight, const sSchedule& schedule, sReport& report) {
    using Clock = std::chrono::steady_clock;
    constexpr std::uint32_t framesPerSample = 10;
    const std::uint32_t frames =
        schedule.frames.value_or(static_cast<std::uint32_t>(schedule.seconds * flightRate) + 1);
    // A driver that does draw gets one triangle of each mesh, so that even a software rasteriser keeps up.
    const std::uint32_t submesh = schedule.isCpuOnly ? wholeMesh : 0;
    std::vector<double> times(frames);
    std::vector<double> elapsedTimes(frames);
    cMemoryPeaks memory;
    const double loadedBefore = flight.LoadedBytes();
    const cClock clock;
    Clock::time_point next = Clock::now();
    for (std::uint32_t frame = 0; frame < frames; ++frame) {
        const double elapsedBefore = clock.Seconds();
        const double before = schedule.Now();
        DIHEDRAL_TRY(flight.FlyFrame(submesh));
        times[frame] = 1000 * (schedule.Now() - before);
        elapsedTimes[frame] = 1000 * (clock.Seconds() - elapsedBefore);
        DIHEDRAL_TRY(Graphics::WaitForGpu());

        const bool endsInterval = (frame + 1) * memoryIntervals / frames != frame * memoryIntervals / frames;
        if (endsInterval || frame % framesPerSample == 0)
            DIHEDRAL_TRY(memory.Sample(flight));
        if (endsInterval)
            memory.EndInterval(frame + 1, report);
        next = std::max(next + std::chrono::microseconds(1'000'000 / flightRate), Clock::now());
        std::this_thread::sleep_until(next);
    }
    const double megabytes = (flight.LoadedBytes() - loadedBefore) / 1e6;
    report.figures.push_back({"rate", "megabytesPerSecond", megabytes / clock.Seconds()});
    report.figures.push_back({"rate", "framesPerSecond", frames / clock.Seconds()});
    report.AddTime("dihedral", Median(times), Spread(times));
    ReportTail("ms", times, report);
    report.figures.push_back({"elapsedMs", "median", Median(elapsedTimes)});
    ReportTail("elapsedMs", elapsedTimes, report);
    return {};
}

} // namespace

cResult MeasureFlight(const sTrial& trial, sReport& report) {
    std::optional<cMesaThreadBan> ban;
    if (trial.schedule.isCpuOnly)
        ban.emplace();
    cWindow window;
    DIHEDRAL_TRY(window.Initialize({.width = 128, .height = 72, .headless = true}));
    DIHEDRAL_TRY(Graphics::Initialize(window, {.api = trial.api, .vsync = false, .debug = false}));
    report.renderer = Graphics::Device().renderer;
    cFlight flight;
    DIHEDRAL_TRY(flight.Initialize({.tiles = trial.recipe.objects}, 0));
    DIHEDRAL_TRY(TimeFlight(flight, trial.schedule, report));
    if (trial.schedule.isCpuOnly)
        return {};

    sImage flown;
    DIHEDRAL_TRY(flight.DrawSettledFrame());
    DIHEDRAL_TRY(Graphics::ReadFrame(flown));
    sImage fresh;
    DIHEDRAL_TRY(flight.Initialize({.tiles = trial.recipe.objects, .workers = 3}, flight.Distance()));
    DIHEDRAL_TRY(Graphics::ReadFrame(fresh));
    return flown == fresh ? cResult{}
                          : cResult::Failure(eResult::DriverError,
                                             "the flight ends in another picture than three workers make there");
}

} // namespace dihedral::Benchmark
