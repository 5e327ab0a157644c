#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace dihedral::tests {

/// An empty folder that goes away with the object. Its name has a space and letters outside ASCII.
class cScratchFolder {
public:
    cScratchFolder();
    cScratchFolder(const cScratchFolder&) = delete;
    cScratchFolder& operator=(const cScratchFolder&) = delete;
    ~cScratchFolder();

    std::filesystem::path Path(std::string_view name = {}) const;
    /// Creates the file, and any folders on the way to it.
    std::filesystem::path Write(std::string_view name, std::string_view contents) const;
    std::string Read(std::string_view name) const;

private:
    std::filesystem::path m_path;
};

} // namespace dihedral::tests
