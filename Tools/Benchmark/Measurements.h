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
};

std::span<const sMeasurement> Measurements();

cResult MeasureStartUp(const sTrial& trial, sReport& report);
cResult MeasureShapes(const sTrial& trial, sReport& report);

} // namespace dihedral::Benchmark
