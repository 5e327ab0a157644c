#pragma once

#include <glm/ext/vector_int2_sized.hpp>
#include <glm/vec2.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace mygame::streaming {

/// Points on the ground, in whole metres along X and Z. Only integers name a place in the world, so a point has the
/// same values in every grid that holds it, however far from the origin.
struct sGrid {
    glm::i64vec2 first{0};
    glm::ivec2 count{0};
    int step = 1;
};

/// Bits that stand for a cell of a lattice, for Scramble or cRandom.
inline std::uint32_t SeedOf(glm::i64vec2 cell, std::uint32_t seed) {
    std::uint32_t bits = static_cast<std::uint32_t>(cell.x) * 374761393u + seed * 2654435769u;
    bits = (bits ^ (bits >> 15)) * 2246822507u + static_cast<std::uint32_t>(cell.y) * 668265263u;
    bits = (bits ^ (bits >> 13)) * 3266489909u;
    return bits ^ (bits >> 16);
}

/// A number for each point of a grid. Its work is done a row at a time, in loops that compilers vectorise.
class cField {
public:
    cField() = default;
    explicit cField(const sGrid& grid) : m_grid(grid), m_values(std::size_t(grid.count.x) * grid.count.y) {}

    const sGrid& Grid() const { return m_grid; }
    std::span<float> Values() { return m_values; }
    std::span<const float> Values() const { return m_values; }
    float* Row(int z) { return &m_values[std::size_t(z) * m_grid.count.x]; }
    const float* Row(int z) const { return &m_values[std::size_t(z) * m_grid.count.x]; }
    /// Interpolates, at so many metres from the grid's first point.
    float At(glm::vec2 offset) const;

    /// Adds smooth noise from about -strength to strength, whose features are `period` metres apart. With
    /// `repeatsAfter`, it repeats after that many periods.
    void AddNoise(int period, float strength, std::uint32_t seed, int repeatsAfter = 0);
    /// Interpolates a grid that lies within this one, and whose step divides this one's.
    cField Resampled(const sGrid& grid) const;

private:
    sGrid m_grid;
    std::vector<float> m_values;
};

} // namespace mygame::streaming
