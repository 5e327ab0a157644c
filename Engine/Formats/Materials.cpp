#include "Materials.h"

#include "cScanner.h"

#include <Dihedral/Engine/Files.h>
#include <Dihedral/Engine/Log.h>

#include <algorithm>
#include <map>
#include <set>

namespace dihedral {
namespace {

namespace fs = std::filesystem;

bool IsExistingFile(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

// Models made on Windows often spell a name in another case than the file has.
fs::path FindIgnoringCase(fs::path found, const fs::path& relative) {
    for (const fs::path& part : relative) {
        std::error_code error;
        fs::path next = found / part;
        if (!fs::exists(next, error)) {
            next.clear();
            const std::string wanted = ToLowerCase(ToUtf8(part));
            for (fs::directory_iterator entry(found / ".", error), end; !error && entry != end; entry.increment(error))
                if (ToLowerCase(ToUtf8(entry->path().filename())) == wanted)
                    next = std::max(next, found / entry->path().filename());
            if (next.empty())
                return {};
        }
        found = std::move(next);
    }
    return IsExistingFile(found) ? found : fs::path();
}

// The file that `name` means in a file in `folder`, or an empty path.
fs::path FindNamedFile(const fs::path& folder, std::string_view name) {
    if (name.size() > ModelLimits::fileNameBytes)
        return {};
    if (name.size() > 2 && name.starts_with('"') && name.ends_with('"'))
        name = name.substr(1, name.size() - 2);
    std::string text;
    for (std::size_t i = 0; i < name.size(); ++i)
        if (!name.substr(i).starts_with("\\ "))
            text += name[i] == '\\' ? '/' : name[i];
    const fs::path path = PathFromUtf8(text);
    // Merely looking at a network path would contact a host of the model's choosing.
    const bool mayBeRemote = text.starts_with("//") || text.starts_with("/?");
    fs::path found;
    if (!mayBeRemote)
        found = IsExistingFile(folder / path) ? folder / path
                : path.has_root_path()        ? fs::path()
                                              : FindIgnoringCase(folder, path);
    // A path from the artist's machine: the file usually travels beside the model.
    if (found.empty() && path.has_parent_path())
        found = FindIgnoringCase(folder, PathFromUtf8(text.substr(text.rfind('/') + 1)));
    if (const std::size_t comment = name.find(" #"); found.empty() && comment != std::string_view::npos)
        return FindNamedFile(folder, name.substr(0, comment));
    return found;
}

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

// Returns whether all were found.
bool FindLibraries(const fs::path& obj, const sObjName& statement, std::vector<fs::path>& libraries) {
    if (fs::path whole = FindNamedFile(obj.parent_path(), statement.text); !whole.empty()) {
        libraries.push_back(std::move(whole));
        return true;
    }
    bool areAllFound = true;
    for (const std::string& name : SplitLibraryNames(statement.text)) {
        if (fs::path library = FindNamedFile(obj.parent_path(), name); !library.empty()) {
            libraries.push_back(std::move(library));
        } else {
            Log(eLogLevel::Warning, Concat(obj, ':', statement.line, ": no material library ", QuoteExcerpt(name)));
            areAllFound = false;
        }
    }
    return areAllFound;
}

} // namespace

cResult ReadObjMaterials(const fs::path& obj, const sObjContents& contents, std::vector<sMaterialData>& materials,
                         std::vector<fs::path>& libraries) {
    bool areAllFound = true;
    for (const sObjName& statement : contents.libraries) {
        if (statement.text.size() > ModelLimits::fileNameBytes)
            return cResult::Failure(eResult::LimitExceeded, obj, ':', statement.line,
                                    ": the names are past the limit of ", ModelLimits::fileNameBytes, " bytes");
        areAllFound &= FindLibraries(obj, statement, libraries);
        if (libraries.size() > ModelLimits::materialLibraries)
            return cResult::Failure(eResult::LimitExceeded, obj, ':', statement.line, ": past the limit of ",
                                    ModelLimits::materialLibraries, " material libraries");
    }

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
        DIHEDRAL_TRY(ReadWholeFile(library, ModelLimits::mtlBytes, bytes));
        DIHEDRAL_TRY(ParseMaterials({reinterpret_cast<const char*>(bytes.data()), bytes.size()}, library, defined));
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
            FindTextures(*owners[i], materials[i]);
        else if (areAllFound && !materials[i].name.empty())
            Log(eLogLevel::Warning, Concat(obj, ':', contents.materials[i].line, ": no library defines the material ",
                                           QuoteExcerpt(materials[i].name)));
    }
    return {};
}

void FindTextures(const fs::path& owner, sMaterialData& material) {
    for (const auto& field : materialMaps) {
        sTextureMap& map = material.*field.member;
        if (map.name.empty())
            continue;
        map.path = FindNamedFile(owner.parent_path(), map.name);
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
    const fs::path relative = fs::proximate(path, fs::absolute(owner, error).parent_path(), error);
    const std::u8string name = (error ? path : relative).generic_u8string();
    return {name.begin(), name.end()};
}

} // namespace dihedral
