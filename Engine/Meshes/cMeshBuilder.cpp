#include <Dihedral/Engine/Geometry/Triangulation.h>
#include <Dihedral/Engine/Meshes/cMeshBuilder.h>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/packing.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <numeric>

namespace dihedral {
namespace {

template <typename T>
T LoadUnaligned(const std::byte* place) {
    T value;
    std::memcpy(&value, place, sizeof value);
    return value;
}

template <typename T, typename Change>
void ChangeEach(std::byte* first, std::size_t count, std::size_t stride, Change change) {
    for (std::size_t i = 0; i < count; ++i) {
        const T value = change(LoadUnaligned<T>(first + i * stride));
        std::memcpy(first + i * stride, &value, sizeof value);
    }
}

void FlipV(std::byte* firstUv, std::size_t count, std::size_t stride, const sVertexFormatInfo& format) {
    if (format.componentBits == 32) {
        ChangeEach<float>(firstUv + 4, count, stride, [](float v) { return 1 - v; });
    } else if (format.component == eComponent::UNorm) {
        ChangeEach<std::uint16_t>(firstUv + 2, count, stride,
                                  [](std::uint16_t v) { return static_cast<std::uint16_t>(~v); });
    } else {
        ChangeEach<std::uint32_t>(firstUv, count, stride, [](std::uint32_t halves) {
            const glm::vec2 uv = glm::unpackHalf2x16(halves);
            return glm::packHalf2x16({uv.x, 1 - uv.y});
        });
    }
}

template <typename Index>
void NarrowIndices(std::span<const std::uint32_t> list, bool swapsCorners, std::byte* output) {
    const auto write = [&](std::size_t to, std::size_t from) {
        const auto index = static_cast<Index>(list[from]);
        std::memcpy(output + to * sizeof index, &index, sizeof index);
    };
    if (!swapsCorners) {
        for (std::size_t i = 0; i < list.size(); ++i)
            write(i, i);
        return;
    }
    for (std::size_t i = 0; i < list.size(); i += 3) {
        write(i, i);
        write(i + 1, i + 2);
        write(i + 2, i + 1);
    }
}

// Reads inPosition where it is a Float2 or a Float3.
class cPositionReader {
public:
    explicit cPositionReader(const sMeshDescriptor& mesh) : m_stride(mesh.Layout().stride) {
        const sVertexAttribute* position = mesh.Layout().Find("inPosition");
        m_hasZ = position != nullptr && position->format == eVertexFormat::Float3;
        m_isReadable = m_hasZ || (position != nullptr && position->format == eVertexFormat::Float2);
        if (m_isReadable && mesh.vertices.Size() != 0)
            m_first = mesh.vertices.Span().data() + position->offset;
    }

    bool IsReadable() const { return m_isReadable; }
    glm::vec3 operator[](std::size_t vertex) const {
        const std::byte* place = m_first + vertex * m_stride;
        return {LoadUnaligned<float>(place), LoadUnaligned<float>(place + 4),
                m_hasZ ? LoadUnaligned<float>(place + 8) : 0};
    }

private:
    const std::byte* m_first = nullptr;
    std::size_t m_stride;
    bool m_hasZ;
    bool m_isReadable;
};

// The normal of the plane that the points lie in, if they do. Most meshes are settled by their first few vertices.
template <typename PointAt>
std::optional<glm::vec3> CommonPlane(std::uint32_t count, PointAt pointAt, glm::vec3 extent) {
    for (const int axis : {2, 1, 0}) {
        if (extent[axis] == 0)
            return glm::mat3(1)[axis];
    }
    const float size = glm::length(extent);
    const glm::vec3 first = pointAt(0);
    // The longest that `measure` makes of a point, or one that is long enough to have an exact direction.
    const auto findDirection = [&](auto measure) {
        glm::vec3 longest(0);
        for (std::uint32_t i = 1; i < count && glm::dot(longest, longest) < size * size / 16; ++i) {
            if (const glm::vec3 next = measure(pointAt(i) - first); glm::dot(next, next) > glm::dot(longest, longest))
                longest = next;
        }
        return glm::normalize(longest);
    };
    const glm::vec3 along = findDirection([](glm::vec3 offset) { return offset; });
    const glm::vec3 normal = findDirection([&](glm::vec3 offset) { return glm::cross(along, offset); });
    const float rounding = 1e-5f * size + 1e-6f * glm::length(first);
    for (std::uint32_t i = 0; i < count; ++i) {
        if (!(std::abs(glm::dot(normal, pointAt(i) - first)) <= rounding))
            return std::nullopt;
    }
    return normal;
}

template <typename PointAt>
std::pair<glm::vec3, glm::vec3> BoxAround(std::uint32_t count, PointAt pointAt) {
    glm::vec3 lowest(std::numeric_limits<float>::max());
    glm::vec3 highest = -lowest;
    for (std::uint32_t i = 0; i < count; ++i) {
        const glm::vec3 point = pointAt(i);
        lowest = {std::min(lowest.x, point.x), std::min(lowest.y, point.y), std::min(lowest.z, point.z)};
        highest = {std::max(highest.x, point.x), std::max(highest.y, point.y), std::max(highest.z, point.z)};
    }
    return {lowest, highest};
}

template <typename PointAt>
sMeshBounds BoundsAround(std::uint32_t count, PointAt pointAt) {
    if (count == 0)
        return {{0, 0, 0, std::numeric_limits<float>::infinity()}};
    const auto [lowest, highest] = BoxAround(count, pointAt);
    const glm::vec4 sphere(lowest / 2.0f + highest / 2.0f, glm::distance(lowest, highest) / 2);
    const std::optional<glm::vec3> normal = CommonPlane(count, pointAt, highest - lowest);
    if (!normal)
        return {sphere};
    const glm::vec3 u = glm::normalize(glm::cross(glm::mat3(1)[std::abs(normal->y) < 0.9f ? 1 : 2], *normal));
    const glm::mat3 axes(u, glm::cross(*normal, u), *normal);
    const auto [low, high] = BoxAround(count, [&](std::uint32_t i) { return pointAt(i) * axes; });
    return {sphere, sFlatOutline{axes * (low / 2.0f + high / 2.0f), axes[0], axes[1], glm::vec2(high - low) / 2.0f}};
}

bool IsStrip(eTopology topology) {
    return topology == eTopology::TriangleStrip || topology == eTopology::LineStrip;
}

} // namespace

cResult cMeshBuilder::Build(const sMeshDescriptor& mesh) {
    m_mesh = mesh;
    m_list = {};
    m_expanded.clear();
    m_sources.clear();
    m_submeshes.clear();
    m_primitive = mesh.topology == eTopology::Points                                           ? ePrimitive::Point
                  : mesh.topology == eTopology::Lines || mesh.topology == eTopology::LineStrip ? ePrimitive::Line
                                                                                               : ePrimitive::Triangle;
    cResult result = CatchOutOfMemory([&]() -> cResult {
        DIHEDRAL_TRY(m_joiner.Join(m_mesh));
        DIHEDRAL_TRY(CountVertices(m_mesh.vertices, m_mesh.layout, m_vertexCount));
        DIHEDRAL_TRY(CheckIndices());
        DIHEDRAL_TRY(mesh.topology == eTopology::Polygons ? ExpandPolygons()
                     : IsStrip(mesh.topology)             ? ExpandStrips()
                                                          : ExpandList());
        if (m_list.size() > largestBuffer / IndexSize())
            return cResult::Failure(Checks::limit, m_list.size(), " indices take more than ", largestBuffer, " bytes");
        return MapSubmeshes();
    });
    if (!result) {
        m_vertexCount = 0;
        m_list = {};
    }
    return result;
}

std::uint32_t cMeshBuilder::InputCount() const {
    return m_mesh.indices ? static_cast<std::uint32_t>(m_mesh.indices->size()) : m_vertexCount;
}

std::uint32_t cMeshBuilder::Input(std::uint32_t position) const {
    return m_mesh.indices ? (*m_mesh.indices)[position] : position;
}

cResult cMeshBuilder::CheckIndices() const {
    if (m_mesh.topology > eTopology::Points)
        return cResult::Failure(Checks::topology, "unknown topology ", static_cast<int>(m_mesh.topology));
    if (m_mesh.topology != eTopology::Polygons && !m_mesh.cornerCounts.empty())
        return cResult::Failure(Checks::topology, "corner counts need eTopology::Polygons");
    if (!m_mesh.indices)
        return {};
    const std::span<const std::uint32_t> indices = *m_mesh.indices;
    if (indices.size() > largestBuffer / 2)
        return cResult::Failure(Checks::limit, indices.size(), " indices take more than ", largestBuffer, " bytes");

    // The top bit ends up set if any index is outside. With no comparison the loop vectorises, so only a suspect mesh
    // is searched.
    const std::uint32_t last = m_vertexCount - 1;
    std::uint32_t bits = 0;
    for (const std::uint32_t index : indices)
        bits |= index | (last - index);
    for (std::size_t i = 0; bits >> 31 != 0 && i < indices.size(); ++i) {
        if (indices[i] >= m_vertexCount && !(indices[i] == restartStrip && IsStrip(m_mesh.topology)))
            return cResult::Failure(Checks::indexRange, "index ", i, " is ", indices[i], ", but there are ",
                                    m_vertexCount, " vertices");
    }
    return {};
}

cResult cMeshBuilder::ExpandList() {
    const auto corners = static_cast<std::uint32_t>(m_primitive);
    if (InputCount() % corners != 0)
        return cResult::Failure(Checks::topology, InputCount(), m_mesh.indices ? " indices" : " vertices",
                                " are not a whole number of ", corners == 3 ? "triangles" : "lines");
    if (!m_mesh.indices) {
        m_expanded.resize(m_vertexCount);
        std::iota(m_expanded.begin(), m_expanded.end(), 0u);
    }
    m_list = m_mesh.indices.value_or(m_expanded);
    return {};
}

cResult cMeshBuilder::ExpandStrips() {
    const auto corners = static_cast<std::uint32_t>(m_primitive);
    std::uint32_t length = 0;
    for (std::uint32_t last = 0; last < InputCount(); ++last) {
        length = Input(last) == restartStrip ? 0 : length + 1;
        if (length < corners)
            continue;
        const std::uint32_t first = last + 1 - corners;
        m_sources.push_back(first);
        for (std::uint32_t position = first; position <= last; ++position)
            m_expanded.push_back(Input(position));
        if (m_primitive == ePrimitive::Triangle && length % 2 == 0)
            std::swap(m_expanded[m_expanded.size() - 2], m_expanded.back());
    }
    m_list = m_expanded;
    return {};
}

cResult cMeshBuilder::ExpandPolygons() {
    const cPositionReader positions(m_mesh);
    if (!positions.IsReadable())
        return cResult::Failure(Checks::topology, "polygons need an inPosition that is a Float2 or a Float3");
    const std::span<const std::uint32_t> counts = m_mesh.cornerCounts;
    if (const auto total = std::accumulate(counts.begin(), counts.end(), std::uint64_t{0}); total != InputCount())
        return cResult::Failure(Checks::topology, "the corner counts add up to ", total, ", but there are ",
                                InputCount(), " corners");

    std::uint32_t first = 0;
    for (std::size_t polygon = 0; polygon < counts.size(); first += counts[polygon++]) {
        if (counts[polygon] < 3)
            return cResult::Failure(Checks::topology, "polygon ", polygon, " has ", counts[polygon], " corners");
        m_corners.clear();
        for (std::uint32_t corner = 0; corner < counts[polygon]; ++corner)
            m_corners.push_back(positions[Input(first + corner)]);
        const std::size_t added = m_expanded.size();
        Triangulate(m_corners, m_expanded);
        for (std::size_t i = added; i < m_expanded.size(); ++i)
            m_expanded[i] = Input(first + m_expanded[i]);
        m_sources.resize(m_expanded.size() / 3, first);
    }
    m_list = m_expanded;
    return {};
}

cResult cMeshBuilder::MapSubmeshes() {
    const auto corners = static_cast<std::uint32_t>(m_primitive);
    const bool isList = !IsStrip(m_mesh.topology) && m_mesh.topology != eTopology::Polygons;
    const auto outputIndex = [&](std::uint32_t input) {
        return corners * static_cast<std::uint32_t>(std::lower_bound(m_sources.begin(), m_sources.end(), input) -
                                                    m_sources.begin());
    };
    for (const sSubmesh& submesh : m_mesh.submeshes) {
        const bool fits = std::uint64_t{submesh.firstIndex} + submesh.indexCount <= InputCount();
        if (!fits || (isList && (submesh.firstIndex % corners != 0 || submesh.indexCount % corners != 0)))
            return cResult::Failure(Checks::submesh, "submesh ", m_submeshes.size(), " takes ", submesh.indexCount,
                                    " indices from ", submesh.firstIndex,
                                    fits ? ", which splits a primitive" : Concat(", but there are ", InputCount()));
        if (isList) {
            m_submeshes.push_back(submesh);
            continue;
        }
        // A strip's primitive belongs to the range only if its last corner does too.
        const std::uint32_t tail = IsStrip(m_mesh.topology) ? std::min(submesh.indexCount, corners - 1) : 0;
        const std::uint32_t first = outputIndex(submesh.firstIndex);
        m_submeshes.push_back({first, outputIndex(submesh.firstIndex + submesh.indexCount - tail) - first});
    }
    return {};
}

sMeshBounds cMeshBuilder::Bounds() const {
    const cPositionReader positions(m_mesh);
    return BoundsAround(positions.IsReadable() ? m_vertexCount : 0, [&](std::uint32_t i) { return positions[i]; });
}

sMeshBounds cMeshBuilder::Bounds(const sSubmesh& submesh) const {
    const cPositionReader positions(m_mesh);
    return BoundsAround(positions.IsReadable() ? submesh.indexCount : 0,
                        [&](std::uint32_t i) { return positions[m_list[submesh.firstIndex + i]]; });
}

void cMeshBuilder::WriteVertices(std::byte* output) const {
    if (m_vertexCount == 0)
        return;
    std::memcpy(output, m_mesh.vertices.Span().data(), m_mesh.vertices.Size());
    if (m_mesh.vPointsDown)
        return;
    const std::vector<sVertexAttribute>& attributes = m_mesh.Layout().attributes;
    for (auto attribute = attributes.begin(); attribute != attributes.end(); ++attribute) {
        // Two sets of coordinates may share their bytes, which must flip only once.
        const auto sharesBytes = [&](const sVertexAttribute& other) {
            return other.offset == attribute->offset && other.IsTextureCoordinate();
        };
        if (attribute->IsTextureCoordinate() && std::none_of(attributes.begin(), attribute, sharesBytes))
            FlipV(output + attribute->offset, m_vertexCount, m_mesh.Layout().stride, Describe(attribute->format));
    }
}

void cMeshBuilder::WriteIndices(std::byte* output) const {
    const bool swapsCorners = m_winding == eWinding::Clockwise && m_primitive == ePrimitive::Triangle;
    if (IndexSize() == 2)
        NarrowIndices<std::uint16_t>(m_list, swapsCorners, output);
    else
        NarrowIndices<std::uint32_t>(m_list, swapsCorners, output);
}

} // namespace dihedral
