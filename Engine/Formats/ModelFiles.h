#pragma once

#include <Dihedral/Engine/Formats/sModelData.h>
#include <Dihedral/Engine/Geometry/cPolyhedron.h>
#include <Dihedral/Engine/cResult.h>
#include <Dihedral/Engine/iArchive.h>

#include <functional>
#include <optional>
#include <string_view>

namespace dihedral {

/// .obj, .3vn and .mesh, which docs/formats.md describes, and .gltf or .glb, which is only read.
enum class eModelFormat : std::uint8_t { Obj, ThreeVn, Mesh, Gltf };

/// Input past these is refused with eResult::LimitExceeded, as is a face of more than `maxFaceCorners`.
namespace ModelLimits {
inline constexpr std::uint64_t objBytes = std::uint64_t{8} << 30;
inline constexpr std::uint64_t threeVnBytes = std::uint64_t{1} << 30;
inline constexpr std::uint64_t meshBytes = std::uint64_t{8} << 30;
inline constexpr std::uint64_t mtlBytes = 16 << 20;
inline constexpr std::size_t objLineBytes = 64 << 20;
inline constexpr std::size_t nameBytes = 4096;         ///< In an OBJ or MTL file.
inline constexpr std::uint32_t elements = 250'000'000; ///< Each of positions, normals, UVs and triangles.
inline constexpr std::uint32_t materials = 65'536;
inline constexpr std::uint32_t materialLibraries = 1024;
} // namespace ModelLimits

/// The defaults give a model that is ready to draw.
struct sReadOptions {
    std::optional<eModelFormat> format{}; ///< By default, what the file's extension says, in either case.
    /// OBJ: reads only `v` and `f` lines, and of those only the positions.
    bool positionsOnly = false;
    /// OBJ: without it, a vertex that the file gives no normal keeps sVertex's default.
    bool generateNormals = true;
    /// OBJ: the most threads to use, the caller's included. 0 chooses by the file's size and the processor.
    unsigned threads = 0;
    /// OBJ: called now and then, on the caller's thread, with the fraction of the file that has been read.
    std::function<void(float fraction)> progress{};
    /// If given, receives an OBJ's material libraries that were found, or the files that a glTF file names.
    std::vector<std::filesystem::path>* materialLibraries = nullptr;
    /// If given, ReadModel and ReadPolyhedron take every file from it instead of the disk, and maps' paths are in it.
    const iArchive* archive = nullptr;
};

/// The format that a path's extension names, in either case.
cResult FindModelFormat(const std::filesystem::path& path, eModelFormat& format);

/// Reads a model that is ready to draw lit: it has unit normals, and tangents if a material has a normal or bump
/// map. A fault gives `file:line: reason` and leaves `model` as it was. A missing material library or texture
/// is only logged. Of a file that ReadScene takes, it gives the scene at rest, as FlattenScene does.
cResult ReadModel(const std::filesystem::path& path, sModelData& model, const sReadOptions& options = {});

/// Writes the format that the extension names; an .obj with materials gets an .mtl beside it. `materials` may be
/// empty. A failure leaves the old files as they were.
cResult WriteModel(const std::filesystem::path& path, const sModelData& model);

/// The same for faces as the file has them, neither cut into triangles nor given normals.
cResult ReadPolyhedron(const std::filesystem::path& path, cPolyhedron& polyhedron, const sReadOptions& options = {});
cResult WritePolyhedron(const std::filesystem::path& path, const cPolyhedron& polyhedron);

/// Reads a model from memory and opens no file, so an OBJ's materials have only names, and no map has a path.
/// `name` stands for the file in messages, and its extension gives the format.
cResult ParseModel(std::string_view bytes, const std::filesystem::path& name, sModelData& model,
                   const sReadOptions& options = {});

/// Reads an MTL library from memory and opens no file, so no map has a path.
cResult ParseMaterials(std::string_view text, const std::filesystem::path& name, std::vector<sMaterialData>& materials);

} // namespace dihedral
