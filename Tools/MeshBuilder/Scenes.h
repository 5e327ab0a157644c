#pragma once

#include "Commands.h"

#include <Dihedral/Engine/Formats/sModelData.h>

// The commands' work on glTF files, and on .mesh files that were made from them.
namespace dihedral::MeshBuilder {

/// A fact's name, and its value as JSON.
using Facts = std::vector<std::pair<const char*, std::string>>;

/// The triangles of the default scene at the moment that `request` names, and what else the file holds.
cResult ReadPosedScene(const sInfoRequest& request, sModelData& model, Facts& facts);

cResult ConvertScene(const sConversion& conversion, std::vector<std::filesystem::path>& filesRead);

} // namespace dihedral::MeshBuilder
