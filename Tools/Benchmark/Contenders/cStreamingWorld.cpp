#include "cStreamingWorld.h"

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace dihedral::Benchmark {

cStreamingWorld::cStreamingWorld(const sScene& scene, bool isRetained)
    : m_scene(scene), m_isRetained(isRetained), m_rows(static_cast<std::uint32_t>(std::sqrt(scene.recipe.objects))),
      m_changes(std::max(scene.recipe.objects / 1000, 2u)), m_resources(scene), m_placements(scene.placements),
      m_looks(scene.looks), m_objects(scene.looks.size()) {}

cResult cStreamingWorld::Initialize(eApi api) {
    DIHEDRAL_TRY(m_resources.Initialize(api));
    if (m_isRetained)
        DIHEDRAL_TRY(m_list.Initialize());
    // A level is not loaded in order of place.
    std::vector<std::uint32_t> cells(m_looks.size());
    std::iota(cells.begin(), cells.end(), 0u);
    m_random.Shuffle(cells);
    for (const std::uint32_t cell : cells)
        DIHEDRAL_TRY(Add(cell));
    return {};
}

glm::vec4 cStreamingWorld::CenterOf(std::uint64_t cell) const {
    return {cell / m_rows, cell % m_rows, 0, 1};
}

glm::vec3 cStreamingWorld::CameraOffset() const {
    const std::uint64_t middleCell = m_firstCell + m_looks.size() / 2;
    return {static_cast<double>(middleCell) / m_rows, m_rows / 2.0, 0};
}

cResult cStreamingWorld::Add(std::uint64_t cell) {
    const std::size_t slot = SlotOf(cell);
    sPlacement& placement = m_placements[slot];
    placement.transform[3] = CenterOf(cell);
    const sLook look = m_looks[slot] = m_scene.looks[m_random.Bits() % m_looks.size()];
    return m_isRetained ? m_list.Add(m_resources.Material(look.material), m_resources.Mesh(look.mesh),
                                     {placement.transform, placement.color}, &m_objects[slot])
                        : cResult{};
}

cResult cStreamingWorld::Stream() {
    for (std::uint32_t i = 0; i < m_changes; ++i, ++m_firstCell) {
        if (m_isRetained)
            DIHEDRAL_TRY(m_list.Remove(m_objects[SlotOf(m_firstCell)]));
        DIHEDRAL_TRY(Add(m_firstCell + m_looks.size()));
    }
    return {};
}

cResult cStreamingWorld::Swap(std::uint64_t cell, std::uint64_t other) {
    std::swap(m_placements[SlotOf(cell)], m_placements[SlotOf(other)]);
    std::swap(m_looks[SlotOf(cell)], m_looks[SlotOf(other)]);
    std::swap(m_objects[SlotOf(cell)], m_objects[SlotOf(other)]);
    for (const std::uint64_t changed : {cell, other}) {
        glm::mat4& transform = m_placements[SlotOf(changed)].transform;
        transform[3] = CenterOf(changed);
        if (m_isRetained)
            DIHEDRAL_TRY(m_list.Move(m_objects[SlotOf(changed)], transform));
    }
    return {};
}

// Objects move in pairs that swap cells, so no two tie in depth. One pair in ten is far apart.
cResult cStreamingWorld::Wander() {
    for (std::uint32_t pair = 0; pair < m_changes / 2; ++pair) {
        const std::uint64_t place = m_random.Bits();
        const std::uint64_t distance = pair % 10 == 0 ? m_random.Bits() : 1;
        DIHEDRAL_TRY(Swap(m_firstCell + SlotOf(place), m_firstCell + SlotOf(place + distance)));
    }
    return {};
}

cResult cStreamingWorld::DrawFrame() {
    DIHEDRAL_TRY(Stream());
    DIHEDRAL_TRY(Wander());
    Graphics::SubmitCamera(glm::translate(m_scene.view, -CameraOffset()), m_scene.projection);
    if (m_isRetained)
        m_list.Draw();
    else
        m_resources.RecordObjects(m_looks, m_placements.data());
    return Graphics::RenderFrame();
}

std::size_t cStreamingWorld::VisibleObjects() const {
    const glm::vec4 offset(CameraOffset(), 0);
    return std::count_if(m_placements.begin(), m_placements.end(),
                         [&](const sPlacement& object) { return m_scene.IsInView(object.transform[3] - offset); });
}

} // namespace dihedral::Benchmark
