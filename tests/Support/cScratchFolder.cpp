#include "cScratchFolder.h"

#include "Results.h"

#include <fstream>
#include <iterator>
#include <random>

namespace dihedral::tests {

cScratchFolder::cScratchFolder()
    : m_path(std::filesystem::temp_directory_path() /
             PathFromUtf8(Concat("dihedral prüfung ж ", std::random_device{}()))) {
    REQUIRE(std::filesystem::create_directory(m_path));
}

cScratchFolder::~cScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(m_path, ignored);
}

std::filesystem::path cScratchFolder::Path(std::string_view name) const {
    return name.empty() ? m_path : m_path / PathFromUtf8(name);
}

std::filesystem::path cScratchFolder::Write(std::string_view name, std::string_view contents) const {
    std::filesystem::path path = Path(name);
    std::filesystem::create_directories(path.parent_path());
    std::ofstream file(path, std::ios::binary);
    file << contents << std::flush;
    REQUIRE(file.good());
    return path;
}

std::string cScratchFolder::Read(std::string_view name) const {
    std::ifstream file(Path(name), std::ios::binary);
    REQUIRE(file.is_open());
    return {std::istreambuf_iterator<char>(file), std::istreambuf_iterator<char>()};
}

} // namespace dihedral::tests
