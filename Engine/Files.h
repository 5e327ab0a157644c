#pragma once

#include <Dihedral/Engine/cResult.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

namespace dihedral {

/// The path made absolute, so that it stays right if the working folder changes.
std::filesystem::path Anchor(const std::filesystem::path& path);

/// The size of a regular file. One larger than `sizeLimit` is refused.
cResult MeasureFile(const std::filesystem::path& path, std::uint64_t sizeLimit, std::uint64_t& size);

/// Reads a whole file. One larger than `sizeLimit` is refused unread.
cResult ReadWholeFile(const std::filesystem::path& path, std::uint64_t sizeLimit, std::vector<std::byte>& bytes);

/// Writes beside `path`, flushes to the disk and then renames, so that `path` always holds either the whole old
/// file or the whole new one.
cResult WriteWholeFile(const std::filesystem::path& path, std::span<const std::byte> bytes);

inline cResult WriteWholeFile(const std::filesystem::path& path, std::string_view text) {
    return WriteWholeFile(path, std::as_bytes(std::span(text)));
}

} // namespace dihedral
