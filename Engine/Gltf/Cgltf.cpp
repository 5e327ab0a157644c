// The only file that sees cgltf's implementation.

#include "Cgltf.h"

#include "JsonFaults.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cassert>
#include <cfloat>
#include <charconv>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>

// As in Cgltf.h.
#include <assert.h>
#include <float.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

namespace dihedral::Gltf {
namespace {

// The C library's conversions follow the locale, and wrap what is too large.
float ReadJsonFloat(const char* text) {
    float value = std::numeric_limits<float>::quiet_NaN();
    fast_float::from_chars(text, text + std::strlen(text), value);
    return value;
}

// What is negative, a fraction or too large gives a number that no count or index has.
template <typename Integer>
Integer ReadJsonInteger(const char* text, Integer tooLarge) {
    const char* const end = text + std::strlen(text);
    double value = -1;
    if (std::uint32_t digits = 0; std::from_chars(text, end, digits).ptr == end && end - text < 10)
        value = digits;
    else
        fast_float::from_chars(text, end, value);
    const bool isWhole = value >= 0 && value < static_cast<double>(tooLarge) &&
                         value == static_cast<double>(static_cast<Integer>(value));
    return isWhole ? static_cast<Integer>(value) : tooLarge;
}

} // namespace

#define CGLTF_ATOF(text) ReadJsonFloat(text)
#define CGLTF_ATOI(text) ReadJsonInteger<int>(text, INT_MAX - 1)
#define CGLTF_ATOLL(text) ReadJsonInteger<long long>(text, UINT32_MAX)
#define CGLTF_IMPLEMENTATION
#include <cgltf.h>

namespace {

cgltf_options OptionsFor(sDocument& document) {
    cgltf_options options{.type = cgltf_file_type_gltf};
    options.memory.user_data = &document;
    options.memory.alloc_func = [](void* owner, std::size_t size) -> void* {
        auto& blocks = static_cast<sDocument*>(owner)->blocks;
        return blocks.emplace_back(std::make_unique_for_overwrite<std::byte[]>(size)).get();
    };
    // Only the first block, which holds the tokens, is worth freeing early.
    options.memory.free_func = [](void* owner, void* block) {
        if (auto& first = static_cast<sDocument*>(owner)->blocks.front(); first.get() == block)
            first.reset();
    };
    return options;
}

// Each token but the first follows one of these, so counting them saves cgltf a whole pass.
std::size_t MostTokens(std::string_view json) {
    std::size_t count = 1;
    for (; !json.empty(); json.remove_prefix(std::min<std::size_t>(json.size(), 240))) {
        std::uint8_t some = 0;
        for (const char letter : json.substr(0, 240))
            some = static_cast<std::uint8_t>(some + ((letter == ',') | (letter == ':') | ((letter | 0x20) == '{')));
        count += some;
    }
    return count;
}

// For each bracket of a run that closes, the parser walks back over the whole run. Counting by blocks vectorises.
cResult CheckNesting(std::string_view json) {
    constexpr std::size_t deepest = 4096;
    for (std::size_t run = 0; !json.empty(); json.remove_prefix(std::min<std::size_t>(json.size(), 240))) {
        std::uint8_t closing = 0, opening = 0;
        for (const char letter : json.substr(0, 240)) {
            closing = static_cast<std::uint8_t>(closing + ((letter | 0x20) == '}'));
            opening = static_cast<std::uint8_t>(opening + (((letter | 0x20) == '{') | (letter == '"')));
        }
        run = opening != 0 ? 0 : run + closing;
        if (run > deepest)
            return cResult::Failure(eResult::LimitExceeded, "its JSON nests more than ", deepest, " deep");
    }
    return {};
}

cResult Tokenize(std::string_view json, std::vector<jsmntok_t>& tokens) {
    // cgltf needs an undefined token after the last.
    tokens.assign(MostTokens(json) + 1, {});
    jsmn_parser parser;
    jsmn_init(&parser);
    const int count = jsmn_parse(&parser, json.data(), json.size(), tokens.data(), tokens.size() - 1);
    tokens.resize(std::max(count, 0) + 1);
    if (count > 0)
        return {};
    if (count == JSMN_ERROR_PART || count == 0)
        return Invalid("its JSON is cut short at ", json.size(), " bytes");
    const std::string_view before = json.substr(0, parser.pos);
    return Invalid("line ", std::count(before.begin(), before.end(), '\n') + 1, " is not valid JSON, at byte ",
                   parser.pos);
}

bool ParsesAlone(const std::string& json) {
    std::vector<jsmntok_t> tokens;
    if (!Tokenize(json, tokens))
        return false;
    sDocument document;
    cgltf_options options = OptionsFor(document);
    cgltf_data data{};
    return cgltf_parse_json_root(&options, tokens.data(), 0, reinterpret_cast<const uint8_t*>(json.data()), &data) >= 0;
}

cResult ExplainRefusal(std::string_view json) {
    std::vector<jsmntok_t> parsed;
    DIHEDRAL_TRY(Tokenize(json, parsed));
    parsed.pop_back();
    std::vector<sJsonToken> tokens;
    for (const jsmntok_t& token : parsed) {
        const std::size_t quote = token.type == JSMN_STRING ? 1 : 0;
        tokens.push_back({json.substr(token.start - quote, token.end - token.start + 2 * quote),
                          token.parent < 0 ? 0 : tokens[token.parent].depth + 1});
        // A value stands in its key's place.
        if (token.parent >= 0 && parsed[token.parent].type == JSMN_STRING)
            --tokens.back().depth;
    }
    return FindJsonFault(tokens, ParsesAlone);
}

// cgltf writes each half of a surrogate pair as a character of its own.
void JoinSurrogates(std::string& text) {
    std::size_t length = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto byte = [&](std::size_t offset) {
            return std::uint32_t{static_cast<unsigned char>(text[i + offset])};
        };
        if (i + 6 > text.size() || byte(0) != 0xED || byte(1) >> 4 != 0xA || byte(3) != 0xED || byte(4) >> 4 != 0xB) {
            text[length++] = text[i];
            continue;
        }
        const std::uint32_t code =
            0x10000 + ((byte(1) & 15) << 16 | (byte(2) & 63) << 10 | (byte(4) & 15) << 6 | (byte(5) & 63));
        text[length++] = static_cast<char>(0xF0 | code >> 18);
        for (const int shift : {12, 6, 0})
            text[length++] = static_cast<char>(0x80 | (code >> shift & 63));
        i += 5;
    }
    text.resize(length);
}

} // namespace

cResult ParseDocument(std::string_view json, sDocument& document) {
    DIHEDRAL_TRY(CheckNesting(json));
    cgltf_options options = OptionsFor(document);
    options.json_token_count = MostTokens(json);
    if (options.json_token_count >= SIZE_MAX / sizeof(jsmntok_t))
        throw std::bad_alloc();
    const cgltf_result result =
        cgltf_parse_json(&options, reinterpret_cast<const uint8_t*>(json.data()), json.size(), &document.data);
    if (result == cgltf_result_out_of_memory)
        throw std::bad_alloc();
    if (result == cgltf_result_legacy_gltf)
        return cResult::Failure(eResult::Unsupported, "is glTF 1, or has an object for a list; export it as glTF 2.0");
    return result == cgltf_result_success ? cResult{} : ExplainRefusal(json);
}

bool DecodeBase64(std::string_view text, std::vector<std::byte>& bytes) {
    bytes.resize(text.substr(0, text.find('=')).size() * 3 / 4);
    cgltf_options options{};
    options.memory = {[](void* room, std::size_t) { return room; }, [](void*, void*) {}, bytes.data()};
    void* decoded = nullptr;
    return bytes.empty() ||
           cgltf_load_buffer_base64(&options, bytes.size(), text.data(), &decoded) == cgltf_result_success;
}

std::string TextOf(const char* escaped) {
    std::string text = escaped != nullptr ? escaped : "";
    if (text.find('\\') != std::string::npos) {
        text.resize(cgltf_decode_string(text.data()));
        JoinSurrogates(text);
    }
    return text;
}

cResult At(std::string_view list, std::size_t index, const cResult& result) {
    return result.Within(list, '[', index, ']');
}

} // namespace dihedral::Gltf
