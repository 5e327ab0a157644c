#include "cMeshPool.h"

#include "cClaims.h"
#include "cDrawKey.h"
#include "cUndo.h"

#include <Dihedral/Engine/Checks.h>

namespace dihedral::Internal {
namespace {

constexpr std::uint32_t indexUnitBytes = 4;
constexpr std::uint32_t mostIndicesToKeepRoomFor = 1 << 20;

template <typename Container, typename Value>
std::uint32_t Intern(Container& values, const Value& value) {
    const auto index = static_cast<std::uint32_t>(std::find(values.begin(), values.end(), value) - values.begin());
    if (index == values.size())
        values.push_back(value);
    return index;
}

std::uint32_t FirstIndexAt(const cAllocation& indices, std::uint32_t indexSize) {
    return indices.Offset() * (indexUnitBytes / indexSize);
}

} // namespace

cResult cMeshPool::Add(const sMeshDescriptor& mesh, const std::string& name, std::uint64_t& nextRank,
                       std::vector<std::uint32_t>& ranges) {
    DIHEDRAL_TRY(m_builder.Build(mesh));
    m_shape.Describe(m_builder);
    const std::size_t first = ranges.size();
    DIHEDRAL_TRY(Place(m_shape, name, nextRank, ranges));
    const cAllocation vertices = VerticesOf(m_ranges[ranges[first]]);
    const cAllocation indices = IndicesOf(m_ranges[ranges[first]]);
    m_builder.WriteVertices(vertices.Set().Stage(vertices));
    std::byte* stagedIndices = indices.Set().Stage(indices);
    std::memset(stagedIndices + std::size_t{indices.Units() - 1} * indexUnitBytes, 0, indexUnitBytes);
    m_builder.WriteIndices(stagedIndices);
    // What the builder keeps for the next mesh is not worth keeping from a large one.
    if (m_builder.IndexCount() > mostIndicesToKeepRoomFor) {
        m_builder = cMeshBuilder(m_backend.FrontFace());
        m_shape = {};
    }
    return {};
}

cResult cMeshPool::Place(const sMeshShape& mesh, const std::string& name, std::uint64_t& nextRank,
                         std::vector<std::uint32_t>& ranges) {
    ranges.reserve(ranges.size() + 1 + mesh.submeshes.size());

    // An empty mesh takes a unit of each too, so that it needs no path of its own.
    const std::uint32_t indexSize = mesh.indexSize;
    const std::uint32_t vertexUnits = std::max(mesh.vertexCount, 1u);
    const std::uint32_t indexUnits = std::max((mesh.indexCount * indexSize + indexUnitBytes - 1) / indexUnitBytes, 1u);
    cArenaSet& vertexSet = SetFor(eBufferUse::Vertices, mesh.layout->stride);
    cArenaSet& indexSet = SetFor(eBufferUse::Indices, indexUnitBytes);
    const sGeometryKey home = ranges.empty() ? sGeometryKey{} : m_geometryKeys[m_ranges[ranges[0]].geometryKey];
    cAllocation vertices;
    cAllocation indices;
    cUndo freeBoth([&] {
        vertices.Free();
        indices.Free();
    });
    DIHEDRAL_TRY(vertexSet.Allocate(vertexUnits, home.vertices, vertices));
    DIHEDRAL_TRY(indexSet.Allocate(indexUnits, home.indices, indices));

    const std::uint32_t layout = mesh.layout != &sVertexLayout::Standard() ? Intern(m_layouts, *mesh.layout) : 0;
    const sGeometryKey key{layout, vertices.Arena(), indices.Arena(), indexSize, mesh.primitive};
    const std::uint32_t geometryKey = NumberOf(key);
    const sMeshSpan span{2 * FirstAlike(key, geometryKey), mesh.indexCount, FirstIndexAt(indices, indexSize),
                         vertices.Offset()};
    sMeshRange whole{span, geometryKey, {}, vertices.Ticket(), indices.Ticket()};
    whole.name = &name;
    DIHEDRAL_TRY(AddRange(whole, mesh.bounds, nextRank++, ranges));
    freeBoth.Cancel();
    vertices.Owner() = indices.Owner() = ranges.back();

    sMeshRange part = whole;
    part.parent = ranges.back();
    for (const auto& [submesh, bounds] : mesh.submeshes) {
        part.firstIndex = whole.firstIndex + submesh.firstIndex;
        part.indexCount = submesh.indexCount;
        DIHEDRAL_TRY(AddRange(part, bounds, nextRank++, ranges));
    }
    return {};
}

cResult cMeshPool::AddRange(sMeshRange range, const sMeshBounds& bounds, std::uint64_t rank,
                            std::vector<std::uint32_t>& ranges) {
    if (m_ranges.Size() == cDrawKey::rangeLimit)
        return cResult::Failure(Checks::limit, "there are ", cDrawKey::rangeLimit, " meshes and submeshes already");
    range.sphere = bounds.sphere;
    range.outline = bounds.outline.value_or(sFlatOutline{});
    range.kind += bounds.outline ? 1 : 0;
    m_spans.resize(std::max(m_spans.size(), m_ranges.Size() + 1));
    m_order.MakeRoom(m_spans.size());
    const std::uint32_t slot = ranges.emplace_back(m_ranges.Acquire());
    range.previousPart = range.nextPart = slot;
    if (range.parent != sMeshRange::noParent) {
        m_ranges.AddReference(range.parent);
        range.previousPart = range.parent;
        range.nextPart = std::exchange(m_ranges[range.parent].nextPart, slot);
        m_ranges[range.nextPart].previousPart = slot;
    }
    m_spans[slot] = m_ranges[slot] = range;
    m_order.SetRank(slot, rank);
    return {};
}

cArenaSet& cMeshPool::SetFor(eBufferUse use, std::uint32_t unitBytes) {
    const auto found =
        std::find_if(m_sets.begin(), m_sets.end(), [&](const cArenaSet& set) { return set.Holds(use, unitBytes); });
    return found != m_sets.end() ? *found : m_sets.emplace_back(m_backend, use, unitBytes);
}

std::uint32_t cMeshPool::NumberOf(const sGeometryKey& key) {
    if (const auto known = m_keyNumbers.find(key); known != m_keyNumbers.end())
        return known->second;
    const auto number = static_cast<std::uint32_t>(m_geometryKeys.size());
    m_geometryKeys.push_back(key);
    const bool isFirst = FirstAlike(key, number) == number;
    m_hasOverflowed = m_hasOverflowed || !isFirst;
    m_keyNumbers.emplace(key, number);
    return number;
}

std::uint32_t cMeshPool::FirstAlike(const sGeometryKey& key, std::uint32_t number) {
    return m_firstAlike.try_emplace({key.layout, nullptr, nullptr, key.indexSize, key.primitive}, number).first->second;
}

void cMeshPool::Relocate(const cAllocation& from, const cAllocation& to) {
    const std::uint32_t whole = from.Owner();
    sGeometryKey key = m_geometryKeys[m_ranges[whole].geometryKey];
    const bool areVertices = key.vertices == from.Arena();
    (areVertices ? key.vertices : key.indices) = to.Arena();
    const std::uint32_t geometryKey = NumberOf(key);
    (areVertices ? m_ranges[whole].vertexTicket : m_ranges[whole].indexTicket) = to.Ticket();
    std::uint32_t part = whole;
    do {
        sMeshRange& range = m_ranges[part];
        range.geometryKey = geometryKey;
        if (areVertices)
            range.baseVertex = to.Offset();
        else
            range.firstIndex += FirstIndexAt(to, key.indexSize) - FirstIndexAt(from, key.indexSize);
        m_spans[part] = range;
        part = range.nextPart;
    } while (part != whole);
}

std::string_view cMeshPool::NameAt(std::uint32_t geometryKey, std::uint32_t baseVertex) const {
    for (std::uint32_t slot = 0; slot < m_ranges.Size(); ++slot) {
        const sMeshRange& range = m_ranges[slot];
        if (range.name != nullptr && range.geometryKey == geometryKey && range.baseVertex == baseVertex)
            return *range.name;
    }
    return {};
}

void cMeshPool::Upload() {
    for (cArenaSet& set : m_sets)
        set.Upload();
}

void cMeshPool::Collect(std::uint32_t session) {
    const auto isClaimed = [&](std::uint32_t range) {
        return cClaims::IsClaimed(session, cClaims::eKind::Range, range);
    };
    m_ranges.Collect(isClaimed, [&](const sMeshRange& range) {
        if (range.parent != sMeshRange::noParent) {
            m_ranges[range.previousPart].nextPart = range.nextPart;
            m_ranges[range.nextPart].previousPart = range.previousPart;
            return m_ranges.Release(range.parent);
        }
        VerticesOf(range).Free();
        IndicesOf(range).Free();
    });
}

// A frame is none the worse if there is no memory to move its meshes to.
cResult cMeshPool::EndFrame() {
    for (cArenaSet& set : m_sets)
        set.EndFrame();
    for (cArenaSet& set : m_sets) {
        cResult result = CatchOutOfMemory([&] { return set.Compact(m_order, *this); });
        if (!result && result.Code() != eResult::OutOfMemory)
            return result;
    }
    return {};
}

void cMeshPool::Measure(sMemoryStatistics& memory) const {
    for (const cArenaSet& set : m_sets) {
        memory.meshBuffers += set.Bytes();
        memory.meshBuffersInUse += set.BytesInUse();
    }
}

} // namespace dihedral::Internal
