#include "Folders.h"

#include <memory>

#ifdef _WIN32
#include <windows.h>
#else
#include <dirent.h>
#endif

namespace dihedral {

std::vector<std::filesystem::path> ListFolder(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> names;
    const auto add = [&](std::filesystem::path name) {
        if (name != "." && name != "..")
            names.push_back(std::move(name));
    };
#ifdef _WIN32
    struct sCloser {
        void operator()(HANDLE listing) const { FindClose(listing); }
    };
    WIN32_FIND_DATAW entry{};
    HANDLE first = FindFirstFileW((folder / "*").c_str(), &entry);
    const std::unique_ptr<void, sCloser> listing(first != INVALID_HANDLE_VALUE ? first : nullptr);
    for (bool hasEntry = listing != nullptr; hasEntry; hasEntry = FindNextFileW(listing.get(), &entry) != 0)
        add(entry.cFileName);
#else
    struct sCloser {
        void operator()(DIR* listing) const { closedir(listing); }
    };
    const std::unique_ptr<DIR, sCloser> listing(opendir((folder / ".").c_str()));
    while (const dirent* entry = listing ? readdir(listing.get()) : nullptr)
        add(entry->d_name);
#endif
    return names;
}

} // namespace dihedral
