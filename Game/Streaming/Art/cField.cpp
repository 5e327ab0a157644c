#include "cField.h"

#include <glm/common.hpp>
#include <glm/vec3.hpp>

namespace mygame::streaming {
namespace {

// Where a coordinate lies in a lattice.
struct sLatticePlace {
    std::int64_t cell = 0;
    float across = 0; // from 0 up to 1
    float eased = 0;
};

std::vector<sLatticePlace> PlacesInLattice(std::int64_t first, int count, int step, int period) {
    std::int64_t cell = first / period - (first % period < 0 ? 1 : 0);
    auto rest = static_cast<int>(first - cell * period);
    std::vector<sLatticePlace> places(count);
    for (sLatticePlace& place : places) {
        const float t = static_cast<float>(rest) / static_cast<float>(period);
        place = {cell, t, t * t * (3 - 2 * t)};
        for (rest += step; rest >= period; rest -= period)
            ++cell;
    }
    return places;
}

// The noise along one line of the lattice, and its slope across that line.
struct sLatticeLine {
    std::vector<float> values;
    std::vector<float> slopes;
};

// Each corner has a value as well as a gradient, which hides the lattice.
void TraceLine(std::span<const sLatticePlace> columns, std::int64_t row, std::uint32_t seed, int repeatsAfter,
               sLatticeLine& line) {
    const auto corner = [&](std::int64_t column) {
        const glm::i64vec2 cell(column, row);
        const std::uint32_t bits = SeedOf(repeatsAfter != 0 ? cell % std::int64_t{repeatsAfter} : cell, seed);
        const glm::vec3 random = glm::vec3(glm::ivec3(bits & 1023, bits >> 10 & 1023, bits >> 22)) / 511.5f - 1.0f;
        return random * glm::vec3(1.5f, 1.5f, 0.6f);
    };
    line.values.resize(columns.size());
    line.slopes.resize(columns.size());
    std::int64_t cell = columns[0].cell;
    glm::vec3 left = corner(cell);
    glm::vec3 right = corner(cell + 1);
    for (std::size_t x = 0; x < columns.size(); ++x) {
        const sLatticePlace& place = columns[x];
        while (cell != place.cell) {
            left = right;
            right = corner(++cell + 1);
        }
        line.values[x] = glm::mix(left.z + left.x * place.across, right.z + right.x * (place.across - 1), place.eased);
        line.slopes[x] = glm::mix(left.y, right.y, place.eased);
    }
}

} // namespace

float cField::At(glm::vec2 offset) const {
    const glm::vec2 place = offset / static_cast<float>(m_grid.step);
    const glm::ivec2 cell(place);
    const glm::vec2 across = place - glm::vec2(cell);
    const auto along = [&](const float* row) { return glm::mix(row[cell.x], row[cell.x + 1], across.x); };
    return glm::mix(along(Row(cell.y)), along(Row(cell.y + 1)), across.y);
}

void cField::AddNoise(int period, float strength, std::uint32_t seed, int repeatsAfter) {
    // Each seed shifts its lattice, so that those of several octaves do not line up.
    const glm::i64vec2 first = m_grid.first + glm::i64vec2(seed * 37 % 1009, seed * 91 % 1013);
    const std::vector<sLatticePlace> columns = PlacesInLattice(first.x, m_grid.count.x, m_grid.step, period);
    const std::vector<sLatticePlace> rows = PlacesInLattice(first.y, m_grid.count.y, m_grid.step, period);
    std::int64_t cell = rows[0].cell;
    sLatticeLine before;
    sLatticeLine after;
    TraceLine(columns, cell, seed, repeatsAfter, before);
    TraceLine(columns, cell + 1, seed, repeatsAfter, after);
    for (int z = 0; z < m_grid.count.y; ++z) {
        const sLatticePlace place = rows[z];
        while (cell != place.cell) {
            std::swap(before, after);
            TraceLine(columns, ++cell + 1, seed, repeatsAfter, after);
        }
        const float ofBefore = strength * (1 - place.eased);
        const float ofAfter = strength * place.eased;
        float* const row = Row(z);
        for (std::size_t x = 0; x < columns.size(); ++x)
            row[x] += (before.values[x] + before.slopes[x] * place.across) * ofBefore +
                      (after.values[x] + after.slopes[x] * (place.across - 1)) * ofAfter;
    }
}

cField cField::Resampled(const sGrid& grid) const {
    const glm::i64vec2 first = grid.first - m_grid.first;
    const std::vector<sLatticePlace> columns = PlacesInLattice(first.x, grid.count.x, grid.step, m_grid.step);
    const std::vector<sLatticePlace> rows = PlacesInLattice(first.y, grid.count.y, grid.step, m_grid.step);
    const auto widen = [&](std::int64_t z, std::vector<float>& wide) {
        const float* const row = Row(static_cast<int>(z));
        wide.resize(columns.size());
        for (std::size_t x = 0; x < columns.size(); ++x) {
            const auto left = static_cast<std::size_t>(columns[x].cell);
            wide[x] = glm::mix(row[left], row[left + 1], columns[x].across);
        }
    };
    std::int64_t cell = rows[0].cell;
    std::vector<float> before;
    std::vector<float> after;
    widen(cell, before);
    widen(cell + 1, after);
    cField field(grid);
    for (int z = 0; z < grid.count.y; ++z) {
        const sLatticePlace place = rows[z];
        if (cell != place.cell) {
            before.swap(after);
            widen(++cell + 1, after);
        }
        float* const row = field.Row(z);
        for (std::size_t x = 0; x < columns.size(); ++x)
            row[x] = before[x] + (after[x] - before[x]) * place.across;
    }
    return field;
}

} // namespace mygame::streaming
