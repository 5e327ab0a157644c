#include "NamedFiles.h"

#include "../FileContents.h"
#include "../Folders.h"

#include <Dihedral/Engine/Files.h>
#include <Dihedral/Engine/Formats/ModelFiles.h>

#include <algorithm>

namespace dihedral {
namespace {

namespace fs = std::filesystem;

bool IsExistingFile(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

// How `folder` spells `name`, which models made on Windows often give in another case.
fs::path SpellingIn([[maybe_unused]] const fs::path& folder, const fs::path& name) {
#ifndef _WIN32
    if (std::error_code ignored; !fs::exists(folder / name, ignored)) {
        const std::string wanted = ToLowerCase(name.native());
        std::string found;
        for (const fs::path& entry : ListFolder(folder))
            if (ToLowerCase(entry.native()) == wanted)
                found = std::max(found, entry.native());
        return found;
    }
#endif
    return name;
}

fs::path FindIgnoringCase(fs::path found, const fs::path& relative) {
    for (const fs::path& part : relative) {
        const fs::path spelling = SpellingIn(found, part);
        if (spelling.empty())
            return {};
        found = found / spelling;
    }
    return IsExistingFile(found) ? found : fs::path();
}

fs::path FindRelative(const iArchive* archive, const fs::path& folder, const fs::path& path) {
    if (archive != nullptr) {
        const fs::path entry = (folder / path).lexically_normal();
        return !path.has_root_path() && archive->Contains(entry) ? entry : fs::path();
    }
    if (IsExistingFile(folder / path))
        return folder / path;
    return path.has_root_path() ? fs::path() : FindIgnoringCase(folder, path);
}

} // namespace

fs::path FindNamedFile(const iArchive* archive, const fs::path& folder, std::string_view name) {
    if (name.size() > ModelLimits::nameBytes)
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
    fs::path found = mayBeRemote ? fs::path() : FindRelative(archive, folder, path);
    // A path from the artist's machine: the file usually travels beside the model.
    if (found.empty() && path.has_parent_path())
        found = FindRelative(archive, folder, PathFromUtf8(text.substr(text.rfind('/') + 1)));
    if (const std::size_t comment = name.find(" #"); found.empty() && comment != std::string_view::npos)
        return FindNamedFile(archive, folder, name.substr(0, comment));
    return found;
}

cResult ReadNamedFile(const iArchive* archive, const fs::path& path, std::uint64_t sizeLimit,
                      std::vector<std::byte>& bytes) {
    if (archive == nullptr)
        return ReadWholeFile(path, sizeLimit, bytes);
    const fs::path entry = path.lexically_normal();
    if (!archive->Contains(entry))
        return cResult::Failure(eResult::FileNotFound, path, ": is not in the archive");
    DIHEDRAL_TRY(archive->Read(entry, bytes).Within(path));
    if (bytes.size() > sizeLimit)
        return cResult::Failure(eResult::LimitExceeded, path, ": has ", bytes.size(), " bytes, and the limit is ",
                                sizeLimit);
    return {};
}

} // namespace dihedral
