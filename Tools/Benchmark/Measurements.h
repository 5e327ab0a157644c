#pragma once

#include "Timing.h"
#include "sReport.h"

#include <Dihedral/Graphics/sDeviceInfo.h>

namespace dihedral::Benchmark {

struct sTrial {
    eApi api = eApi::OpenGL; ///< Not Default.
    sSchedule schedule{};
    sRecipe recipe{};
};

struct sMeasurement {
    std::string_view name;
    std::string_view description;
    cResult (*run)(const sTrial& trial, sReport& report);
    sRecipe recipe;
    bool needsRasterizer = false; ///< Without it, it needs a cMesaThreadBan, which leaves its baselines no work.
};

std::span<const sMeasurement> Measurements();

/// Has Mesa accept every call and draw nothing, and fails if the driver still draws. Call it before any device exists.
cResult TurnRasterizerOff(eApi api);

/// While it lasts, Mesa gives a new device no thread of its own. With the rasteriser off, Mesa 22 overruns its own
/// memory when it stages a write to a buffer for that thread.
class cMesaThreadBan {
public:
    cMesaThreadBan();
    cMesaThreadBan(const cMesaThreadBan&) = delete;
    cMesaThreadBan& operator=(const cMesaThreadBan&) = delete;
    ~cMesaThreadBan();

private:
    std::optional<std::string> m_setting;
};

cResult MeasureDrawing(const sTrial& trial, sReport& report);
cResult MeasureRewrittenMeshes(const sTrial& trial, sReport& report);
cResult MeasureMeshCreation(const sTrial& trial, sReport& report);
cResult MeasureUploads(const sTrial& trial, sReport& report);
cResult MeasureQueries(const sTrial& trial, sReport& report);
cResult MeasureFramesAndCopy(const sTrial& trial, sReport& report);
cResult MeasureWorld(const sTrial& trial, sReport& report);
cResult MeasureScaling(const sTrial& trial, sReport& report);
cResult MeasureThreads(const sTrial& trial, sReport& report);
cResult MeasureReadback(const sTrial& trial, sReport& report);
cResult MeasureTextureCopies(const sTrial& trial, sReport& report);
cResult MeasureScaledCopies(const sTrial& trial, sReport& report);
cResult MeasureBufferCopies(const sTrial& trial, sReport& report);
cResult MeasureScenery(const sTrial& trial, sReport& report);
cResult MeasureStreaming(const sTrial& trial, sReport& report);
cResult MeasureFlight(const sTrial& trial, sReport& report);
cResult MeasureHoles(const sTrial& trial, sReport& report);
cResult MeasureSpike(const sTrial& trial, sReport& report);
cResult MeasureUnloading(const sTrial& trial, sReport& report);
cResult MeasureTextureMemory(const sTrial& trial, sReport& report);
cResult MeasureStartUp(const sTrial& trial, sReport& report);
cResult MeasureText(const sTrial& trial, sReport& report);
cResult MeasureShapes(const sTrial& trial, sReport& report);

} // namespace dihedral::Benchmark
