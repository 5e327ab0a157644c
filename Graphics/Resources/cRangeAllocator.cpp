#include "cRangeAllocator.h"

#include <bit>
#include <utility>

namespace dihedral::Internal {
namespace {

// By the place of the highest bit, and the three bits after it.
std::uint32_t BinOf(std::uint32_t size) {
    const auto shift = static_cast<std::uint32_t>(std::bit_width(size >> 4));
    return 8 * shift + (size >> shift);
}

std::uint64_t BitOfBin(std::uint32_t bin) {
    return std::uint64_t{1} << bin % 64;
}

} // namespace

std::uint32_t cRangeAllocator::Extent() const {
    return m_highest == none || m_pieces[m_highest].isTaken ? m_capacity : m_pieces[m_highest].offset;
}

// Any hole of a higher bin is large enough. Of the size's own bin, only the first is tried.
std::uint32_t cRangeAllocator::FindHole(std::uint32_t size) const {
    const std::uint32_t own = BinOf(size);
    if ((m_filledBins[own / 64] & BitOfBin(own)) != 0 && m_pieces[m_firstInBin[own]].size >= size)
        return m_firstInBin[own];
    for (std::uint32_t bin = own + 1; bin < binCount; bin = (bin | 63) + 1) {
        if (const std::uint64_t filled = m_filledBins[bin / 64] >> bin % 64; filled != 0)
            return m_firstInBin[bin + static_cast<std::uint32_t>(std::countr_zero(filled))];
    }
    return m_capacity - Extent() >= size ? m_highest : none;
}

std::optional<std::uint32_t> cRangeAllocator::Allocate(std::uint32_t size) {
    const std::uint32_t ticket = FindHole(size);
    if (ticket == none)
        return std::nullopt;
    const std::uint32_t rest = m_pieces[ticket].size != size ? NewPiece() : none;
    TakeFromBin(ticket);
    sPiece& range = m_pieces[ticket];
    if (rest != none) {
        m_pieces[rest] = {range.offset + size, range.size - size, ticket, range.above};
        (range.above != none ? m_pieces[range.above].below : m_highest) = rest;
        range.above = rest;
        AddToBin(rest);
    }
    range.size = size;
    range.isTaken = true;
    m_used += size;
    return ticket;
}

void cRangeAllocator::Free(std::uint32_t ticket) {
    m_used -= m_pieces[ticket].size;
    MakeHole(ticket);
}

void cRangeAllocator::Grow(std::uint32_t capacity) {
    const std::uint32_t added = NewPiece();
    m_pieces[added] = {m_capacity, capacity - m_capacity, m_highest};
    if (m_highest != none)
        m_pieces[m_highest].above = added;
    m_highest = added;
    m_capacity = capacity;
    MakeHole(added);
}

std::uint32_t cRangeAllocator::NewPiece() {
    if (m_spare != none)
        return std::exchange(m_spare, m_pieces[m_spare].next);
    m_pieces.emplace_back();
    return TicketCount() - 1;
}

void cRangeAllocator::MakeHole(std::uint32_t piece) {
    m_pieces[piece].isTaken = false;
    if (const std::uint32_t above = m_pieces[piece].above; above != none && !m_pieces[above].isTaken) {
        TakeFromBin(above);
        JoinAbove(piece);
    }
    if (const std::uint32_t below = m_pieces[piece].below; below != none && !m_pieces[below].isTaken) {
        TakeFromBin(below);
        JoinAbove(below);
        piece = below;
    }
    AddToBin(piece);
}

void cRangeAllocator::JoinAbove(std::uint32_t piece) {
    sPiece& lower = m_pieces[piece];
    sPiece& upper = m_pieces[lower.above];
    upper.next = std::exchange(m_spare, lower.above);
    lower.size += upper.size;
    lower.above = upper.above;
    (upper.above != none ? m_pieces[upper.above].below : m_highest) = piece;
}

void cRangeAllocator::AddToBin(std::uint32_t hole) {
    const std::uint32_t bin = BinOf(m_pieces[hole].size);
    const std::uint32_t next = (m_filledBins[bin / 64] & BitOfBin(bin)) != 0 ? m_firstInBin[bin] : none;
    m_pieces[hole].previous = none;
    m_pieces[hole].next = next;
    if (next != none)
        m_pieces[next].previous = hole;
    m_firstInBin[bin] = hole;
    m_filledBins[bin / 64] |= BitOfBin(bin);
}

void cRangeAllocator::TakeFromBin(std::uint32_t hole) {
    const sPiece& piece = m_pieces[hole];
    const std::uint32_t bin = BinOf(piece.size);
    (piece.previous != none ? m_pieces[piece.previous].next : m_firstInBin[bin]) = piece.next;
    if (piece.next != none)
        m_pieces[piece.next].previous = piece.previous;
    if (m_firstInBin[bin] == none)
        m_filledBins[bin / 64] &= ~BitOfBin(bin);
}

} // namespace dihedral::Internal
