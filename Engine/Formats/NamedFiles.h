#pragma once

#include <Dihedral/Engine/iArchive.h>

#include <string_view>

namespace dihedral {

/// The file that `name` means when a file in `folder` holds it, or an empty path. Without an archive, it is on the
/// disk.
std::filesystem::path FindNamedFile(const iArchive* archive, const std::filesystem::path& folder,
                                    std::string_view name);

/// ReadWholeFile, from the archive if there is one.
cResult ReadNamedFile(const iArchive* archive, const std::filesystem::path& path, std::uint64_t sizeLimit,
                      std::vector<std::byte>& bytes);

} // namespace dihedral
