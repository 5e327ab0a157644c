#pragma once

#include <Dihedral/Engine/Formats/ModelFiles.h>

// What the versions of the .mesh format share.
namespace dihedral {

inline constexpr std::uint32_t modelMeshVersion = 1;
inline constexpr std::uint32_t sceneMeshVersion = 2;

struct sMeshFileHeader {
    char magic[4] = {'D', 'M', 'S', 'H'};
    std::uint32_t version = 0;
    std::uint64_t bodySize = 0;
    std::uint64_t checksum = 0;
};

/// Refuses a file of `fileSize` bytes whose start shows that it is of no version, or has another size.
cResult ReadMeshFileHeader(std::string_view start, std::uint64_t fileSize, const std::filesystem::path& name,
                           sMeshFileHeader& header);
/// Fills in the header that `file` starts with.
void SealMeshFile(std::uint32_t version, std::string& file);

/// Whether a file that starts so is for the readers of scenes.
bool HoldsScene(eModelFormat format, std::string_view start);

} // namespace dihedral
