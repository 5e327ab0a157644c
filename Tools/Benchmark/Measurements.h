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
    bool needsRasterizer = false; ///< Mesa 22 crashes on very large writes to a buffer while it draws nothing.
};

std::span<const sMeasurement> Measurements();

/// Has Mesa accept every call and draw nothing, and fails if the driver still draws. Call it before any device exists.
cResult TurnRasterizerOff(eApi api);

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
