#pragma once

#include <cstdint>
#include <vector>

namespace dihedral::Internal {

// The versions of meshes and materials that one draw list has recorded, which the collector must not free.
//
// A claim is a byte that only the list's thread writes, so it takes no lock and shares no cache line with other lists.
// The collector reads a slot's byte only once the game has changed or destroyed what the slot belonged to, and the game
// does that while no thread records with it. Opening, closing and growing take a lock.
class cClaims {
public:
    enum class eKind : std::uint8_t { Range, Material };

    cClaims() = default;
    cClaims(const cClaims&) = delete;
    cClaims& operator=(const cClaims&) = delete;
    ~cClaims() { Close(); }

    // The session of the device whose slots are claimed, or 0 while closed.
    std::uint32_t Session() const { return m_session; }
    void Open(std::uint32_t session);
    // Gives up every claim, and keeps the memory.
    void Close();

    // Does nothing and returns false if it would have to grow.
    bool TryClaim(eKind kind, std::uint32_t slot) {
        sMarks& marks = kind == eKind::Range ? m_ranges : m_materials;
        if (slot >= marks.count) [[unlikely]]
            return false;
        marks.stamps[slot] = m_stamp;
        return true;
    }
    void Claim(eKind kind, std::uint32_t slot);

    // Whether any open list claims the slot.
    static bool IsClaimed(std::uint32_t session, eKind kind, std::uint32_t slot);
    // Changes whenever a list gives up its claims.
    static std::uint32_t Closings();

private:
    // A slot is claimed if it has the current stamp, so closing need not visit the slots.
    enum class eStamp : std::uint8_t { None, First, Last = 0xFF };

    struct sMarks {
        std::vector<eStamp> stamps;
        std::uint32_t count = 0; // their size, in one load
    };

    std::uint32_t m_session = 0;
    eStamp m_stamp = eStamp::First;
    sMarks m_ranges;
    sMarks m_materials;
    cClaims* m_previous = nullptr; // among those that are open
    cClaims* m_next = nullptr;
};

} // namespace dihedral::Internal
