#include "Measurements.h"

#include <Dihedral/Engine/Geometry/Shapes.h>

#include <algorithm>
#include <cmath>

namespace dihedral::Benchmark {
namespace {

std::array<sMeshData, 5> GenerateShapes(std::uint32_t vertices) {
    using namespace GeometryFactory;
    const auto side = static_cast<int>(std::sqrt(vertices));
    const auto subdivisions = static_cast<int>(std::lround(std::log2(vertices / 10.0) / 2));
    return {GenerateSphere(side, side), GenerateIcosphere(subdivisions), GeneratePlane({1, 1}, side, side),
            GenerateTorus(0.75f, 0.25f, side, side), GenerateCapsule(0.5f, 1, side, side / 2)};
}

} // namespace

// Copying the finished shapes into new memory is the least that generating them could cost.
cResult MeasureShapes(const sTrial& trial, sReport& report) {
    const auto finished = GenerateShapes(trial.recipe.objects);
    std::array<sMeshData, 5> made;
    const auto keep = [&](std::array<sMeshData, 5> shapes) {
        made = std::move(shapes);
        return std::any_of(made.begin(), made.end(), [](const sMeshData& shape) { return shape.indices.empty(); })
                   ? cResult::Failure(eResult::OutOfMemory, "a shape does not fit in memory")
                   : cResult{};
    };
    std::array entrants{
        sEntrant{.name = "dihedral", .step = [&] { return keep(GenerateShapes(trial.recipe.objects)); }},
        sEntrant{.name = "copy", .step = [&] { return keep(finished); }}};
    DIHEDRAL_TRY(Race(entrants, trial.schedule));
    report.renderer = "the CPU alone";
    for (const sEntrant& entrant : entrants)
        report.AddTime(entrant.name, entrant.milliseconds, entrant.spread);
    return {};
}

} // namespace dihedral::Benchmark
