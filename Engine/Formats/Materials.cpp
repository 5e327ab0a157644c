#include "Materials.h"

#include "NamedFiles.h"
#include "cScanner.h"

#include <Dihedral/Engine/Log.h>

#include <algorithm>
#include <map>
#include <set>

namespace dihedral {
namespace {

namespace fs = std::filesystem;

// Names may hold spaces, so each ends at a word that ends in ".mtl". Where none does, each word is a name.
std::vector<std::string> SplitLibraryNames(std::string_view list) {
    const bool hasExtensions = ToLowerCase(list).find(".mtl") != std::string::npos;
    const std::string padded = cScanner::Pad(list);
    std::vector<std::string> names;
    cScanner scanner(padded.data());
    for (const char* start = nullptr; scanner.FindWord();) {
        start = start ? start : scanner.Position();
        const std::string word = ToLowerCase(scanner.ReadWord());
        if (!hasExtensions || word.ends_with(".mtl") || word.ends_with(".mtl\"") || !cScanner(scanner).FindWord())
            names.emplace_back(std::exchange(start, nullptr), scanner.Position());
    }
    return names;
}

// One path for each library that a statement names, which is empty if there is no such file.
void FindLibraries(const iArchive* archive, const fs::path& obj, const sObjName& statement,
                   std::vector<fs::path>& libraries) {
    if (fs::path whole = FindNamedFile(archive, obj.parent_path(), statement.text); !whole.empty()) {
        libraries.push_back(std::move(whole));
        return;
    }
    for (const std::string& name : SplitLibraryNames(statement.text))
        if (libraries.emplace_back(FindNamedFile(archive, obj.parent_path(), name)).empty())
            Log(eLogLevel::Warning, Concat(obj, ':', statement.line, ": no material library ", QuoteExcerpt(name)));
}

} // namespace

cResult ReadObjMaterials(const iArchive* archive, const fs::path& obj, const sObjContents& contents,
                         std::vector<sMaterialData>& materials, std::vector<fs::path>& libraries) {
    for (const sObjName& statement : contents.libraries) {
        FindLibraries(archive, obj, statement, libraries);
        if (libraries.size() > ModelLimits::materialLibraries)
            return cResult::Failure(eResult::LimitExceeded, obj, ':', statement.line, ": past the limit of ",
                                    ModelLimits::materialLibraries, " material libraries");
    }
    const bool areAllFound = std::erase(libraries, fs::path()) == 0;

    // "red #note" is the material of that name if there is one, and otherwise "red".
    const auto withoutComment = [](const std::string& name) { return name.substr(0, name.find(" #")); };
    std::multimap<std::string, std::size_t> wanted;
    for (std::size_t i = 0; i < materials.size(); ++i) {
        wanted.emplace(materials[i].name, i);
        wanted.emplace(withoutComment(materials[i].name), i);
    }
    std::vector<const fs::path*> owners(materials.size());
    std::set<fs::path> alreadyRead;
    for (const fs::path& library : libraries) {
        if (!alreadyRead.insert(library.lexically_normal()).second)
            continue;
        std::vector<std::byte> bytes;
        std::vector<sMaterialData> defined;
        DIHEDRAL_TRY(ReadNamedFile(archive, library, ModelLimits::mtlBytes, bytes));
        DIHEDRAL_TRY(ParseMaterials(AsText(bytes), library, defined));
        // The specification has the first definition win.
        for (const sMaterialData& material : defined) {
            const auto [begin, end] = wanted.equal_range(material.name);
            for (auto use = begin; use != end; ++use) {
                const std::size_t i = use->second;
                if (!owners[i] || (materials[i].name != material.name && material.name == contents.materials[i].text)) {
                    materials[i] = material;
                    owners[i] = &library;
                }
            }
            wanted.erase(begin, end);
        }
    }

    for (std::size_t i = 0; i < materials.size(); ++i) {
        if (owners[i])
            FindTextures(archive, *owners[i], materials[i]);
        else if (areAllFound && !materials[i].name.empty())
            Log(eLogLevel::Warning, Concat(obj, ':', contents.materials[i].line, ": no library defines the material ",
                                           QuoteExcerpt(materials[i].name)));
    }
    return {};
}

void FindTextures(const iArchive* archive, const fs::path& owner, sMaterialData& material) {
    for (const auto& field : materialMaps) {
        sTextureMap& map = material.*field.member;
        if (map.name.empty())
            continue;
        map.path = FindNamedFile(archive, owner.parent_path(), map.name);
        if (map.path.empty())
            Log(eLogLevel::Warning, Concat(owner, ": no texture ", QuoteExcerpt(map.name), " for the material ",
                                           QuoteExcerpt(material.name)));
    }
}

std::string NameTextureFrom(const fs::path& owner, const sTextureMap& map) {
    if (map.path.empty())
        return map.name;
    std::error_code error;
    const fs::path path = fs::absolute(map.path, error);
    const fs::path folder = fs::absolute(owner, error).parent_path();
#ifdef _WIN32
    // Windows resolves ".." without following links, and GCC's proximate gives a wrong path there when memory runs out.
    const fs::path relative = path.lexically_proximate(folder);
#else
    const fs::path relative = fs::proximate(path, folder, error);
#endif
    std::string name = ToUtf8(error ? path : relative);
    std::replace(name.begin(), name.end(), static_cast<char>(fs::path::preferred_separator), '/');
    return name;
}

} // namespace dihedral
