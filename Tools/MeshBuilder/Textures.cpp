#include "Textures.h"

#include "../../Engine/FileContents.h"
#include "../../Engine/Formats/Materials.h"

#include <Dihedral/Engine/Files.h>

#include <algorithm>
#include <map>

namespace dihedral::MeshBuilder {
namespace {

namespace fs = std::filesystem;

// Windows ignores case in every alphabet, so letters outside ASCII all count as the same.
std::string FoldName(const fs::path& name) {
    std::string folded = ToLowerCase(ToUtf8(name));
    std::ranges::replace_if(
        folded, [](char letter) { return static_cast<unsigned char>(letter) > 127; }, '?');
    return folded;
}

cResult CopyTexture(const fs::path& from, const fs::path& to) {
    constexpr std::uint64_t largestTexture = std::uint64_t{1} << 31;
    std::vector<std::byte> bytes;
    DIHEDRAL_TRY(ReadWholeFile(from, largestTexture, bytes));
    if (std::error_code error; !fs::create_directories(to.parent_path(), error) && error)
        return cResult::Failure(eResult::FileError, to.parent_path(), ": ", error.message());
    return WriteWholeFile(to, bytes);
}

} // namespace

std::set<fs::path> TexturesOf(const sModelData& model) {
    std::set<fs::path> textures;
    for (const sMaterialData& material : model.materials)
        for (const auto& field : materialMaps)
            textures.insert((material.*field.member).path);
    textures.erase(fs::path());
    return textures;
}

cResult CopyTextures(sModelData& model, const fs::path& folder) {
    std::map<fs::path, fs::path> copies;
    std::map<std::string, unsigned> uses;
    const std::set<fs::path> textures = TexturesOf(model);
    // Those that lie in the folder already keep their names, so that no copy replaces one.
    for (const fs::path& texture : textures) {
        if (std::error_code error; fs::equivalent(Anchor(texture).parent_path(), folder, error)) {
            copies[texture] = texture;
            uses[FoldName(texture.filename())] = 1;
        }
    }
    for (const fs::path& texture : textures) {
        if (copies.contains(texture))
            continue;
        fs::path name = texture.filename();
        for (unsigned number = 0; (number = ++uses[FoldName(name)]) > 1;)
            name = PathFromUtf8(Concat(number, '-', name));
        DIHEDRAL_TRY(CopyTexture(texture, copies[texture] = folder / name));
    }
    for (sMaterialData& material : model.materials)
        for (const auto& field : materialMaps)
            (material.*field.member).path = copies[(material.*field.member).path];
    return {};
}

} // namespace dihedral::MeshBuilder
