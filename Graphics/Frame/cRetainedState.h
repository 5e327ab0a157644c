#pragma once

#include "../Batching/cRetainedObjects.h"
#include "cPassEncoder.h"

namespace dihedral::Internal {

// Behind a cRetainedList: its objects, and the buffer that keeps them on the GPU. They are drawn at once, so no waiting
// draw ever reads that buffer.
class cRetainedState final : public cResourceState, private iRecordBuffer {
public:
    cRetainedState(const sResourceOrigin& origin, iBackend& backend, cMeshPool& meshes, cCollector& collector,
                   sFrameStatistics& statistics)
        : cResourceState(origin), m_backend(backend), m_collector(collector), m_statistics(statistics),
          m_objects(std::in_place, meshes, static_cast<iRecordBuffer&>(*this)) {}

    cRetainedObjects& Objects() { return *m_objects; }
    // `replacement`, if given, takes the place of every material.
    cResult Draw(cPassEncoder& encoder, const cMaterialState* replacement);
    void Measure(sMemoryStatistics& memory) const override { memory.buffers += m_bufferBytes; }

private:
    void Release() override;
    cResult Resize(std::size_t bytes) override;
    void Write(std::size_t offset, std::span<const std::byte> bytes) override;

    iBackend& m_backend;
    cCollector& m_collector;
    sFrameStatistics& m_statistics;
    std::optional<cRetainedObjects> m_objects; // until Release
    std::unique_ptr<iBuffer> m_buffer;
    std::size_t m_bufferBytes = 0;
};

} // namespace dihedral::Internal
