#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace dihedral::Benchmark {

struct sFigure {
    std::string group{}; ///< "ms" holds the time of one step for each contender.
    std::string name{};
    double value = 0;
};

struct sReport {
    std::string_view scene{};
    std::string_view api{};
    std::string renderer{};
    std::uint32_t objects = 0;
    std::vector<sFigure> figures{};
    bool isCpuOnly = false;
    bool usesProcessorTime = false;

    /// Adds a contender's figures to the groups "ms" and "spread".
    void AddTime(const std::string& name, double milliseconds, double spread);
    /// One line, in which each group is an object.
    std::string Json() const;
    std::string TableHeading() const;
    /// The times and their ratios, then a line for each group's other figures.
    std::string TableRows() const;
};

/// `"group": {"name": value, ...}, ...`
std::string JsonMembers(const std::vector<sFigure>& figures);

} // namespace dihedral::Benchmark
