#include "JsonFaults.h"

#include "../FileContents.h"
#include "Cgltf.h"

#include <charconv>
#include <map>
#include <set>

namespace dihedral::Gltf {
namespace {

// The end of a place, with `#` for any index and `*` for any name, and the list that a number there indexes.
constexpr std::pair<std::string_view, std::string_view> referenceKinds[] = {
    {".primitives#.indices", "accessors"},
    {".KHR_draco_mesh_compression.attributes*", "accessors"},
    {".attributes*", "accessors"},
    {".targets#*", "accessors"},
    {".inverseBindMatrices", "accessors"},
    {".samplers#.input", "accessors"},
    {".samplers#.output", "accessors"},
    {".material", "materials"},
    {".bufferView", "bufferViews"},
    {".buffer", "buffers"},
    {".source", "images"},
    {".textures#.sampler", "samplers"},
    {".channels#.sampler", ".samplers"},
    {"Texture.index", "textures"},
    {".joints#", "nodes"},
    {".skeleton", "nodes"},
    {".children#", "nodes"},
    {".nodes#", "nodes"},
    {".target.node", "nodes"},
    {".mesh", "meshes"},
    {".skin", "skins"},
    {".camera", "cameras"},
    {".light", "extensions.KHR_lights_punctual.lights"},
    {".scene", "scenes"},
};

// What an element cannot do without.
constexpr std::pair<std::string_view, std::string_view> requiredMembers[] = {
    {".bufferViews#", "buffer"},
    {".EXT_meshopt_compression", "buffer"},
    {".sparse.indices", "bufferView"},
    {".sparse.values", "bufferView"},
    {".sparse", "indices"},
    {".sparse", "values"},
    {".channels#", "sampler"},
    {".KHR_draco_mesh_compression", "bufferView"},
    {".animations#.samplers#", "input"},
    {".animations#.samplers#", "output"},
};

struct sJsonValue {
    std::string place; // such as ".nodes[3].mesh"
    std::string shape; // the same with `#` for each index
    std::string_view text;
    std::size_t depth = 0;
    std::size_t size = 0; // of a container
    std::set<std::string_view> keys{};
};

// Visits each value after its contents. The free-form `extras`, and whatever lies too deep to be glTF, are skipped.
cResult VisitValues(std::span<const sJsonToken> tokens, const std::function<cResult(const sJsonValue&)>& visit) {
    constexpr std::size_t deepest = 10, longestKey = 64;
    std::vector<sJsonValue> open{{{}, {}, tokens[0].text}};
    for (std::size_t i = 1; !open.empty(); ++i) {
        while (!open.empty() && (i >= tokens.size() || tokens[i].depth <= open.back().depth)) {
            DIHEDRAL_TRY(visit(open.back()));
            open.pop_back();
        }
        if (open.empty())
            break;
        sJsonValue& parent = open.back();
        if (tokens[i].depth > parent.depth + 1 || open.size() > deepest || parent.shape.ends_with(".extras"))
            continue;
        std::string step = Concat('[', parent.size++, ']'), shape = "#";
        if (parent.text.starts_with('{') && i + 1 < tokens.size() && tokens[i].text.starts_with('"')) {
            const std::string_view key = tokens[i].text.substr(1, tokens[i].text.size() - 2);
            const std::string printable = QuoteJson(key.substr(0, longestKey));
            parent.keys.insert(key);
            step = shape = '.' + printable.substr(1, printable.size() - 2);
            ++i;
        }
        open.push_back({parent.place + step, parent.shape + shape, tokens[i].text, tokens[i].depth});
    }
    return {};
}

bool HasShape(std::string_view shape, std::string_view pattern) {
    if (!pattern.ends_with('*'))
        return shape.ends_with(pattern);
    return shape.substr(0, shape.rfind('.')).ends_with(pattern.substr(0, pattern.size() - 1));
}

class cFaultFinder {
public:
    cResult Measure(const sJsonValue& value) {
        if (value.text.starts_with('[') && !value.shape.ends_with('#'))
            m_sizes[value.place] = value.size;
        for (const auto& [pattern, key] : requiredMembers)
            if (value.text.starts_with('{') && HasShape(value.shape, pattern) && !value.keys.contains(key))
                return Invalid(value.place.substr(1), ": has no ", key);
        return {};
    }

    cResult CheckReference(const sJsonValue& value) {
        for (const auto& [pattern, list] : referenceKinds) {
            if (!HasShape(value.shape, pattern) || value.shape == ".nodes#" || value.place.empty())
                continue;
            const std::string owner = list.starts_with('.') ? value.place.substr(0, value.place.find(']') + 1) : ".";
            const std::size_t size = m_sizes[Concat(owner, list)];
            std::size_t index = SIZE_MAX;
            std::from_chars(value.text.data(), value.text.data() + value.text.size(), index);
            if (index >= size)
                return Invalid(value.place.substr(1), ": is ", QuoteExcerpt(value.text), ", and ",
                               Concat(owner, list).substr(1), " has ", size, " elements");
            if (pattern == ".children#" && !m_parents.emplace(index, value.place).second)
                return Invalid(value.place.substr(1), ": nodes[", index, "] is ", m_parents[index].substr(1),
                               " already");
            if (pattern == ".nodes#")
                m_roots.emplace(index, value.place);
            break;
        }
        return {};
    }

    cResult CheckRoots() {
        for (const auto& [node, place] : m_roots)
            if (m_parents.contains(node))
                return Invalid(place.substr(1), ": nodes[", node, "] is not a root, since it is ",
                               m_parents[node].substr(1));
        return {};
    }

private:
    std::map<std::string, std::size_t> m_sizes;
    std::map<std::size_t, std::string> m_parents;
    std::map<std::size_t, std::string> m_roots;
};

} // namespace

cResult FindJsonFault(std::span<const sJsonToken> tokens, const std::function<bool(const std::string&)>& parses) {
    if (!tokens[0].text.starts_with('{'))
        return Invalid("is not glTF, which is a JSON object");
    cFaultFinder finder;
    DIHEDRAL_TRY(VisitValues(tokens, [&](const sJsonValue& value) -> cResult {
        // Each member of the root, and each element of its lists, is tried alone.
        const std::string_view name = std::string_view(value.shape).substr(0, value.shape.find('#'));
        const bool isElement = name.size() + 1 == value.shape.size();
        if (name.rfind('.') == 0 && (isElement || name == value.shape) &&
            !parses(Concat("{\"", name.substr(1), isElement ? "\":[" : "\":", value.text, isElement ? "]}" : "}")))
            return Invalid(value.place.substr(1), ": holds a value of the wrong type or length for glTF 2.0");
        return finder.Measure(value);
    }));
    DIHEDRAL_TRY(VisitValues(tokens, [&](const sJsonValue& value) { return finder.CheckReference(value); }));
    DIHEDRAL_TRY(finder.CheckRoots());
    return Invalid("is not valid glTF 2.0: a member is repeated or malformed");
}

} // namespace dihedral::Gltf
