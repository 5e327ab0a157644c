#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace dihedral::Internal {

// A part of a font file, whose numbers are big-endian. Every byte past its end reads as 0, so no offset or count in a
// file can lead outside it.
class cFontBytes {
public:
    cFontBytes() = default;
    explicit cFontBytes(std::span<const std::byte> bytes) : m_bytes(bytes) {}

    std::uint64_t Size() const { return m_bytes.size(); }
    bool Holds(std::uint64_t offset, std::uint64_t size) const { return offset + size <= Size(); }
    cFontBytes From(std::uint64_t offset, std::uint64_t size = UINT32_MAX) const {
        offset = std::min(offset, Size());
        return cFontBytes(m_bytes.subspan(static_cast<std::size_t>(offset),
                                          static_cast<std::size_t>(std::min(size, Size() - offset))));
    }
    // Where the 16-bit offset that lies at `offset` leads.
    cFontBytes Follow(std::uint64_t offset) const { return U16(offset) != 0 ? From(U16(offset)) : cFontBytes(); }

    std::uint32_t U8(std::uint64_t offset) const {
        return offset < Size() ? std::to_integer<std::uint32_t>(m_bytes[static_cast<std::size_t>(offset)]) : 0;
    }
    std::uint32_t U16(std::uint64_t offset) const { return U8(offset) << 8 | U8(offset + 1); }
    std::uint32_t U32(std::uint64_t offset) const { return U16(offset) << 16 | U16(offset + 2); }
    std::int32_t S8(std::uint64_t offset) const { return static_cast<std::int8_t>(U8(offset)); }
    std::int32_t S16(std::uint64_t offset) const { return static_cast<std::int16_t>(U16(offset)); }

    // Among `count` sorted records of `stride` bytes, the offset of the first whose key is at least `key`. The key is
    // the 2 or 4 bytes that lie `keyOffset` into a record.
    template <int keyBytes>
    std::optional<std::uint64_t> Search(std::uint64_t count, std::uint64_t stride, std::uint32_t keyOffset,
                                        std::uint32_t key) const {
        std::uint64_t low = 0;
        for (std::uint64_t high = count; low < high;) {
            const std::uint64_t middle = (low + high) / 2;
            const std::uint64_t place = middle * stride + keyOffset;
            if ((keyBytes == 2 ? U16(place) : U32(place)) < key)
                low = middle + 1;
            else
                high = middle;
        }
        return low < count ? std::optional(low * stride) : std::nullopt;
    }

private:
    std::span<const std::byte> m_bytes;
};

constexpr std::uint32_t FontTag(std::string_view letters) {
    std::uint32_t tag = 0;
    for (const char letter : letters)
        tag = tag << 8 | static_cast<unsigned char>(letter);
    return tag;
}

} // namespace dihedral::Internal
