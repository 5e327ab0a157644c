#pragma once

#include "../cRandom.h"
#include "cDihedralContender.h"

namespace dihedral::Benchmark {

/// A scene's objects on a square grid, which the camera crosses. In each frame a thousandth of them go at the trailing
/// edge, as many arrive at the leading edge, and as many move. Two worlds agree after the same number of frames.
class cStreamingWorld final : public iContender {
public:
    /// Draws from a cRetainedList, or else with a Bind and a Draw for each object.
    cStreamingWorld(const sScene& scene, bool isRetained);

    cResult Initialize(eApi api);

    void Activate() override { m_resources.Activate(); }
    cResult DrawFrame() override;
    cResult WaitForGpu() override { return m_resources.WaitForGpu(); }
    cResult ReadFrame(sImage& image) override { return m_resources.ReadFrame(image); }

    /// In the last frame.
    std::size_t VisibleObjects() const;

private:
    // Cells are numbered column by column, and those from m_firstCell on hold an object each.
    std::size_t SlotOf(std::uint64_t cell) const { return static_cast<std::size_t>(cell % m_looks.size()); }
    glm::vec4 CenterOf(std::uint64_t cell) const;
    glm::vec3 CameraOffset() const;
    cResult Add(std::uint64_t cell);
    cResult Stream();
    cResult Swap(std::uint64_t cell, std::uint64_t other);
    cResult Wander();

    const sScene& m_scene;
    bool m_isRetained;
    std::uint32_t m_rows;
    std::uint32_t m_changes;
    cDihedralContender m_resources;
    cRetainedList m_list;
    std::vector<sPlacement> m_placements;
    std::vector<sLook> m_looks;
    std::vector<eRetainedObject> m_objects;
    std::uint64_t m_firstCell = 0;
    cRandom m_random;
};

} // namespace dihedral::Benchmark
