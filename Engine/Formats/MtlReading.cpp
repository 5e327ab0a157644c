#include "Materials.h"
#include "Names.h"
#include "cScanner.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace dihedral {
namespace {

// Reads as many numbers as are there, up to the size of `values`.
std::size_t ReadMtlNumbers(cScanner& scanner, std::span<float> values) {
    std::size_t count = 0;
    for (float value = 0; count < values.size() && scanner.FindWord(); values[count++] = value) {
        cScanner ahead = scanner;
        if (!ahead.ReadFloat(value) || !std::isfinite(value))
            break;
        scanner = ahead;
    }
    return count;
}

cResult ReadMtlNumber(cScanner& scanner, float& value) {
    return ReadMtlNumbers(scanner, {&value, 1}) == 1 ? cResult{} : cScanner::Expected("a number", scanner.Position());
}

cResult ReadMtlColor(cScanner& scanner, glm::vec3& color) {
    if (scanner.FindWord() && (scanner.SkipKeyword("spectral") || scanner.SkipKeyword("xyz")))
        return {};
    float values[3] = {};
    const std::size_t count = ReadMtlNumbers(scanner, values);
    if (count != 3 && (count != 1 || scanner.FindWord()))
        return cScanner::Expected("a number", scanner.Position());
    color = count == 3 ? glm::vec3(values[0], values[1], values[2]) : glm::vec3(values[0]);
    return {};
}

cResult ReadMtlMap(cScanner& scanner, sTextureMap& map) {
    constexpr std::string_view unusedWordOptions[] = {"-blendu",  "-blendv", "-boost", "-cc",
                                                      "-imfchan", "-texres", "-type",  "-colorspace"};
    map = {};
    while (scanner.FindWord()) {
        const cScanner atOption = scanner;
        const std::string option = ToLowerCase(scanner.ReadWord());
        if (option == "-s" || option == "-o" || option == "-t" || option == "-mm") {
            float values[3] = {0, option == "-s" ? 1.0f : 0.0f, 0};
            if (ReadMtlNumbers(scanner, values) == 0)
                return cScanner::Expected(Concat("a number after ", option), scanner.Position());
            if (option == "-s" || option == "-o")
                (option == "-s" ? map.scale : map.offset) = {values[0], values[1]};
        } else if (option == "-bm") {
            DIHEDRAL_TRY(ReadMtlNumber(scanner, map.strength));
        } else if (option == "-clamp" ||
                   std::count(std::begin(unusedWordOptions), std::end(unusedWordOptions), option)) {
            scanner.FindWord();
            const bool isOn = ToLowerCase(scanner.ReadWord()) == "on";
            map.clamp = option == "-clamp" ? isOn : map.clamp;
        } else {
            scanner = atOption;
            break;
        }
    }
    // Some exporters put the strength after the name.
    std::string_view name = scanner.RestOfLine();
    if (const std::size_t option = name.rfind(" -bm "); option != std::string_view::npos) {
        cScanner after(name.data() + option + 4);
        if (ReadMtlNumber(after, map.strength))
            name = name.substr(0, name.find_last_not_of(' ', option) + 1);
    }
    map.name = name;
    return CheckNameLength(name);
}

// No number that is read can be this.
constexpr float unstated = std::numeric_limits<float>::quiet_NaN();

// Exporters leave out a factor that a map replaces, and the map must then show.
void SettleFactors(sMaterialData& material) {
    const auto settle = [](glm::vec3& factor, const sTextureMap& map) {
        if (std::isnan(factor.x))
            factor = glm::vec3(map.name.empty() ? 0.0f : 1.0f);
    };
    settle(material.ambient, material.ambientMap);
    settle(material.specular, material.specularMap);
    settle(material.emissive, material.emissiveMap);
    // An exponent of 0 means no highlight. This one is the Lit shader's default.
    if (std::isnan(material.shininess))
        material.shininess = material.specularMap.name.empty() && material.shininessMap.name.empty() ? 0.0f : 48.0f;
    // Maya writes black for a colour that a texture replaces.
    if (!material.diffuseMap.name.empty() && material.diffuse == glm::vec3(0))
        material.diffuse = glm::vec3(1);
}

class cMtlParser {
public:
    cResult ParseStatement(cScanner& scanner) {
        std::string keyword = ToLowerCase(scanner.ReadWord());
        if (keyword == "newmtl") {
            if (m_materials.size() == ModelLimits::materials)
                return cResult::Failure(eResult::LimitExceeded, "past the limit of ", ModelLimits::materials,
                                        " materials");
            m_materials.push_back({.name = std::string(scanner.RestOfLine()),
                                   .ambient = glm::vec3(unstated),
                                   .specular = glm::vec3(unstated),
                                   .emissive = glm::vec3(unstated),
                                   .shininess = unstated});
            m_hasDissolve = false;
            return CheckNameLength(m_materials.back().name);
        }
        if (m_materials.empty())
            return {};
        sMaterialData& material = m_materials.back();
        if (keyword == "ns")
            return ReadMtlNumber(scanner, material.shininess);
        if (keyword == "d" || keyword == "tr")
            return ReadOpacity(scanner, keyword == "d", material.opacity);
        for (const auto& [name, member] : materialColors)
            if (keyword == ToLowerCase(name))
                return ReadMtlColor(scanner, material.*member);
        if (keyword == "bump")
            keyword = "map_bump";
        for (const auto& [name, member] : materialMaps)
            if (keyword == ToLowerCase(name))
                return ReadMtlMap(scanner, material.*member);
        return {};
    }

    std::vector<sMaterialData> Finish() {
        for (sMaterialData& material : m_materials)
            SettleFactors(material);
        return std::move(m_materials);
    }

private:
    cResult ReadOpacity(cScanner& scanner, bool isDissolve, float& opacity) {
        if (scanner.FindWord())
            scanner.SkipKeyword("-halo");
        float value = 0;
        DIHEDRAL_TRY(ReadMtlNumber(scanner, value));
        value = std::clamp(value, 0.0f, 1.0f);
        // MeshLab writes "Tr 1" for opaque, and nobody exports a model that is meant to be invisible.
        if (isDissolve || !m_hasDissolve)
            opacity = isDissolve || value == 1 ? value : 1 - value;
        m_hasDissolve |= isDissolve;
        return {};
    }

    std::vector<sMaterialData> m_materials;
    bool m_hasDissolve = false;
};

} // namespace

cResult ParseMaterials(std::string_view text, const std::filesystem::path& name,
                       std::vector<sMaterialData>& materials) {
    return CatchOutOfMemoryFor(name, [&]() -> cResult {
        DIHEDRAL_TRY(CheckTextEncoding(text).Within(name, ":1"));
        std::string padded = cScanner::Pad(text);
        char* const end = padded.data() + padded.size() - cScanner::padding;
        JoinContinuedLines(padded.data(), end);
        cMtlParser parser;
        cScanner scanner(padded.data());
        for (std::size_t line = 1; scanner.Position() < end; scanner.NextLine(), ++line)
            if (scanner.FindWord())
                DIHEDRAL_TRY(parser.ParseStatement(scanner).Within(name, ':', line));
        materials = parser.Finish();
        return {};
    });
}

} // namespace dihedral
