#include "ObjectBlock.h"

#include <algorithm>

namespace dihedral::shaders {

namespace {

// Returns what stands before a member's name in the source: the instance name and a dot, or nothing.
std::string TurnBlockIntoVariables(Tokens& tokens) {
    const auto find = [&](Tokens::iterator from, std::string_view text) {
        return std::find_if(from, tokens.end(), [&](const sToken& token) { return token.text == text; });
    };
    const auto blank = [](Tokens::iterator from, Tokens::iterator to) {
        std::for_each(from, to, [](sToken& token) { token.text = " "; });
    };
    const auto name = std::adjacent_find(tokens.begin(), tokens.end(), [](const sToken& first, const sToken& second) {
        return first.text == objectBlockName && second.text == "{";
    });
    const auto close = find(name, "}");
    auto start = name;
    while (start != tokens.begin() && start[-1].text != ";" && start[-1].text != "}")
        --start;
    blank(start, name);
    for (auto token = name; token != close; ++token) {
        if (token->text == "layout")
            blank(token, find(token, ")") + 1);
        else if (token->text == "uniform")
            blank(token, token + 1);
    }
    if (close[1].text == ";") {
        blank(name, name + 2);
        blank(close, close + 2);
        return {};
    }
    name->text = "struct DihedralObject";
    return close[1].text + '.';
}

// A member that reflects as unsigned may be a bool, so overloading chooses its conversion.
constexpr std::string_view unsignedReaders = R"(
void DihedralRead(out uint to, uint from) { to = from; }
void DihedralRead(out uvec2 to, uvec2 from) { to = from; }
void DihedralRead(out uvec3 to, uvec3 from) { to = from; }
void DihedralRead(out uvec4 to, uvec4 from) { to = from; }
void DihedralRead(out bool to, uint from) { to = bool(from); }
void DihedralRead(out bvec2 to, uvec2 from) { to = bvec2(from); }
void DihedralRead(out bvec3 to, uvec3 from) { to = bvec3(from); }
void DihedralRead(out bvec4 to, uvec4 from) { to = bvec4(from); }
)";

std::string ReadLeaf(const std::string& instance, const sLeaf& leaf, std::string_view source) {
    const std::string to = instance + leaf.path;
    const std::string from = Concat(source, ShaderLimits::objectRows + leaf.offset / 16, '.',
                                    std::string_view("xyzw").substr(leaf.offset % 16 / 4, leaf.components));
    if (leaf.scalar == eScalar::Uint)
        return Concat("DihedralRead(", to, ", ", from, ");\n");
    const std::string convert =
        leaf.scalar == eScalar::Float ? "uintBitsToFloat" : VectorName(leaf.scalar, leaf.components);
    return Concat(to, " = ", convert, '(', from, ");\n");
}

} // namespace

std::string DeclareObjectRows() {
    std::string text;
    for (std::uint32_t row = 0; row < ShaderLimits::objectRows; ++row)
        text += Concat("in vec4 ", instanceAttributePrefix, row, "; ");
    return text;
}

std::string RewriteObjectBlock(eShaderStage stage, const sType& block, bool reads, bool forwards, Tokens& tokens) {
    constexpr std::string_view varyingPrefix = "dihedralObject";
    const bool isVertex = stage == eShaderStage::Vertex;
    const std::string_view source = isVertex ? instanceAttributePrefix : varyingPrefix;
    std::string declarations(unsignedReaders);
    std::string body;
    for (std::uint32_t row = ShaderLimits::objectRows; row < ShaderLimits::objectRows + block.size / 16; ++row) {
        declarations += Concat(isVertex ? "" : "flat", " in uvec4 ", source, row, ";\n");
        if (isVertex && forwards) {
            declarations += Concat("flat out uvec4 ", varyingPrefix, row, ";\n");
            body += Concat(varyingPrefix, row, " = ", source, row, ";\n");
        }
    }
    if (reads) {
        const std::string instance = TurnBlockIntoVariables(tokens);
        for (const sMember& member : block.members) {
            for (const sLeaf& leaf : Leaves(member))
                body += ReadLeaf(instance, leaf, source);
        }
    }
    for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
        if (tokens[i].text == "main" && tokens[i + 1].text == "(")
            tokens[i].text = "DihedralMain";
    }
    return Concat(declarations, "void main() {\n", body, "DihedralMain();\n}\n");
}

} // namespace dihedral::shaders
