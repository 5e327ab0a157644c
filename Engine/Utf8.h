#pragma once

#include <cstddef>
#include <string_view>

namespace dihedral {

/// The length of the well-formed UTF-8 sequence that `text` starts with, or 0 (RFC 3629, section 4).
inline std::size_t Utf8SequenceLength(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80)
        return 1;
    const std::size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if (lead < 0xC2 || lead > 0xF4 || text.size() < length)
        return 0;
    for (std::size_t i = 1; i < length; ++i) {
        const int lowest = i == 1 && lead == 0xE0 ? 0xA0 : i == 1 && lead == 0xF0 ? 0x90 : 0x80;
        const int highest = i == 1 && lead == 0xED ? 0x9F : i == 1 && lead == 0xF4 ? 0x8F : 0xBF;
        const auto next = static_cast<unsigned char>(text[i]);
        if (next < lowest || next > highest)
            return 0;
    }
    return length;
}

/// Takes the first character off `text`, which is not empty. A byte that starts no character gives U+FFFD.
inline char32_t TakeCharacter(std::string_view& text) {
    const std::size_t length = Utf8SequenceLength(text);
    char32_t character = static_cast<unsigned char>(text[0]);
    if (length != 1)
        character = length == 0 ? 0xFFFD : character & (0x7Fu >> length);
    for (std::size_t i = 1; i < length; ++i)
        character = character << 6 | (static_cast<unsigned char>(text[i]) & 0x3Fu);
    text.remove_prefix(length == 0 ? 1 : length);
    return character;
}

} // namespace dihedral
