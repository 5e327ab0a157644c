#pragma once

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace dihedral {

/// A path from UTF-8 text, and back. `std::filesystem::path`'s own conversions use the Windows code page.
std::filesystem::path PathFromUtf8(std::string_view text);
std::string ToUtf8(const std::filesystem::path& path);

/// Appends the shortest text that reads back as `value`, whatever the locale.
void AppendNumber(std::string& text, float value);
void AppendNumber(std::string& text, double value);
void AppendNumber(std::string& text, std::int64_t value);
void AppendNumber(std::string& text, std::uint64_t value);

/// Appends a string, a character, a number or a path.
template <typename T>
void Append(std::string& text, const T& part) {
    if constexpr (std::same_as<T, std::filesystem::path>)
        text += ToUtf8(part);
    else if constexpr (std::floating_point<T>)
        AppendNumber(text, part);
    else if constexpr (std::signed_integral<T> && !std::same_as<T, char>)
        AppendNumber(text, std::int64_t{part});
    else if constexpr (std::unsigned_integral<T> && !std::same_as<T, char>)
        AppendNumber(text, std::uint64_t{part});
    else
        text += part;
}

/// Joins strings, characters, numbers and paths into one UTF-8 string.
template <typename... Parts>
std::string Concat(const Parts&... parts) {
    std::string text;
    (Append(text, parts), ...);
    return text;
}

/// `text` as a JSON string, quotes included. Bytes that are not UTF-8 become U+FFFD.
std::string QuoteJson(std::string_view text);

} // namespace dihedral
