#pragma once

#include "cArenaSet.h"
#include "cSlotTable.h"
#include "sMeshShape.h"

#include <Dihedral/Graphics/sFrameStatistics.h>

#include <deque>
#include <map>

namespace dihedral::Internal {

// What meshes must have in common to be drawn with no state change between them.
struct sGeometryKey {
    std::uint32_t layout = 0;
    cArena* vertices = nullptr;
    cArena* indices = nullptr;
    std::uint32_t indexSize = 0;
    ePrimitive primitive = ePrimitive::Triangle;

    auto operator<=>(const sGeometryKey&) const = default; // NOLINT(modernize-use-nullptr): it mistakes the implied 0
};

// Where a range lies in the shared buffers.
struct sMeshSpan {
    // Twice the first geometry key with the mesh's layout, index size and primitive, plus 1 if the range is flat.
    // Unlike the mesh's own key, it does not depend on which buffers had room.
    std::uint32_t kind = 0;
    std::uint32_t indexCount = 0;
    std::uint32_t firstIndex = 0;
    std::uint32_t baseVertex = 0;

    static bool IsFlat(std::uint32_t kind) { return kind % 2 != 0; }
    static std::uint32_t FirstGeometryKey(std::uint32_t kind) { return kind / 2; }
    sDrawCommand Command(std::uint32_t firstObject, std::uint32_t objects) const {
        return {indexCount, objects, firstIndex, baseVertex, firstObject};
    }
};

// One version of a mesh or submesh. Its contents never change: an update makes a new one. Between frames, they may
// move to another arena.
struct sMeshRange : sMeshSpan {
    static constexpr std::uint32_t noParent = 0xFFFFFFFF;

    std::uint32_t geometryKey = 0;
    glm::vec4 sphere{0};
    // A whole mesh owns allocations in its arenas. A submesh holds a reference to it instead.
    std::uint32_t vertexTicket = 0;
    std::uint32_t indexTicket = 0;
    std::uint32_t parent = noParent;
    // A whole mesh and its submeshes form a ring, since they move together.
    std::uint32_t previousPart = 0;
    std::uint32_t nextPart = 0;
    const std::string* name = nullptr; // while the cMesh lives
    sFlatOutline outline{};            // if it is flat
};

// Keeps every mesh in a few shared buffers.
class cMeshPool final : private cArenaSet::iOwners {
public:
    explicit cMeshPool(iBackend& backend) : m_backend(backend), m_builder(backend.FrontFace()) {}

    // Appends the whole mesh's range to `ranges`, then each submesh's. The caller releases them, also after a failure.
    // Each takes `nextRank` and raises it. What `ranges` holds already is the mesh's last version.
    cResult Add(const sMeshDescriptor& mesh, const std::string& name, std::uint64_t& nextRank,
                std::vector<std::uint32_t>& ranges);
    // The same, but leaves the vertices and indices for the caller to write, where these two say.
    cResult Place(const sMeshShape& mesh, const std::string& name, std::uint64_t& nextRank,
                  std::vector<std::uint32_t>& ranges);
    cAllocation VerticesOf(const sMeshRange& whole) const {
        return {*m_geometryKeys[whole.geometryKey].vertices, whole.vertexTicket};
    }
    cAllocation IndicesOf(const sMeshRange& whole) const {
        return {*m_geometryKeys[whole.geometryKey].indices, whole.indexTicket};
    }
    // The first rank of a new mesh. Its updates stay above older meshes and below newer ones.
    std::uint64_t NewRank() { return std::uint64_t{++m_meshesMade} << 32; }
    cRangeOrder& Order() { return m_order; }
    // Whether meshes of one kind have ever lain in more than one pair of arenas.
    bool HasOverflowed() const { return m_hasOverflowed; }

    cSlotTable<sMeshRange>& Ranges() { return m_ranges; }
    const cSlotTable<sMeshRange>& Ranges() const { return m_ranges; }
    const sMeshRange& Range(std::uint32_t range) const { return m_ranges[range]; }
    const sMeshSpan& Span(std::uint32_t range) const { return m_spans[range]; }
    std::uint32_t RangeCount() const { return static_cast<std::uint32_t>(m_ranges.Size()); }
    const sGeometryKey& GeometryKey(std::uint32_t geometryKey) const { return m_geometryKeys[geometryKey]; }
    std::uint32_t GeometryKeyOf(std::uint32_t range) const {
        return m_hasOverflowed ? m_ranges[range].geometryKey : sMeshSpan::FirstGeometryKey(m_spans[range].kind);
    }
    const sVertexLayout& Layout(std::uint32_t layout) const { return m_layouts[layout]; }

    // For messages: it searches every range.
    std::string_view NameAt(std::uint32_t geometryKey, std::uint32_t baseVertex) const;

    void Upload();
    // Frees the released ranges that no draw list of `session` claims.
    void Collect(std::uint32_t session);
    // No draw may be waiting.
    cResult EndFrame();
    void Measure(sMemoryStatistics& memory) const;

private:
    cResult AddRange(sMeshRange range, const sMeshBounds& bounds, std::uint64_t rank,
                     std::vector<std::uint32_t>& ranges);
    cArenaSet& SetFor(eBufferUse use, std::uint32_t unitBytes);
    std::uint32_t NumberOf(const sGeometryKey& key);
    std::uint32_t FirstAlike(const sGeometryKey& key, std::uint32_t number);
    void Relocate(const cAllocation& from, const cAllocation& to) override;

    iBackend& m_backend;
    cMeshBuilder m_builder;
    sMeshShape m_shape; // of what it built
    std::deque<sVertexLayout> m_layouts{sVertexLayout::Standard()};
    std::deque<cArenaSet> m_sets;
    std::vector<sGeometryKey> m_geometryKeys;
    std::map<sGeometryKey, std::uint32_t> m_keyNumbers;
    std::map<sGeometryKey, std::uint32_t> m_firstAlike; // by keys without their arenas
    bool m_hasOverflowed = false;
    std::uint32_t m_meshesMade = 0;
    cRangeOrder m_order;
    cSlotTable<sMeshRange> m_ranges;
    std::vector<sMeshSpan> m_spans; // the part of each range that batching reads, packed to stay in the cache
};

} // namespace dihedral::Internal
