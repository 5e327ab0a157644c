#include <Dihedral/Engine/Text.h>
#include <Dihedral/Engine/Utf8.h>

#include <array>
#include <charconv>

#ifdef _WIN32
#include <windows.h>
#endif

namespace dihedral {
namespace {

template <typename T>
void AppendChars(std::string& text, T value) {
    std::array<char, 32> digits;
    text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
}

constexpr std::string_view replacementCharacter = "\xEF\xBF\xBD";

// Windows paths are UTF-16, and the standard library throws when it cannot convert to that.
std::string ReplaceInvalidUtf8(std::string_view text) {
    std::string valid;
    while (!text.empty()) {
        const std::size_t length = Utf8SequenceLength(text);
        valid += length != 0 ? text.substr(0, length) : replacementCharacter;
        text.remove_prefix(length != 0 ? length : 1);
    }
    return valid;
}

} // namespace

std::filesystem::path PathFromUtf8(std::string_view text) {
    if constexpr (std::same_as<std::filesystem::path::value_type, char>) {
        return text;
    } else {
        const std::string valid = ReplaceInvalidUtf8(text);
        return std::u8string(valid.begin(), valid.end());
    }
}

std::string ToUtf8(const std::filesystem::path& path) {
#ifdef _WIN32
    // A name on Windows may hold half of a surrogate pair, on which the standard library throws.
    const std::wstring& wide = path.native();
    std::string text(3 * wide.size(), '\0');
    text.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()), text.data(),
                                    static_cast<int>(text.size()), nullptr, nullptr));
    return text;
#else
    return path.native();
#endif
}

void AppendNumber(std::string& text, float value) {
    AppendChars(text, value);
}

void AppendNumber(std::string& text, double value) {
    AppendChars(text, value);
}

void AppendNumber(std::string& text, std::int64_t value) {
    AppendChars(text, value);
}

void AppendNumber(std::string& text, std::uint64_t value) {
    AppendChars(text, value);
}

std::string QuoteJson(std::string_view text) {
    constexpr std::string_view hexDigits = "0123456789abcdef";
    std::string quoted = "\"";
    for (const char letter : ReplaceInvalidUtf8(text)) {
        const auto code = static_cast<unsigned char>(letter);
        if (code < 0x20)
            quoted += Concat("\\u00", hexDigits[code / 16], hexDigits[code % 16]);
        else if (letter == '"' || letter == '\\')
            quoted += {'\\', letter};
        else
            quoted += letter;
    }
    return quoted + '"';
}

} // namespace dihedral
