#pragma once

#include <glm/vec3.hpp>

#include <cstdint>
#include <utility>
#include <vector>

namespace dihedral::Benchmark {

/// The standard library's distributions differ between vendors, and every build must draw the same scenes.
class cRandom {
public:
    std::uint32_t Bits() {
        m_state = m_state * 6364136223846793005u + 1442695040888963407u;
        return static_cast<std::uint32_t>(m_state >> 32);
    }
    float Between(float low, float high) { return low + (high - low) * static_cast<float>(Bits() >> 8) * 0x1p-24f; }
    glm::vec3 Vector(float low, float high) { return {Between(low, high), Between(low, high), Between(low, high)}; }

    template <typename T>
    void Shuffle(std::vector<T>& values) {
        for (std::size_t i = values.size(); i > 1; --i)
            std::swap(values[i - 1], values[Bits() % i]);
    }

private:
    std::uint64_t m_state = 1;
};

} // namespace dihedral::Benchmark
