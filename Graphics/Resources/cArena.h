#pragma once

#include "../Backend/iBackend.h"
#include "cRangeAllocator.h"

namespace dihedral::Internal {

class cArenaSet;

// A vertex or index buffer that many meshes share. Its set does all the work.
class cArena {
public:
    explicit cArena(cArenaSet& set) : m_set(&set) {}

    const iBuffer* Buffer() const { return m_buffer.get(); }

private:
    friend class cArenaSet;
    friend class cAllocation;

    cArenaSet* m_set;
    std::unique_ptr<iBuffer> m_buffer; // null while the arena waits to be used again
    cRangeAllocator m_ranges;
    bool m_isDraining = false; // it takes nothing new, and goes once its meshes have moved out
};

// A range of an arena.
class cAllocation {
public:
    cAllocation() = default;
    cAllocation(cArena& arena, std::uint32_t ticket) : m_arena(&arena), m_ticket(ticket) {}

    // Null for a default allocation, which Free ignores.
    cArena* Arena() const { return m_arena; }
    cArenaSet& Set() const { return *m_arena->m_set; }
    std::uint32_t Ticket() const { return m_ticket; }
    std::uint32_t Offset() const { return m_arena->m_ranges.Offset(m_ticket); }
    std::uint32_t Units() const { return m_arena->m_ranges.Size(m_ticket); }
    // The number of the whole mesh's range in the pool.
    std::uint32_t& Owner() const { return m_arena->m_ranges.Owner(m_ticket); }
    void Free() const {
        if (m_arena != nullptr)
            m_arena->m_ranges.Free(m_ticket);
    }

private:
    cArena* m_arena = nullptr;
    std::uint32_t m_ticket = 0;
};

} // namespace dihedral::Internal
