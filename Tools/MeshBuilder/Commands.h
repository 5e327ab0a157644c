#pragma once

#include <Dihedral/Engine/cResult.h>

#include <filesystem>
#include <string>
#include <vector>

namespace dihedral::MeshBuilder {

/// Prints what a model holds to standard output.
cResult PrintInfo(const std::filesystem::path& input, bool asJson);

cResult Convert(const std::filesystem::path& input, const std::filesystem::path& output);

std::vector<std::string> ShapeNames();
cResult WriteShape(const std::string& name, const std::filesystem::path& output);

/// `points` is "x,y x,y ...".
cResult WritePrism(const std::string& points, float height, const std::filesystem::path& output);

} // namespace dihedral::MeshBuilder
