#pragma once

#include <Dihedral/Engine/cResult.h>

#include <span>

// What the readers and writers of all formats share.
namespace dihedral {

inline std::string_view AsText(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline std::span<const std::byte> AsBytes(std::string_view text) {
    return std::as_bytes(std::span(text));
}

/// Text from a file, in quotes, shortened, and safe to print.
inline std::string QuoteExcerpt(std::string_view text) {
    constexpr std::size_t longest = 120;
    return QuoteJson(text.substr(0, longest)) + (text.size() > longest ? "..." : "");
}

/// With ASCII letters in lower case.
inline std::string ToLowerCase(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower)
        if (letter >= 'A' && letter <= 'Z')
            letter = static_cast<char>(letter - 'A' + 'a');
    return lower;
}

/// The same result, but that a bad value is the file's fault.
inline cResult BlameFile(const cResult& result) {
    return result.Code() == eResult::InvalidArgument ? cResult::Failure(eResult::InvalidFile, result.Message())
                                                     : result;
}

/// CatchOutOfMemory, with a message that names the file if there is memory for that.
template <typename Function>
cResult CatchOutOfMemoryFor(const std::filesystem::path& file, const Function& function) {
    cResult result = CatchOutOfMemory(function);
    if (result.Code() != eResult::OutOfMemory)
        return result;
    return cResult::Failure(eResult::OutOfMemory, file, ": out of memory");
}

} // namespace dihedral
