#pragma once

#include <Dihedral/Engine/cResult.h>

#include <cstddef>
#include <filesystem>
#include <vector>

namespace dihedral {

/// Files that a game keeps elsewhere than on the disk, such as in a pack or in memory. Dihedral calls it only during
/// the call that is given it, on that thread. Paths are lexically normal; `generic_u8string` gives them with slashes.
class iArchive {
public:
    virtual ~iArchive() = default;

    /// Whether there is such a file. Models often name files in the wrong letter case, so it is best ignored.
    virtual bool Contains(const std::filesystem::path& path) const = 0;
    /// Replaces `bytes` with the whole of a file that it contains.
    virtual cResult Read(const std::filesystem::path& path, std::vector<std::byte>& bytes) const = 0;
};

} // namespace dihedral
