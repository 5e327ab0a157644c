#include <Dihedral/Graphics/cFont.h>

#include <algorithm>
#include <cstdlib>
#include <vector>

namespace dihedral {
namespace {

std::vector<std::filesystem::path> ListSystemFonts() {
    namespace fs = std::filesystem;
    // Windows programs find Linux's folders too, under Wine.
    std::vector<fs::path> folders{"/usr/share/fonts", "/usr/local/share/fonts"};
    // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing in the library changes the environment.
    if (const char* windows = std::getenv("WINDIR"))
        folders.insert(folders.begin(), PathFromUtf8(windows) / "Fonts");
    std::vector<fs::path> files;
    for (const fs::path& folder : folders) {
        std::error_code error;
        for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error), end;
             !error && entry != end; entry.increment(error))
            files.push_back(entry->path());
    }
    return files;
}

bool IsSameFontName(std::string_view a, std::string_view b) {
    const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
    return std::ranges::equal(a, b, {}, lower, lower);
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
                if (IsSameFontName(ToUtf8(file.filename()), name)) {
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
