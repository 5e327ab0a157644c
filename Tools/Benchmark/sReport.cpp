#include "sReport.h"

#include <Dihedral/Engine/Text.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

namespace dihedral::Benchmark {
namespace {

// Whole numbers in full, and the rest to four digits.
std::string Rounded(double value) {
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), std::abs(value) >= 1000 ? "%.0f" : "%.4g", value);
    return text.data();
}

std::string TableLine(std::string_view first, std::initializer_list<std::string> cells) {
    constexpr std::size_t firstWidth = 16;
    constexpr std::size_t cellWidth = 12;
    std::string line = Concat(first, std::string(firstWidth - std::min(first.size(), firstWidth), ' '));
    for (const std::string& cell : cells)
        line += std::string(cellWidth - std::min(cell.size(), cellWidth - 1), ' ') + cell;
    return line + '\n';
}

std::vector<sFigure> InGroups(std::vector<sFigure> figures) {
    for (auto rest = figures.begin(); rest != figures.end();)
        rest = std::stable_partition(rest, figures.end(),
                                     [group = rest->group](const sFigure& figure) { return figure.group == group; });
    return figures;
}

} // namespace

std::string JsonMembers(const std::vector<sFigure>& figures) {
    std::string text;
    std::string group;
    for (const sFigure& figure : InGroups(figures)) {
        text += figure.group == group ? ", " : Concat(group.empty() ? "" : "}, ", QuoteJson(figure.group), ": {");
        text += Concat(QuoteJson(figure.name), ": ", Rounded(figure.value));
        group = figure.group;
    }
    return text + '}';
}

void sReport::AddTime(const std::string& name, double milliseconds, double spread) {
    figures.push_back({"ms", name, milliseconds});
    figures.push_back({"spread", name, std::round(spread * 1000) / 1000});
}

std::string sReport::Json() const {
    return Concat("{\"scene\": ", QuoteJson(scene), ", \"api\": ", QuoteJson(api),
                  ", \"renderer\": ", QuoteJson(renderer), ", \"rasterizer\": ", QuoteJson(isCpuOnly ? "off" : "on"),
                  ", \"clock\": ", QuoteJson(usesProcessorTime ? "processor" : "wall"), ", \"objects\": ", objects,
                  ", ", JsonMembers(figures), "}\n");
}

std::string sReport::TableHeading() const {
    return Concat(api, " on ", renderer, isCpuOnly ? ", with the rasteriser off" : "",
                  usesProcessorTime ? "\nProcessor milliseconds" : "\nMilliseconds",
                  ", then Dihedral's time over each baseline's.\n\n",
                  TableLine("scene", {"objects", "dihedral", "direct", "tuned", "/ direct", "/ tuned"}));
}

std::string sReport::TableRows() const {
    constexpr std::array<std::string_view, 3> columns{"dihedral", "direct", "tuned"};
    std::array<double, columns.size()> times{};
    std::string others;
    std::string group;
    for (const sFigure& figure : InGroups(figures)) {
        const std::size_t column = std::find(columns.begin(), columns.end(), figure.name) - columns.begin();
        if (figure.group == "ms" && column != columns.size()) {
            times[column] = figure.value;
            continue;
        }
        others += figure.group == group ? ", " : Concat(group.empty() ? "" : "\n", "    ", figure.group, ": ");
        others += Concat(figure.name, ' ', Rounded(figure.value));
        group = figure.group;
    }
    const auto time = [&](std::size_t column) { return times[column] > 0 ? Rounded(times[column]) : "-"; };
    const auto ratio = [&](std::size_t column) {
        return times[column] > 0 ? Rounded(std::round(times[0] / times[column] * 1000) / 1000) + 'x' : "-";
    };
    return Concat(TableLine(scene, {Concat(objects), time(0), time(1), time(2), ratio(1), ratio(2)}), others,
                  others.empty() ? "" : "\n");
}

} // namespace dihedral::Benchmark
