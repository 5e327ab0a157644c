#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dihedral::shaders {

/// A line of a file that cSourceFiles has read.
struct sPlace {
    std::uint32_t file = 0;
    std::uint32_t line = 1;

    bool operator==(const sPlace&) const = default;
};

/// A word, a number or one other character of preprocessed GLSL.
struct sToken {
    std::string text;
    sPlace place;
    bool followsSpace = true;
};
using Tokens = std::vector<sToken>;

bool IsWordCharacter(char character);
bool IsIdentifier(std::string_view text);

/// Removes the first line from `text`, and returns it without its line feed.
std::string_view TakeLine(std::string_view& text);
/// Skips blanks, then removes and returns the letters, digits and underscores that follow.
std::string_view TakeWord(std::string_view& text);

/// Whether `word` is one of the words of `list`, which spaces separate.
bool IsListed(std::string_view list, std::string_view word);

/// Splits the preprocessor's output. Its #line directives give the places, and other directives are dropped.
Tokens SplitTokens(std::string_view preprocessed);
/// A line of its own. It gives the file's number as a name, since only names reach the SPIR-V.
std::string LineDirective(sPlace place);
/// GLSL whose #line directives keep each token at its place.
std::string JoinTokens(const Tokens& tokens);

/// Where `name` first stands outside all brackets, or else where it first stands.
std::optional<sPlace> FindDeclaration(const Tokens& tokens, std::string_view name);

} // namespace dihedral::shaders
