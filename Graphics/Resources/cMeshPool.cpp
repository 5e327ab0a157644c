#include "cMeshPool.h"

#include "cClaims.h"
#include "cDrawKey.h"

#include <Dihedral/Engine/Checks.h>

namespace dihedral::Internal {
namespace {

constexpr std::uint32_t indexUnitBytes = 4;

template <typename Container, typename Value>
std::uint32_t Intern(Container& values, const Value& value) {
    const auto index = static_cast<std::uint32_t>(std::find(values.begin(), values.end(), value) - values.begin());
    if (index == values.size())
        values.push_back(value);
    return index;
}

// Frees an allocation unless its owner takes it over.
struct sPendingAllocation {
    cArena* arena = nullptr;
    std::uint32_t offset = 0;
    std::uint32_t units = 0;

    ~sPendingAllocation() {
        if (arena != nullptr)
            arena->Free(offset, units);
    }
};

} // namespace

cResult cMeshPool::Add(const sMeshDescriptor& mesh, const std::string& name, std::uint64_t& nextRank,
                       std::vector<std::uint32_t>& ranges) {
    DIHEDRAL_TRY(m_builder.Build(mesh));
    ranges.reserve(ranges.size() + 1 + m_builder.Submeshes().size());

    // An empty mesh takes a unit of each too, so that it needs no path of its own.
    const std::uint32_t indexSize = m_builder.IndexSize();
    sPendingAllocation vertices{.units = std::max(m_builder.VertexCount(), 1u)};
    sPendingAllocation indices{
        .units = std::max((m_builder.IndexCount() * indexSize + indexUnitBytes - 1) / indexUnitBytes, 1u)};
    DIHEDRAL_TRY(Allocate(eBufferUse::Vertices, mesh.Layout().stride, vertices.units, vertices.arena, vertices.offset));
    DIHEDRAL_TRY(Allocate(eBufferUse::Indices, indexUnitBytes, indices.units, indices.arena, indices.offset));
    m_builder.WriteVertices(vertices.arena->Stage(vertices.offset, vertices.units));
    std::byte* stagedIndices = indices.arena->Stage(indices.offset, indices.units);
    std::memset(stagedIndices + std::size_t{indices.units - 1} * indexUnitBytes, 0, indexUnitBytes);
    m_builder.WriteIndices(stagedIndices);

    const std::uint32_t layout = &mesh.Layout() != &sVertexLayout::Standard() ? Intern(m_layouts, *mesh.layout) : 0;
    const std::uint32_t geometryKey =
        Intern(m_geometryKeys, sGeometryKey{layout, vertices.arena, indices.arena, indexSize, m_builder.Primitive()});
    const auto firstAlike = static_cast<std::uint32_t>(std::find_if(m_geometryKeys.begin(), m_geometryKeys.end(),
                                                                    [&](const sGeometryKey& key) {
                                                                        return key.layout == layout &&
                                                                               key.indexSize == indexSize &&
                                                                               key.primitive == m_builder.Primitive();
                                                                    }) -
                                                       m_geometryKeys.begin());
    m_hasOverflowed = m_hasOverflowed || firstAlike != geometryKey;
    const sMeshSpan span{2 * firstAlike, m_builder.IndexCount(), indices.offset * (indexUnitBytes / indexSize),
                         vertices.offset};
    const sMeshRange whole{span, geometryKey, {}, vertices.units, indices.units, sMeshRange::noParent, &name};
    DIHEDRAL_TRY(AddRange(whole, m_builder.Bounds(), nextRank++, ranges));
    vertices.arena = indices.arena = nullptr;

    sMeshRange part = whole;
    part.parent = ranges.back();
    for (const sSubmesh& submesh : m_builder.Submeshes()) {
        part.firstIndex = whole.firstIndex + submesh.firstIndex;
        part.indexCount = submesh.indexCount;
        DIHEDRAL_TRY(AddRange(part, m_builder.Bounds(submesh), nextRank++, ranges));
        m_ranges.AddReference(part.parent);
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
    ranges.push_back(m_ranges.Acquire());
    m_spans[ranges.back()] = m_ranges[ranges.back()] = range;
    m_order.SetRank(ranges.back(), rank);
    return {};
}

cResult cMeshPool::Allocate(eBufferUse use, std::uint32_t unitBytes, std::uint32_t units, cArena*& arena,
                            std::uint32_t& offset) {
    for (std::size_t i = 0;; ++i) {
        if (i == m_arenas.size())
            m_arenas.emplace_back(m_backend, use, unitBytes);
        std::optional<std::uint32_t> found;
        if (m_arenas[i].Holds(use, unitBytes))
            DIHEDRAL_TRY(m_arenas[i].Allocate(units, found));
        if (found) {
            arena = &m_arenas[i];
            offset = *found;
            return {};
        }
    }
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
    for (cArena& arena : m_arenas)
        arena.Upload();
}

void cMeshPool::Collect(std::uint32_t session) {
    const auto isClaimed = [&](std::uint32_t range) {
        return cClaims::IsClaimed(session, cClaims::eKind::Range, range);
    };
    m_ranges.Collect(isClaimed, [&](const sMeshRange& range) {
        if (range.parent != sMeshRange::noParent)
            return m_ranges.Release(range.parent);
        const sGeometryKey& geometryKey = m_geometryKeys[range.geometryKey];
        geometryKey.vertices->Free(range.baseVertex, range.vertexUnits);
        geometryKey.indices->Free(range.firstIndex / (indexUnitBytes / geometryKey.indexSize), range.indexUnits);
    });
}

void cMeshPool::EndFrame() {
    for (cArena& arena : m_arenas)
        arena.EndFrame();
}

void cMeshPool::Measure(sMemoryStatistics& memory) const {
    for (const cArena& arena : m_arenas) {
        memory.meshBuffers += arena.Bytes();
        memory.meshBuffersInUse += arena.BytesInUse();
    }
}

} // namespace dihedral::Internal
