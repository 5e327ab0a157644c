#pragma once

#include "../cInputFile.h"

#include <Dihedral/Engine/Scenes/sSceneData.h>

// Version 2 of the .mesh format. These may throw std::bad_alloc, and may change their output when they fail.
namespace dihedral {

/// `start` is the first bytes of a file of `fileSize`, and `rest`, unless that is all, gives the others.
cResult ParseSceneMeshFile(std::string_view start, cInputFile* rest, std::uint64_t fileSize,
                           const std::filesystem::path& name, sSceneData& scene);
std::string FormatSceneMeshFile(const sSceneData& scene);

} // namespace dihedral
