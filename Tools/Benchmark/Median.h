#pragma once

#include <algorithm>
#include <vector>

namespace dihedral::Benchmark {

/// There must be at least one value.
inline double Median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

/// The width of the middle half of the values, as a fraction of their median. There must be at least one.
inline double Spread(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    const std::size_t quarter = values.size() / 4;
    const double width = values[values.size() - 1 - quarter] - values[quarter];
    return width > 0 ? width / Median(values) : 0;
}

} // namespace dihedral::Benchmark
