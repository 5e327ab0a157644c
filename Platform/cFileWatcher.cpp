#include <Dihedral/Platform/cFileWatcher.h>

#include <algorithm>
#include <utility>

#ifdef _WIN32
#include <windows.h>
#endif

namespace dihedral {

void cFileWatcher::Watch(const std::vector<std::filesystem::path>& files) {
    std::vector<sFile> watched;
    for (const std::filesystem::path& path : files) {
        const auto known =
            std::find_if(m_files.begin(), m_files.end(), [&](const sFile& file) { return file.path == path; });
        watched.push_back({path, known != m_files.end() ? known->stamp : StampOf(path)});
    }
    m_files = std::move(watched);
}

bool cFileWatcher::Poll() {
    bool isChanging = false;
    for (sFile& file : m_files) {
        const sStamp stamp = StampOf(file.path);
        isChanging |= std::exchange(file.stamp, stamp) != stamp;
    }
    return std::exchange(m_isSettling, isChanging) && !isChanging;
}

std::vector<std::filesystem::path> cFileWatcher::Files() const {
    std::vector<std::filesystem::path> paths(m_files.size());
    std::transform(m_files.begin(), m_files.end(), paths.begin(), [](const sFile& file) { return file.path; });
    return paths;
}

cFileWatcher::sStamp cFileWatcher::StampOf(const std::filesystem::path& path) {
#ifdef _WIN32
    // MinGW's last_write_time has whole seconds only, and two saves can fall within one.
    WIN32_FILE_ATTRIBUTE_DATA file{};
    GetFileAttributesExW(path.c_str(), GetFileExInfoStandard, &file);
    const auto join = [](DWORD high, DWORD low) { return std::uint64_t{high} << 32 | low; };
    return {join(file.nFileSizeHigh, file.nFileSizeLow),
            static_cast<std::int64_t>(join(file.ftLastWriteTime.dwHighDateTime, file.ftLastWriteTime.dwLowDateTime))};
#else
    std::error_code missing;
    return {std::filesystem::file_size(path, missing),
            std::filesystem::last_write_time(path, missing).time_since_epoch().count()};
#endif
}

} // namespace dihedral
