#include "cNormalGenerator.h"

#include "Directions.h"
#include "LargeArrays.h"

#include <Dihedral/Engine/Geometry/Triangulation.h>

#include <algorithm>
#include <numeric>

namespace dihedral {
namespace {

constexpr glm::vec3 normalOfNoArea{0, 0, 1};

// Abramowitz and Stegun, 4.4.46. Unlike std::acos it is quick, and the same on every platform.
float ArcCosine(float cosine) {
    const float x = std::min(std::abs(cosine), 1.0f);
    const float low = 1.5707963050f + x * (-0.2145988016f + x * (0.0889789874f + x * -0.0501743046f));
    const float high = 0.0308918810f + x * (-0.0170881256f + x * (0.0066700901f + x * -0.0012624911f));
    const float acute = std::sqrt(1 - x) * (low + x * x * x * x * high);
    return cosine < 0 ? 3.14159265f - acute : acute;
}

} // namespace

cNormalGenerator::cNormalGenerator(std::span<const glm::vec3> positions, float creaseAngle, const FaceWalk& walk,
                                   std::vector<glm::vec3>& normals)
    : m_positions(positions), m_creaseAngle(creaseAngle), m_normals(normals), m_firstNormal(normals.size()),
      m_isSplit(positions.size()) {
    BlendWholePositions(walk);
    if (std::find(m_isSplit.begin(), m_isSplit.end(), true) != m_isSplit.end())
        BlendSplitPositions(walk);
    for (glm::vec3& normal : std::span(m_normals).subspan(m_firstNormal))
        normal = UnitOr(normal, normalOfNoArea);
}

glm::vec3 cNormalGenerator::FaceNormal(std::span<const sCorner> face) {
    m_points.clear();
    for (const sCorner& corner : face)
        m_points.push_back(m_positions[corner.position]);
    return UnitOr(AreaVector(m_points), glm::vec3(0));
}

float cNormalGenerator::CornerAngle(std::size_t corner) const {
    const glm::dvec3 here(m_points[corner]);
    const glm::dvec3 back = glm::dvec3(m_points[corner == 0 ? m_points.size() - 1 : corner - 1]) - here;
    const glm::dvec3 ahead = glm::dvec3(m_points[corner + 1 == m_points.size() ? 0 : corner + 1]) - here;
    const double lengths = std::sqrt(glm::dot(back, back) * glm::dot(ahead, ahead));
    // A repeated corner has no angle, but its face must still count.
    constexpr float leastAngle = 1e-3f;
    const float cosine = lengths > 0 ? static_cast<float>(glm::dot(back, ahead) / lengths) : 1;
    return std::max(ArcCosine(cosine), leastAngle);
}

void cNormalGenerator::BlendWholePositions(const FaceWalk& walk) {
    struct sFirstFace {
        glm::vec3 normal{0};
        std::uint32_t group = flatGroup;
    };
    std::vector<sFirstFace> firstFaces(m_positions.size());
    m_normals.resize(m_firstNormal + m_positions.size(), glm::vec3(0));
    // Faces within half the crease angle of the first are all within the whole of it from each other.
    const float leastCosine = std::cos(m_creaseAngle / 2);
    walk([&](std::span<const sCorner> face, std::uint32_t group) {
        const glm::vec3 normal = group == flatGroup ? glm::vec3(0) : FaceNormal(face);
        if (normal == glm::vec3(0))
            return;
        for (std::size_t i = 0; i < face.size(); ++i) {
            const std::uint32_t position = face[i].position;
            sFirstFace& first = firstFaces[position];
            if (first.group == flatGroup)
                first = {normal, group};
            else if (first.group != group || (group == creasedGroup && glm::dot(first.normal, normal) < leastCosine))
                m_isSplit[position] = true;
            m_normals[m_firstNormal + position] += normal * CornerAngle(i);
        }
    });
    FreeLarge(firstFaces);
}

void cNormalGenerator::BlendSplitPositions(const FaceWalk& walk) {
    std::vector<sSplitCorner> corners;
    walk([&](std::span<const sCorner> face, std::uint32_t group) {
        const auto isSplit = [&](const sCorner& corner) -> bool { return m_isSplit[corner.position]; };
        if (group == flatGroup || std::none_of(face.begin(), face.end(), isSplit))
            return;
        const glm::vec3 normal = FaceNormal(face);
        for (std::size_t i = 0; i < face.size(); ++i)
            if (isSplit(face[i]))
                corners.push_back(
                    {face[i].position,
                     group,
                     static_cast<std::uint32_t>(corners.size()),
                     {face[(i + face.size() - 1) % face.size()].position, face[(i + 1) % face.size()].position},
                     normal,
                     CornerAngle(i)});
    });
    const auto byPlace = [](const sSplitCorner& a, const sSplitCorner& b) {
        return a.position != b.position ? a.position < b.position : a.group < b.group;
    };
    std::stable_sort(corners.begin(), corners.end(), byPlace);
    m_splitNormals.resize(corners.size());
    for (auto begin = corners.begin(), end = begin; begin != corners.end(); begin = end) {
        end = std::find_if(begin, corners.end(), [&](const sSplitCorner& corner) { return byPlace(*begin, corner); });
        BlendFans({begin, end});
    }
}

// The corners share a position and a group. Those joined by smooth edges form a fan, which gets one normal.
void cNormalGenerator::BlendFans(std::span<const sSplitCorner> corners) {
    const auto fanOf = [&](std::uint32_t corner) {
        while (m_fans[corner] != corner)
            corner = m_fans[corner] = m_fans[m_fans[corner]];
        return corner;
    };
    m_fans.assign(corners.size(), 0);
    if (corners[0].group == creasedGroup) {
        std::iota(m_fans.begin(), m_fans.end(), 0u);
        m_edges.clear();
        for (std::uint32_t i = 0; i < corners.size(); ++i)
            for (const std::uint32_t neighbour : corners[i].neighbours)
                m_edges.emplace_back(neighbour, i);
        std::sort(m_edges.begin(), m_edges.end());
        // The margin keeps rounding from splitting some edges and not others when all bend by the crease angle.
        const float leastCosine = std::cos(m_creaseAngle) - 1e-5f;
        for (std::size_t i = 1; i < m_edges.size(); ++i) {
            const std::uint32_t a = m_edges[i - 1].second;
            const std::uint32_t b = m_edges[i].second;
            if (m_edges[i - 1].first == m_edges[i].first &&
                glm::dot(corners[a].faceNormal, corners[b].faceNormal) >= leastCosine)
                m_fans[fanOf(a)] = fanOf(b);
        }
    }
    for (std::uint32_t i = 0; i < corners.size(); ++i) {
        if (fanOf(i) == i) {
            m_splitNormals[corners[i].order] = static_cast<std::uint32_t>(m_normals.size());
            m_normals.emplace_back(0.0f);
        }
    }
    for (std::uint32_t i = 0; i < corners.size(); ++i) {
        const std::uint32_t normal = m_splitNormals[corners[fanOf(i)].order];
        m_splitNormals[corners[i].order] = normal;
        m_normals[normal] += corners[i].faceNormal * corners[i].angle;
    }
}

void cNormalGenerator::Complete(std::span<sCorner> face, std::uint32_t group) {
    if (group == flatGroup)
        m_normals.push_back(UnitOr(FaceNormal(face), normalOfNoArea));
    for (sCorner& corner : face) {
        const std::size_t normal = group == flatGroup           ? m_normals.size() - 1
                                   : m_isSplit[corner.position] ? m_splitNormals[m_nextSplitCorner++]
                                                                : m_firstNormal + corner.position;
        if (corner.normal == noIndex)
            corner.normal = static_cast<std::uint32_t>(normal);
    }
}

} // namespace dihedral
