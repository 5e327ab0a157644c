#pragma once

#include "cCollector.h"

#include <Dihedral/Graphics/sMeshHandle.h>

namespace dihedral::Internal {

// Behind a cMesh: the ranges of the pool that are its current version.
class cMeshState final : public cResourceState {
public:
    // What the latest call gave the mesh, whether or not that is uploaded yet.
    struct sGiven {
        std::shared_ptr<const sVertexLayout> layout;
        glm::vec4 sphere{0};
        std::uint32_t submeshCount = 0;
    };

    cMeshState(const sResourceOrigin& origin, cMeshPool& pool, cCollector& collector)
        : cResourceState(origin), m_pool(pool), m_collector(collector), m_session(origin.list.Session()) {}

    // The old contents go only once the new ones are in place.
    cResult Replace(const sMeshDescriptor& descriptor);
    // The same for a mesh that has contents, whose layout stays if the descriptor gives none.
    cResult Update(sMeshDescriptor descriptor);

    // An upload's steps, between which the old contents can still be drawn. The pool may move the new range meanwhile.
    cResult BeginVersion(const sMeshShape& shape);
    void WriteVertices(std::size_t offset, std::span<const std::byte> bytes);
    void WriteIndices(std::size_t offset, std::span<const std::byte> bytes);
    void EndVersion();

    // Any thread may call these four. The cMesh holds its handle by value, and the state keeps that up to date.
    void SetHolder(sMeshHandle* handle);
    sGiven Given() const;
    void NoteUpload(sGiven given);
    // Whether draws cannot make do with the old contents: there are none, or they have another layout or other parts.
    bool NeedsItsUploads() const { return m_needsItsUploads; }

    std::uint32_t SubmeshCount() const { return static_cast<std::uint32_t>(m_rangeCount - 1); }
    std::uint32_t WholeRange() const { return m_ranges[0]; }
    std::uint32_t SubmeshRange(std::uint32_t submesh) const { return m_ranges[submesh + 1]; }
    // Copies of the pool's, which other threads may not read.
    const glm::vec4& Sphere() const { return m_handle.sphere; }
    const glm::vec4& SubmeshSphere(std::uint32_t submesh) const { return m_submeshSpheres[submesh]; }

private:
    void Release() override;
    void AfterUpload() override;
    void PrepareForVersion();
    void ReleaseRanges(std::size_t first, std::size_t end);
    void UpdateHolder();

    cMeshPool& m_pool;
    cCollector& m_collector;
    std::uint32_t m_session;
    std::uint64_t m_nextRank = 0;
    std::vector<std::uint32_t>
        m_ranges;                 // the whole mesh's, then each submesh's, then those of a version that has begun
    std::size_t m_rangeCount = 0; // of the current version
    std::vector<glm::vec4> m_submeshSpheres;
    std::optional<std::uint64_t> m_updatedInEpoch;

    // One lock guards these for all meshes.
    sMeshHandle* m_holder = nullptr;
    sMeshHandle m_handle;
    sGiven m_given;
    std::atomic<bool> m_needsItsUploads = false;
};

} // namespace dihedral::Internal
