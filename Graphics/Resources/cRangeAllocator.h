#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace dihedral::Internal {

// Hands out ranges of a buffer and joins freed neighbours, each in constant time. Holes are listed in bins by size,
// with eight bins to each power of two, and a bit says which bins have any: a two-level segregated fit.
class cRangeAllocator {
public:
    std::uint32_t Capacity() const { return m_capacity; }
    std::uint32_t Used() const { return m_used; }
    // Where the last range ends.
    std::uint32_t Extent() const;

    // Returns a ticket, which names the range until it is freed. `size` is not 0.
    std::optional<std::uint32_t> Allocate(std::uint32_t size);
    // Never allocates memory.
    void Free(std::uint32_t ticket);
    // After this, whatever fits between Extent and `capacity` can be allocated.
    void Grow(std::uint32_t capacity);

    std::uint32_t Offset(std::uint32_t ticket) const { return m_pieces[ticket].offset; }
    std::uint32_t Size(std::uint32_t ticket) const { return m_pieces[ticket].size; }
    // Every ticket is below this. One that was freed is not taken again before the next Allocate.
    std::uint32_t TicketCount() const { return static_cast<std::uint32_t>(m_pieces.size()); }
    bool IsTaken(std::uint32_t ticket) const { return m_pieces[ticket].isTaken; }
    // A number of the caller's own.
    std::uint32_t& Owner(std::uint32_t ticket) { return m_pieces[ticket].owner; }

private:
    static constexpr std::uint32_t none = 0xFFFFFFFF;
    static constexpr std::uint32_t binCount = 256;

    // A range or a hole.
    struct sPiece {
        std::uint32_t offset = 0;
        std::uint32_t size = 0;
        std::uint32_t below = none; // its neighbours in the buffer
        std::uint32_t above = none;
        std::uint32_t previous = none; // in a hole's bin
        std::uint32_t next = none;     // the same, or among the spare pieces
        std::uint32_t owner = 0;
        bool isTaken = false;
    };

    std::uint32_t FindHole(std::uint32_t size) const;
    std::uint32_t NewPiece();
    void MakeHole(std::uint32_t piece);
    void JoinAbove(std::uint32_t piece);
    void AddToBin(std::uint32_t hole);
    void TakeFromBin(std::uint32_t hole);

    std::vector<sPiece> m_pieces;
    std::uint32_t m_spare = none;
    std::uint32_t m_highest = none;
    std::array<std::uint32_t, binCount> m_firstInBin{}; // only of filled bins
    std::array<std::uint64_t, binCount / 64> m_filledBins{};
    std::uint32_t m_capacity = 0;
    std::uint32_t m_used = 0;
};

} // namespace dihedral::Internal
