#include "cFlatLayers.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace dihedral::Internal {
namespace {

// What rounding may do to a unit normal, and to a position as a share of its distance from the origin.
constexpr float normalRounding = 2e-5f;
constexpr float positionRounding = 1e-6f;
constexpr float planeSteps = 2048;
constexpr int comparisonsPerCell = 32;

float TaxicabLength(const glm::vec3& vector) {
    return std::abs(vector.x) + std::abs(vector.y) + std::abs(vector.z);
}

std::uint32_t SlotOf(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::size_t slots) {
    const std::uint64_t mixed = a * 0x9E3779B97F4A7C15u + b * 0xC2B2AE3D27D4EB4Fu + c * 0x165667B19E3779F9u;
    return static_cast<std::uint32_t>((mixed >> 32) * slots >> 32);
}

// Whatever lies beyond the grid is in its last cells.
std::uint32_t CellAt(float coordinate) {
    constexpr double half = 1 << 30;
    return static_cast<std::uint32_t>(std::clamp<double>(coordinate, -half, half) + half);
}

} // namespace

void cFlatLayers::Add(const sFlatOutline& outline, const sRow* columns, std::uint64_t group) {
    const auto column = [&](int i) { return glm::vec3(columns[i].lanes[0], columns[i].lanes[1], columns[i].lanes[2]); };
    const auto turn = [&](const glm::vec3& vector) {
        return column(0) * vector.x + column(1) * vector.y + column(2) * vector.z;
    };
    const glm::vec3 u = turn(outline.u);
    const glm::vec3 v = turn(outline.v);
    const sObject object{turn(outline.center) + column(3), glm::normalize(glm::cross(u, v)), u * outline.halfSize.x,
                         v * outline.halfSize.y, group};
    // One with no area or no finite place covers nothing.
    const bool isFinite =
        std::isfinite(TaxicabLength(glm::abs(object.center) + object.HalfBox() + glm::abs(object.normal)));
    m_objects.push_back(isFinite ? object : sObject{glm::vec3(0), {0, 0, 1}, glm::vec3(0), glm::vec3(0), group});
}

bool cFlatLayers::OverlapInOnePlane(const sObject& a, const sObject& b) {
    const glm::vec3 offset = b.center - a.center;
    const glm::vec3 rounding = positionRounding * (glm::abs(a.center) + a.HalfBox() + glm::abs(b.center) + b.HalfBox());
    // Neighbours that only touch do not count.
    const auto isApartAcross = [&](const glm::vec3& side) {
        const glm::vec3 axis = glm::cross(a.normal, side);
        const auto along = [&](const glm::vec3& vector) { return std::abs(glm::dot(axis, vector)); };
        const float reachOfA = along(a.u) + along(a.v);
        const float reachOfB = along(b.u) + along(b.v);
        const float sliver = 1e-4f * std::min(reachOfA, reachOfB) + glm::dot(glm::abs(axis), rounding) / 4;
        return along(offset) + sliver > reachOfA + reachOfB;
    };
    return !isApartAcross(a.u) && !isApartAcross(a.v) && !isApartAcross(b.u) && !isApartAcross(b.v) &&
           TaxicabLength(glm::cross(a.normal, b.normal)) <= normalRounding &&
           std::abs(glm::dot(a.normal, offset)) <= TaxicabLength(rounding) + normalRounding * TaxicabLength(offset);
}

// Two numbers tell most planes apart, whichever way they face. Near the end of a step, an object is in both steps.
template <typename Visit>
void cFlatLayers::ForEachPlane(const sObject& object, Visit visit) const {
    const float tilt = std::abs(glm::dot(object.normal, glm::vec3(0.3713f, 0.5571f, 0.7428f)));
    const float distance = std::abs(glm::dot(object.normal, object.center)) * m_inverseReach;
    const auto step = [](float value) { return static_cast<std::uint32_t>(value * planeSteps + 0.37f); };
    for (std::uint32_t i = step(tilt - normalRounding); i <= step(tilt + normalRounding); ++i) {
        for (std::uint32_t j = step(distance - 2 * normalRounding); j <= step(distance + 2 * normalRounding); ++j)
            visit(SlotOf(i, j, 0, m_planes.size()));
    }
}

void cFlatLayers::FindCrowded() {
    float reach = 1e-30f;
    for (const sObject& object : m_objects)
        reach = std::max(reach, TaxicabLength(glm::abs(object.center) + object.HalfBox()));
    m_inverseReach = 1 / reach;
    m_planes.assign(8 * m_objects.size(), {});
    for (const sObject& object : m_objects) {
        const glm::vec3 facing = glm::abs(object.normal);
        const std::uint8_t axis = facing.z >= facing.x && facing.z >= facing.y ? 2 : facing.y >= facing.x ? 1 : 0;
        ForEachPlane(object, [&](std::uint32_t slot) {
            m_planes[slot] = {static_cast<std::uint8_t>(m_planes[slot].objects == 0 ? 1 : 2), axis};
        });
    }
    m_crowded.clear();
    for (std::uint32_t i = 0; i < m_objects.size(); ++i) {
        bool isCrowded = false;
        ForEachPlane(m_objects[i], [&](std::uint32_t slot) { isCrowded = isCrowded || m_planes[slot].objects > 1; });
        if (isCrowded)
            m_crowded.push_back(i);
    }
}

void cFlatLayers::ListCells(const sObject& object, float cellsPerUnit) {
    const glm::vec3 low = (object.center - object.HalfBox()) * cellsPerUnit;
    const glm::vec3 high = (object.center + object.HalfBox()) * cellsPerUnit;
    m_cells.clear();
    ForEachPlane(object, [&](std::uint32_t slot) {
        const int across = (m_planes[slot].axis + 1) % 3;
        const int down = (m_planes[slot].axis + 2) % 3;
        for (std::uint32_t i = CellAt(low[across]), lastI = CellAt(high[across]); i <= lastI; ++i) {
            for (std::uint32_t j = CellAt(low[down]), lastJ = CellAt(high[down]); j <= lastJ; ++j)
                m_cells.push_back(SlotOf(i, j, slot, m_latestInCell.size()));
        }
    });
}

std::uint32_t cFlatLayers::LayerAbove(std::uint32_t entry, const sObject& object, std::uint32_t layer) const {
    for (int compared = 0; entry != 0 && m_entries[entry].highestLayer >= layer; entry = m_entries[entry].earlier) {
        if (compared++ == comparisonsPerCell)
            return m_entries[entry].highestLayer + 1;
        const sObject& other = m_objects[m_entries[entry].object];
        const std::uint32_t needed = m_layers[m_entries[entry].object] + (other.group != object.group ? 1 : 0);
        if (needed > layer && OverlapInOnePlane(object, other))
            layer = needed;
    }
    return layer;
}

std::span<const std::uint32_t> cFlatLayers::Assign() {
    m_layers.assign(m_objects.size(), 0);
    FindCrowded();
    // With cells of the mean area, the objects cover a few each, however unequal they are.
    double area = 1e-30;
    for (const std::uint32_t index : m_crowded) {
        const glm::vec3 half = m_objects[index].HalfBox();
        const double width = 2.0 * std::max({half.x, half.y, half.z});
        area += width * width;
    }
    const auto cellsPerUnit = static_cast<float>(0.7 * std::sqrt(static_cast<double>(m_crowded.size()) / area));
    m_latestInCell.assign(4 * m_crowded.size(), 0);
    m_entries.assign(1, {});
    for (const std::uint32_t index : m_crowded) {
        std::uint32_t layer = 0;
        ListCells(m_objects[index], cellsPerUnit);
        for (const std::uint32_t cell : m_cells)
            layer = LayerAbove(m_latestInCell[cell], m_objects[index], layer);
        for (const std::uint32_t cell : m_cells) {
            const std::uint32_t earlier = m_latestInCell[cell];
            m_entries.push_back({index, earlier, std::max(layer, m_entries[earlier].highestLayer)});
            m_latestInCell[cell] = static_cast<std::uint32_t>(m_entries.size() - 1);
        }
        m_layers[index] = layer;
    }
    return m_layers;
}

} // namespace dihedral::Internal
