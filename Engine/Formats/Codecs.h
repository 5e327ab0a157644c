#pragma once

#include <Dihedral/Engine/Formats/ModelFiles.h>

// The parts of each format that ModelFiles.cpp chooses between. The writers are given checked input.
namespace dihedral {

cResult ParseThreeVn(std::string_view text, const std::filesystem::path& name, cPolyhedron& polyhedron);
std::string FormatThreeVn(const cPolyhedron& polyhedron);

cResult ParseMeshFile(std::string_view bytes, const std::filesystem::path& name, sModelData& model);
/// `path` is where it will be saved, from which textures are named.
std::string FormatMeshFile(const sModelData& model, const std::filesystem::path& path);

std::string FormatObj(const cPolyhedron& polyhedron);
cResult WriteObjAndMtl(const std::filesystem::path& path, const sModelData& model);

/// Checks the mesh, and that the materials and groups fit it.
cResult CheckModelData(const sModelData& model);

/// Appends a line of a keyword, if there is one, and a vector's numbers.
template <glm::length_t size>
void AppendVectorLine(std::string& text, std::string_view keyword, const glm::vec<size, float>& vector) {
    text += keyword;
    for (glm::length_t i = 0; i < size; ++i) {
        if (i > 0 || !keyword.empty())
            text += ' ';
        AppendNumber(text, vector[i]);
    }
    text += '\n';
}

} // namespace dihedral
