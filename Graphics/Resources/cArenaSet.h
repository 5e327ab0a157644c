#pragma once

#include "cArena.h"
#include "cRangeOrder.h"
#include "cScratchArray.h"

#include <deque>

namespace dihedral::Internal {

// The arenas for one size of vertex, or for indices, measured in units of one vertex or of four bytes of indices.
//
// Meshes are drawn in the order in which they were made, and a change of arena ends a batch. So arenas are few and
// large, and one takes all new meshes until it is full.
//
// A frame copies at most a few times what it has added. An arena grows at once where that allows it, as when a level
// loads. Otherwise it drains into a larger one over several frames, and one that has become mostly empty drains in the
// same way.
class cArenaSet {
public:
    // What knows where each mesh lies.
    class iOwners {
    public:
        // If it runs out of memory, the mesh stays where it was.
        virtual void Relocate(const cAllocation& from, const cAllocation& to) = 0;

    protected:
        ~iOwners() = default;
    };

    cArenaSet(iBackend& backend, eBufferUse use, std::uint32_t unitBytes)
        : m_backend(backend), m_use(use), m_unitBytes(unitBytes) {}
    cArenaSet(const cArenaSet&) = delete;
    cArenaSet& operator=(const cArenaSet&) = delete;

    bool Holds(eBufferUse use, std::uint32_t unitBytes) const { return m_use == use && m_unitBytes == unitBytes; }
    std::uint64_t Bytes() const { return Sum(&cRangeAllocator::Capacity) * m_unitBytes; }
    std::uint64_t BytesInUse() const { return Sum(&cRangeAllocator::Used) * m_unitBytes; }

    // `home`, if given, is tried first: a new version of a mesh is best kept with that mesh's neighbours.
    cResult Allocate(std::uint32_t units, cArena* home, cAllocation& allocation);
    // Where to write an allocation's contents, at once. They wait there, so that neighbours share an upload.
    std::byte* Stage(const cAllocation& allocation);
    void Upload();
    // Writes a part of an allocation now.
    void Write(const cAllocation& allocation, std::size_t offset, std::span<const std::byte> bytes);

    // Call both at the end of each frame. The second moves meshes and gives memory back, and harms nothing if it fails.
    void EndFrame();
    cResult Compact(const cRangeOrder& order, iOwners& owners);

private:
    struct sUpload {
        iBuffer* buffer;
        std::size_t offset;
        std::size_t size;
    };

    std::uint64_t Sum(std::uint32_t (cRangeAllocator::*measure)() const) const;
    bool TryIn(cArena* arena, std::uint32_t units, cAllocation& allocation);
    bool TryAnywhere(std::uint32_t units, cAllocation& allocation);
    std::uint64_t UnitsToCopy() const;
    cArena* SmallestArena();
    cResult GrowOrOpen(std::uint32_t units);
    cResult Open(std::uint32_t units, double headroom, std::uint64_t leastUnits);
    cResult Resize(cArena& arena, std::uint32_t capacity);
    cArena* ChooseToDrain();
    cResult MoveOut(cArena& arena, iOwners& owners);

    iBackend& m_backend;
    eBufferUse m_use;
    std::uint32_t m_unitBytes;
    std::deque<cArena> m_arenas;
    cArena* m_filling = nullptr;

    cScratchArray<std::byte> m_staged;
    std::vector<sUpload> m_uploads;
    std::uint32_t m_framesSinceLargeUpload = 0;

    std::uint64_t m_usedAtStart = 0; // these three are of this frame, in units
    std::uint64_t m_added = 0;
    std::uint64_t m_copied = 0;
    std::uint64_t m_bytesToMove = 0;
    std::uint32_t m_wastefulFrames = 0;
    // A streamed world's size rises and falls, so a set that needs back what it gave up waits longer the next time.
    // Both last until meshes stop coming.
    bool m_hasTrimmed = false;
    bool m_hasRegrown = false;
    std::uint32_t m_quietFrames = 0;
    cArena* m_emptying = nullptr;         // the draining arena whose turn it is
    std::vector<std::uint32_t> m_leaving; // its tickets, the next one last
};

} // namespace dihedral::Internal
