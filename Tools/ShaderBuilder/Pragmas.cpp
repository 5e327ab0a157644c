#include "Pragmas.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>
#include <map>

namespace dihedral::shaders {

namespace {

struct sDefault {
    sPlace place;
    std::string name;
    std::vector<std::string> values;
};

sDefault ParseDefault(const Tokens& pragma) {
    sDefault result{.place = pragma[0].place};
    std::size_t i = 1;
    for (; i < pragma.size() && (i == 1 || pragma[i].text == "." || result.name.ends_with('.')); ++i)
        result.name += pragma[i].text;
    for (bool isNegative = false; i < pragma.size(); ++i) {
        if (isNegative)
            result.values.back() += pragma[i].text;
        else if (pragma[i].text != ",")
            result.values.push_back(pragma[i].text);
        isNegative = pragma[i].text == "-";
    }
    return result;
}

std::optional<std::uint32_t> ParseScalar(std::string_view text, eScalar scalar) {
    if (scalar == eScalar::Uint && (text == "true" || text == "false"))
        return text == "true";
    if (scalar == eScalar::Float) {
        text.remove_suffix(text.ends_with('f') || text.ends_with('F'));
        float value = 0;
        const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
        const bool isValid = error == std::errc{} && end == text.data() + text.size() && std::isfinite(value);
        return isValid ? std::optional(std::bit_cast<std::uint32_t>(value)) : std::nullopt;
    }
    text.remove_suffix(text.ends_with('u') || text.ends_with('U'));
    const bool isHex = text.starts_with("0x") || text.starts_with("0X");
    text.remove_prefix(isHex ? 2 : 0);
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, isHex ? 16 : 10);
    const std::int64_t lowest = scalar == eScalar::Int ? INT32_MIN : 0;
    const bool isValid =
        error == std::errc{} && end == text.data() + text.size() && value >= lowest && value <= lowest + UINT32_MAX;
    return isValid ? std::optional(static_cast<std::uint32_t>(value)) : std::nullopt;
}

cResult SetMemberDefault(const cSourceFiles& files, const sDefault& given, const sMember& member, sShaderBlock& block) {
    const std::vector<sLeaf> leaves = Leaves(member);
    std::size_t count = 0;
    for (const sLeaf& leaf : leaves)
        count += leaf.components;
    if (given.values.size() != count)
        return files.Error(given.place, "the default of ", given.name, " needs ", count, " values, but has ",
                           given.values.size());
    block.defaults.resize(block.size);
    auto value = given.values.begin();
    for (const sLeaf& leaf : leaves) {
        for (std::uint32_t i = 0; i < leaf.components; ++i, ++value) {
            const std::optional<std::uint32_t> bits = ParseScalar(*value, leaf.scalar);
            if (!bits)
                return files.Error(given.place, "the default of ", leaf.path, " needs a value of type ",
                                   VectorName(leaf.scalar, 1), ", but has ", *value);
            std::memcpy(&block.defaults[leaf.offset + i * 4], &*bits, 4);
        }
    }
    return {};
}

cResult SetTextureDefault(const cSourceFiles& files, const sDefault& given, sShaderResource& texture) {
    const bool isShadow = texture.kind == eShaderResource::ShadowTexture;
    if ((!isShadow && texture.kind != eShaderResource::Texture) || texture.textureType != eTextureType::Texture2D ||
        texture.scalar != eScalar::Float || texture.isMultisampled)
        return files.Error(given.place, given.name, " cannot have a default: it is no sampler2D or sampler2DShadow");
    const std::string value = given.values.size() == 1 ? given.values[0] : "";
    if (value == "white")
        texture.defaultTexture = eDefaultTexture::White;
    else if (value == "black")
        texture.defaultTexture = eDefaultTexture::Black;
    else if (value == "normal" && !isShadow)
        texture.defaultTexture = eDefaultTexture::FlatNormal;
    else
        return files.Error(given.place, "the default of ", given.name, " must be ",
                           isShadow ? "white or black" : "white, black or normal");
    return {};
}

// `earlier` has the defaults so far by what they set. Each stage repeats those of the common text.
cResult SetDefault(const cSourceFiles& files, const sDefault& given, sBuiltShader& built,
                   std::span<sShaderResource> resources, std::map<const void*, sDefault>& earlier) {
    std::vector<const void*> matches;
    cResult result;
    for (sShaderResource& resource : resources) {
        if (resource.name == given.name) {
            matches.push_back(&resource);
            result = SetTextureDefault(files, given, resource);
        }
    }
    for (sDeclaredBlock& declared : built.blocks) {
        for (const sMember& member : declared.type.members) {
            const bool isNamed = given.name == member.name || given.name == declared.block.name + '.' + member.name;
            if (isNamed && declared.block.name != viewBlockName) {
                matches.push_back(&member);
                result = SetMemberDefault(files, given, member, declared.block);
            }
        }
    }
    if (matches.empty())
        return files.Error(given.place, "#pragma default names '", given.name,
                           "', which is no block member or texture");
    if (matches.size() > 1)
        return files.Error(given.place, "several things are named ", given.name, "; write BLOCK.", given.name);
    const sDefault& first = earlier.emplace(matches[0], given).first->second;
    if (first.values != given.values)
        return files.Error(given.place, given.name, " already has another default, from ",
                           files.File(first.place.file).path, ':', first.place.line);
    return result;
}

} // namespace

void ExtractPragmas(Tokens& tokens, std::vector<Tokens>& pragmas) {
    Tokens code;
    bool isInPragma = false;
    for (sToken& token : tokens) {
        if (token.text == pragmaStart)
            pragmas.emplace_back();
        if (token.text == pragmaStart || token.text == pragmaEnd)
            isInPragma = token.text == pragmaStart;
        else
            (isInPragma ? pragmas.back() : code).push_back(std::move(token));
    }
    tokens = std::move(code);
    std::erase_if(pragmas, [](const Tokens& pragma) { return pragma.empty(); });
}

cResult ApplyPragmas(const cSourceFiles& files, std::span<const Tokens> pragmas, sBuiltShader& built,
                     std::span<sShaderResource> resources) {
    std::map<const void*, sDefault> earlier;
    for (const Tokens& pragma : pragmas) {
        const sToken& word = pragma[0];
        if (word.text == "default")
            DIHEDRAL_TRY(SetDefault(files, ParseDefault(pragma), built, resources, earlier));
        else if (word.text == "bounded" && pragma.size() == 1)
            built.package.staysWithinBounds = true;
        else if (word.text == "stage")
            return files.Error(word.place, "#pragma stage cannot stand in an included file");
        else
            return files.Error(word.place, "cannot read #pragma ", word.text,
                               "; the pragmas are `stage NAME`, `default NAME VALUES`, `bounded` and `once`");
    }
    return {};
}

} // namespace dihedral::shaders
