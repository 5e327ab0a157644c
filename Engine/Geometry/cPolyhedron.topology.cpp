#include <Dihedral/Engine/Geometry/cPolyhedron.h>

#include <Dihedral/Engine/Geometry/Triangulation.h>

#include <glm/geometric.hpp>

#include <algorithm>
#include <numeric>

namespace dihedral {
namespace {

/// Counting-sorts what `produce` emits as (key, value) pairs; key k's values lie from starts[k] to starts[k + 1].
template <typename Value, typename Produce>
void GroupByKey(std::size_t keyCount, const Produce& produce, std::vector<std::uint32_t>& starts,
                std::vector<Value>& values) {
    starts.assign(keyCount + 2, 0);
    produce([&](std::uint32_t key, const Value&) { ++starts[key + 2]; });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    values.resize(starts.back());
    produce([&](std::uint32_t key, const Value& value) { values[starts[key + 1]++] = value; });
}

struct sNeighbour {
    std::uint32_t face;
    bool disagrees;
};

} // namespace

void cPolyhedron::IndexFaces() {
    m_faceStarts.resize(FaceCount());
    std::exclusive_scan(m_data.faceSizes.begin(), m_data.faceSizes.end(), m_faceStarts.begin(), 0u);
    const auto produce = [&](const auto& emit) {
        std::vector<std::uint32_t> lastFace(m_data.positions.size(), noIndex);
        for (std::uint32_t face = 0; face < FaceCount(); ++face)
            for (const sCorner& corner : Face(face))
                if (std::exchange(lastFace[corner.position], face) != face)
                    emit(corner.position, face);
    };
    GroupByKey(m_data.positions.size(), produce, m_facesAtStarts, m_facesAt);
}

std::span<const std::uint32_t> cPolyhedron::FacesAt(std::size_t position) const {
    if (position >= m_data.positions.size())
        return {};
    return {m_facesAt.data() + m_facesAtStarts[position], m_facesAt.data() + m_facesAtStarts[position + 1]};
}

void cPolyhedron::ForEachEdge(const std::function<void(std::span<const sEdgeUse>)>& visit) const {
    const auto produce = [&](const auto& emit) {
        for (std::uint32_t face = 0; face < FaceCount(); ++face) {
            std::uint32_t from = Face(face).back().position;
            for (const sCorner& corner : Face(face)) {
                const std::uint32_t to = corner.position;
                if (from != to)
                    emit(std::min(from, to), sEdgeUse{std::max(from, to), face, from < to});
                from = to;
            }
        }
    };
    std::vector<std::uint32_t> starts;
    std::vector<sEdgeUse> uses;
    GroupByKey(m_data.positions.size(), produce, starts, uses);
    for (std::size_t position = 0; position < m_data.positions.size(); ++position) {
        const auto last = uses.begin() + starts[position + 1];
        std::sort(uses.begin() + starts[position], last, [](auto& a, auto& b) { return a.farEnd < b.farEnd; });
        for (auto begin = uses.begin() + starts[position], end = begin; begin != last; begin = end) {
            end = std::find_if(begin, last, [&](const sEdgeUse& use) { return use.farEnd != begin->farEnd; });
            visit({begin, end});
        }
    }
}

cResult cPolyhedron::FindFacesToTurn(std::vector<bool>& isTurned) const {
    const auto produce = [&](const auto& emit) {
        ForEachEdge([&](std::span<const sEdgeUse> uses) {
            if (uses.size() != 2)
                return;
            const bool disagrees = uses[0].isOutgoing == uses[1].isOutgoing;
            emit(uses[0].face, sNeighbour{uses[1].face, disagrees});
            emit(uses[1].face, sNeighbour{uses[0].face, disagrees});
        });
    };
    std::vector<std::uint32_t> starts;
    std::vector<sNeighbour> neighbours;
    GroupByKey(FaceCount(), produce, starts, neighbours);

    isTurned.assign(FaceCount(), false);
    std::vector<bool> isReached(FaceCount());
    std::vector<std::uint32_t> piece;
    std::vector<glm::vec3> points;
    for (std::uint32_t seed = 0; seed < FaceCount(); ++seed) {
        if (isReached[seed])
            continue;
        isReached[seed] = true;
        piece = {seed};
        const glm::dvec3 origin(m_data.positions[Face(seed)[0].position]);
        double volume = 0;
        for (std::size_t next = 0; next < piece.size(); ++next) {
            const std::uint32_t face = piece[next];
            GatherFace(face, points);
            volume += glm::dot(AreaVector(points), glm::dvec3(points[0]) - origin) * (isTurned[face] ? -1 : 1);
            for (std::uint32_t i = starts[face]; i < starts[face + 1]; ++i) {
                const auto [other, disagrees] = neighbours[i];
                const bool mustTurn = isTurned[face] != disagrees;
                if (!isReached[other]) {
                    isReached[other] = true;
                    isTurned[other] = mustTurn;
                    piece.push_back(other);
                } else if (isTurned[other] != mustTurn) {
                    return cResult::Failure(eResult::InvalidState, "polyhedron: the surface through faces ", face,
                                            " and ", other, " has only one side, so no winding suits it");
                }
            }
        }
        if (volume < 0)
            for (const std::uint32_t face : piece)
                isTurned[face].flip();
    }
    return {};
}

cResult cPolyhedron::RepairWinding() {
    return CatchOutOfMemory([&]() -> cResult {
        std::vector<bool> isTurned;
        DIHEDRAL_TRY(FindFacesToTurn(isTurned));
        sPolyhedronData data = m_data;
        std::vector<std::uint32_t> reversedNormals(data.normals.size(), noIndex);
        std::vector<glm::vec3> points;
        for (std::size_t face = 0; face < FaceCount(); ++face) {
            const auto corners = std::span(data.corners).subspan(m_faceStarts[face], data.faceSizes[face]);
            if (isTurned[face])
                std::reverse(corners.begin() + 1, corners.end());
            GatherFace(face, points);
            const glm::dvec3 outward = AreaVector(points) * (isTurned[face] ? -1.0 : 1.0);
            for (sCorner& corner : corners) {
                if (corner.normal == noIndex || glm::dot(glm::dvec3(data.normals[corner.normal]), outward) >= 0)
                    continue;
                if (reversedNormals[corner.normal] == noIndex) {
                    reversedNormals[corner.normal] = static_cast<std::uint32_t>(data.normals.size());
                    data.normals.push_back(-data.normals[corner.normal]);
                }
                corner.normal = reversedNormals[corner.normal];
            }
        }
        return Initialize(std::move(data));
    });
}

} // namespace dihedral
