#pragma once

#include <Dihedral/Engine/Formats/ModelFiles.h>

// The parts of each format that ReadModel and WriteModel choose between. The writers are given checked input.
namespace dihedral {

/// The two Check functions refuse a file of `fileSize` bytes whose first bytes already show a fault.
cResult CheckThreeVnStart(std::string_view start, std::uint64_t fileSize, const std::filesystem::path& name);
cResult ParseThreeVn(std::string_view text, const std::filesystem::path& name, cPolyhedron& polyhedron);
std::string FormatThreeVn(const cPolyhedron& polyhedron);

cResult CheckMeshFileStart(std::string_view start, std::uint64_t fileSize, const std::filesystem::path& name);
cResult ParseMeshFile(std::string_view bytes, const std::filesystem::path& name, sModelData& model);
/// `path` is where it will be saved, from which textures are named.
std::string FormatMeshFile(const sModelData& model, const std::filesystem::path& path);

/// The triangles of a scene at rest. Unless it `opensFiles`, those that it names count as missing.
cResult ParseSceneAsModel(eModelFormat format, std::string_view bytes, const std::filesystem::path& name,
                          bool opensFiles, const sReadOptions& options, sModelData& model);

struct sObjAndMtl {
    std::string obj;
    std::string mtl; ///< Empty if the model needs none.
    std::filesystem::path mtlPath;
};
cResult FormatObjAndMtl(const sModelData& model, const std::filesystem::path& path, sObjAndMtl& files);
std::string FormatObj(const cPolyhedron& polyhedron);

std::uint64_t ModelFileLimit(eModelFormat format);
/// Refuses contents that could not be opened again.
cResult SaveModelFile(const std::filesystem::path& path, eModelFormat format, std::string_view contents);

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
