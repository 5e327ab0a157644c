#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

namespace dihedral::Internal {

// Memory that is no longer needed goes back after one or two periods of this many frames.
constexpr std::uint32_t framesToRemember = 100;

// Tells the owner of memory that grows to fit the largest frame when that frame lies in the past.
class cPeakWatch {
public:
    // True once a whole period has needed much less than the peak, which is then forgotten.
    bool HasFallen(std::uint64_t frameBytes) {
        constexpr std::uint64_t worthFreeing = 1 << 20;
        m_recentPeak = std::max(m_recentPeak, frameBytes);
        m_peak = std::max(m_peak, frameBytes);
        if (++m_frames < framesToRemember)
            return false;
        m_frames = 0;
        const std::uint64_t recent = std::exchange(m_recentPeak, 0);
        if (m_peak < recent + std::max(recent / 4, worthFreeing))
            return false;
        m_peak = recent;
        return true;
    }

private:
    std::uint64_t m_peak = 0;
    std::uint64_t m_recentPeak = 0;
    std::uint32_t m_frames = 0;
};

} // namespace dihedral::Internal
