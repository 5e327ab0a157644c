#pragma once

#include "../Frame/cMarkerStack.h"

#include <Dihedral/Graphics/sFrameStatistics.h>

#include <array>

namespace dihedral::Internal {

// Times sections of each frame on the GPU, and picks the results up frames later, once they cost no wait.
class cPassTimer final : public iSectionTimer {
public:
    explicit cPassTimer(iBackend& backend) : m_backend(backend) {}

    // Takes effect with the next section.
    void SetEnabled(bool enabled) { m_isEnabled = enabled; }
    // A section within another counts towards the outer one.
    cResult Begin(std::string_view name) override;
    cResult End() override;
    void EndFrame();
    std::span<const sPassTime> Times() const { return {m_times.data(), m_timeCount}; }

private:
    struct sTimedFrame {
        std::unique_ptr<iTimestamps> timestamps;
        std::vector<std::string> names; // never shrinks, so that the strings keep their memory
        std::uint32_t sections = 0;
        bool isPending = false;
    };

    void Publish(const sTimedFrame& frame);

    iBackend& m_backend;
    bool m_isEnabled = false;
    bool m_isTiming = false;
    std::uint32_t m_depth = 0;
    std::array<sTimedFrame, 5> m_frames;
    std::size_t m_current = 0;
    std::vector<double> m_seconds;
    std::vector<sPassTime> m_times;
    std::size_t m_timeCount = 0;
};

} // namespace dihedral::Internal
