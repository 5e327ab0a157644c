#pragma once

#include <filesystem>
#include <vector>

namespace dihedral {

/// The names in a folder, in no order, or none if it cannot be read. It throws std::bad_alloc where GCC's
/// directory_iterator would end the program.
std::vector<std::filesystem::path> ListFolder(const std::filesystem::path& folder);

} // namespace dihedral
