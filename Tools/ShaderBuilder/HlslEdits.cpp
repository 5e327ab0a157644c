#include "HlslEdits.h"

#include "Tokens.h"

#include <Dihedral/Engine/Text.h>

#include <algorithm>
#include <set>
#include <vector>

namespace dihedral::shaders {

namespace {

// Defines <buffer><method> to do on a buffer of words what that method does on a ByteAddressBuffer.
std::string DefineBufferMethod(const std::string& buffer, const std::string& method) {
    const std::string name = buffer + method;
    if (method.starts_with("Interlocked")) {
        const std::string_view rest = method.ends_with("CompareExchange") ? "expected, value, old" : "value, old";
        return Concat("#define ", name, "(at, ", rest, ") ", method, '(', buffer, "[uint(at) >> 2], ", rest, ")\n");
    }
    if (method == "GetDimensions")
        return Concat("void ", name, "(out uint bytes) { ", buffer, ".GetDimensions(bytes); bytes *= 4u; }\n");

    const bool isLoad = method.starts_with("Load");
    const int count = method.back() >= '2' && method.back() <= '4' ? method.back() - '0' : 1;
    const std::string type = count > 1 ? Concat("uint", count) : "uint";
    std::string words;
    for (int i = 0; i < count; ++i) {
        const std::string word = Concat(buffer, "[(at >> 2) + ", i, "u]");
        words += isLoad ? Concat(i > 0 ? ", " : "", word) : Concat(word, " = value.", "xyzw"[i], "; ");
    }
    return isLoad ? Concat(type, ' ', name, "(uint at) { return ", type, '(', words, "); }\n")
                  : Concat("void ", name, "(uint at, ", type, " value) { ", words, "}\n");
}

// The lines between the braces of a struct, or nothing if the code lacks it.
std::string_view StructBody(const std::string& hlsl, std::string_view name) {
    const std::string opening = Concat("struct ", name, "\n{\n");
    const std::size_t start = hlsl.find(opening);
    if (start == std::string::npos)
        return {};
    const std::string_view rest = std::string_view(hlsl).substr(start + opening.size());
    return rest.substr(0, rest.find("};"));
}

std::string_view SemanticOf(std::string_view field) {
    return field.substr(field.rfind(" : "));
}

} // namespace

void UseBufferOfWords(std::string& hlsl, const std::string& buffer) {
    std::set<std::string> methods;
    const std::string call = buffer + '.';
    for (std::size_t at = 0; (at = hlsl.find(call, at + 1)) != std::string::npos;) {
        if (IsWordCharacter(hlsl[at - 1]) || hlsl[at - 1] == '.')
            continue;
        std::string_view rest = std::string_view(hlsl).substr(at + call.size());
        const std::string method(TakeWord(rest));
        if (rest.starts_with('(')) {
            methods.insert(method);
            hlsl.erase(at + buffer.size(), 1);
        }
    }
    constexpr std::string_view rawType = "ByteAddressBuffer";
    const std::size_t declaration = hlsl.find(Concat(rawType, ' ', buffer, ' '));
    std::string definitions;
    for (const std::string& method : methods)
        definitions += DefineBufferMethod(buffer, method);
    hlsl.insert(hlsl.find('\n', declaration) + 1, definitions);
    hlsl.replace(declaration, rawType.size(), "Buffer<uint>");
}

void RemoveUnrollAttributes(std::string& hlsl) {
    constexpr std::string_view attribute = " [unroll]\n";
    for (std::size_t at = 0; (at = hlsl.find(attribute, at)) != std::string::npos;)
        hlsl.replace(at, attribute.size(), "\n");
}

void MatchHlslSignatures(const std::string& vertex, std::string& fragment) {
    const std::string_view inputs = StructBody(fragment, "SPIRV_Cross_Input");
    if (inputs.empty())
        return;
    std::vector<std::string_view> unmatched;
    for (std::string_view rest = inputs; !rest.empty();)
        unmatched.push_back(TakeLine(rest));

    std::string fields;
    for (std::string_view outputs = StructBody(vertex, "SPIRV_Cross_Output"); !outputs.empty();) {
        const std::string_view output = TakeLine(outputs);
        const auto input = std::find_if(unmatched.begin(), unmatched.end(), [&](std::string_view field) {
            return SemanticOf(field) == SemanticOf(output);
        });
        fields += Concat(input == unmatched.end() ? output : *input, '\n');
        if (input != unmatched.end())
            unmatched.erase(input);
    }
    // What is left comes from the rasteriser, such as SV_IsFrontFace.
    for (const std::string_view field : unmatched)
        fields += Concat(field, '\n');
    fragment.replace(inputs.data() - fragment.data(), inputs.size(), fields);
}

} // namespace dihedral::shaders
