#include "Tokens.h"

#include <Dihedral/Engine/Text.h>

#include <algorithm>
#include <charconv>

namespace dihedral::shaders {

namespace {

bool IsDigit(char character) {
    return character >= '0' && character <= '9';
}

void TakeNumber(std::string_view& text, std::uint32_t& number) {
    text.remove_prefix(std::min(text.find_first_of("0123456789"), text.size()));
    const std::string_view digits = TakeWord(text);
    std::from_chars(digits.data(), digits.data() + digits.size(), number);
}

std::size_t TokenLength(std::string_view text) {
    const bool isNumber = IsDigit(text[0]) || (text[0] == '.' && text.size() > 1 && IsDigit(text[1]));
    if (!isNumber && !IsWordCharacter(text[0]))
        return 1;
    std::size_t length = 1;
    for (; length < text.size(); ++length) {
        const char next = text[length];
        const bool isExponentSign = (next == '-' || next == '+') && (text[length - 1] | 0x20) == 'e';
        if (!IsWordCharacter(next) && !(isNumber && (next == '.' || isExponentSign)))
            break;
    }
    return length;
}

} // namespace

bool IsWordCharacter(char character) {
    return IsDigit(character) || character == '_' || (character >= 'a' && character <= 'z') ||
           (character >= 'A' && character <= 'Z');
}

bool IsIdentifier(std::string_view text) {
    return !text.empty() && !IsDigit(text[0]) && std::all_of(text.begin(), text.end(), IsWordCharacter);
}

std::string_view TakeLine(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
}

std::string_view TakeWord(std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    const std::string_view word(text.begin(), std::find_if_not(text.begin(), text.end(), IsWordCharacter));
    text.remove_prefix(word.size());
    return word;
}

bool IsListed(std::string_view list, std::string_view word) {
    while (!list.empty()) {
        if (TakeWord(list) == word)
            return true;
    }
    return false;
}

Tokens SplitTokens(std::string_view preprocessed) {
    Tokens tokens;
    sPlace place;
    while (!preprocessed.empty()) {
        std::string_view line = TakeLine(preprocessed);
        for (std::size_t start = 0; (start = line.find_first_not_of(" \t")) != std::string_view::npos;) {
            line.remove_prefix(start);
            if (line.starts_with("#line") || line.starts_with("#version") || line.starts_with("#extension"))
                break;
            const std::size_t length = TokenLength(line);
            tokens.push_back({std::string(line.substr(0, length)), place, start > 0});
            line.remove_prefix(length);
        }
        ++place.line;
        if (line.starts_with("#line")) {
            TakeNumber(line, place.line);
            TakeNumber(line, place.file);
        }
    }
    return tokens;
}

std::string LineDirective(sPlace place) {
    return Concat("\n#line ", place.line, " \"", place.file, "\"\n");
}

std::string JoinTokens(const Tokens& tokens) {
    std::string text;
    std::optional<sPlace> place;
    for (const sToken& token : tokens) {
        if (place != token.place)
            text += LineDirective(token.place);
        place = token.place;
        text += token.followsSpace ? " " : "";
        text += token.text;
    }
    return text;
}

std::optional<sPlace> FindDeclaration(const Tokens& tokens, std::string_view name) {
    std::optional<sPlace> first;
    int depth = 0;
    for (const sToken& token : tokens) {
        depth += (token.text == "{" || token.text == "(") - (token.text == "}" || token.text == ")");
        if (token.text == name && depth == 0)
            return token.place;
        if (token.text == name && !first)
            first = token.place;
    }
    return first;
}

} // namespace dihedral::shaders
