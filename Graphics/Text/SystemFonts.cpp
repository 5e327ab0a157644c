#include <Dihedral/Graphics/cFont.h>

#include "../../Engine/FileContents.h"
#include "../../Engine/Folders.h"

#include <cstdlib>
#include <vector>

namespace dihedral {
namespace {

void AddFilesUnder(const std::filesystem::path& folder, std::vector<std::filesystem::path>& files) {
    for (const std::filesystem::path& name : ListFolder(folder)) {
        std::filesystem::path entry = folder / name;
        if (std::error_code ignored; is_directory(symlink_status(entry, ignored)))
            AddFilesUnder(entry, files);
        else
            files.push_back(std::move(entry));
    }
}

std::vector<std::filesystem::path> ListSystemFonts() {
    namespace fs = std::filesystem;
    // Windows programs find Linux's folders too, under Wine.
    std::vector<fs::path> folders{"/usr/share/fonts", "/usr/local/share/fonts"};
    // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing in the library changes the environment.
    if (const char* windows = std::getenv("WINDIR"))
        folders.insert(folders.begin(), PathFromUtf8(windows) / "Fonts");
    std::vector<fs::path> files;
    for (const fs::path& folder : folders)
        AddFilesUnder(folder, files);
    return files;
}

} // namespace

cResult FindSystemFont(std::filesystem::path& path, std::initializer_list<std::string_view> fileNames) {
    if (fileNames.size() == 0)
        return FindSystemFont(
            path, {"segoeui.ttf", "arial.ttf", "DejaVuSans.ttf", "NotoSans-Regular.ttf", "LiberationSans-Regular.ttf"});
    return CatchOutOfMemory([&]() -> cResult {
        const std::vector<std::filesystem::path> files = ListSystemFonts();
        std::string tried;
        for (const std::string_view name : fileNames) {
            for (const std::filesystem::path& file : files) {
                if (ToLowerCase(ToUtf8(file.filename())) == ToLowerCase(name)) {
                    path = file;
                    return {};
                }
            }
            tried += Concat(tried.empty() ? "" : ", ", name);
        }
        return cResult::Failure(eResult::FileNotFound, "the system has none of these fonts: ", tried);
    });
}

} // namespace dihedral
