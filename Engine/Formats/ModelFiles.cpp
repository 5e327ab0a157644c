#include "Codecs.h"
#include "Materials.h"
#include "ObjReading.h"

#include "../Geometry/Directions.h"
#include "cScanner.h"

#include <Dihedral/Engine/Files.h>
#include <Dihedral/Engine/Geometry/MeshOperations.h>

#include <algorithm>
#include <fstream>

namespace dihedral {
namespace {

cResult ChooseFormat(const std::filesystem::path& path, const sReadOptions& options, eModelFormat& format) {
    format = options.format.value_or(eModelFormat::Obj);
    return options.format ? cResult{} : FindModelFormat(path, format);
}

cResult ReadObjFile(const std::filesystem::path& path, const sReadOptions& options, sObjContents& contents) {
    std::uint64_t size = 0;
    DIHEDRAL_TRY(MeasureFile(path, ModelLimits::objBytes, size));
    std::filebuf file;
    file.pubsetbuf(nullptr, 0);
    if (!file.open(path, std::ios::in | std::ios::binary))
        return cResult::Failure(eResult::FileError, path, ": cannot read: ", std::generic_category().message(errno));
    const auto readNext = [&](char* bytes, std::size_t count) {
        // A stream turns the exception that a file buffer may throw into its state.
        return !std::istream(&file).read(bytes, static_cast<std::streamsize>(count)).fail();
    };
    return ReadObjContents({path, size, readNext}, options, contents);
}

template <typename Parse>
cResult ParseWholeFile(const std::filesystem::path& path, eModelFormat format, const Parse& parse) {
    std::vector<std::byte> bytes;
    DIHEDRAL_TRY(
        ReadWholeFile(path, format == eModelFormat::Mesh ? ModelLimits::meshBytes : ModelLimits::threeVnBytes, bytes));
    return parse(std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
}

cResult ParseThreeVnModel(std::string_view text, const std::filesystem::path& name, sModelData& model) {
    cPolyhedron polyhedron;
    DIHEDRAL_TRY(ParseThreeVn(text, name, polyhedron));
    DIHEDRAL_TRY(polyhedron.ToMesh(model.mesh));
    model.mesh.submeshes = {{0, static_cast<std::uint32_t>(model.mesh.indices.size())}};
    model.materials.resize(1);
    model.positionsInFile = static_cast<std::uint32_t>(polyhedron.Data().positions.size());
    model.facesInFile = static_cast<std::uint32_t>(polyhedron.FaceCount());
    return {};
}

cResult ReadObjModel(const std::filesystem::path& path, const sReadOptions& options, sModelData& model) {
    {
        sObjContents contents;
        DIHEDRAL_TRY(ReadObjFile(path, options, contents));
        DIHEDRAL_TRY(MakeObjModel(contents, options, model));
        std::vector<std::filesystem::path> libraries;
        DIHEDRAL_TRY(ReadObjMaterials(path, contents, model.materials, libraries));
        if (options.materialLibraries != nullptr)
            *options.materialLibraries = std::move(libraries);
    }
    const bool needsTangents = std::any_of(model.materials.begin(), model.materials.end(), [](const auto& material) {
        return !material.normalMap.name.empty() || !material.bumpMap.name.empty();
    });
    return needsTangents ? GenerateTangents(model.mesh) : cResult{};
}

bool IsMaterialFinite(const sMaterialData& material) {
    bool isFinite = IsFinite(glm::vec2(material.shininess, material.opacity));
    for (const auto& field : materialColors)
        isFinite &= IsFinite(material.*field.member);
    for (const auto& field : materialMaps) {
        const sTextureMap& map = material.*field.member;
        isFinite &= IsFinite(map.scale) && IsFinite(glm::vec3(map.offset, map.strength));
    }
    return isFinite;
}

} // namespace

cResult CheckModelData(const sModelData& model) {
    const auto refuse = [](const auto&... parts) { return cResult::Failure(eResult::InvalidArgument, parts...); };
    const sMeshData& mesh = model.mesh;
    if (mesh.indices.empty())
        return refuse("the mesh has no triangles");
    if (mesh.indices.size() / 3 > ModelLimits::elements || mesh.submeshes.size() > ModelLimits::materials)
        return cResult::Failure(eResult::LimitExceeded, "the mesh is past the limit of ", ModelLimits::elements,
                                " triangles or ", ModelLimits::materials, " submeshes");
    DIHEDRAL_TRY(CheckMeshData(mesh));
    if (!model.materials.empty() && model.materials.size() != mesh.submeshes.size())
        return refuse("there are ", model.materials.size(), " materials for ", mesh.submeshes.size(), " submeshes");
    for (const sMaterialData& material : model.materials)
        if (!IsMaterialFinite(material))
            return refuse("the material ", QuoteExcerpt(material.name), " holds a number that is not finite");
    for (const auto& [name, range] : model.groups)
        if (!IsWholeTriangles(range, mesh))
            return refuse("the group ", QuoteExcerpt(name), " is not whole triangles of the mesh");
    return {};
}

cResult FindModelFormat(const std::filesystem::path& path, eModelFormat& format) {
    return CatchOutOfMemory([&]() -> cResult {
        const std::string extension = ToLowerCase(ToUtf8(path.extension()));
        if (extension != ".obj" && extension != ".3vn" && extension != ".mesh")
            return cResult::Failure(eResult::Unsupported, path, ": the extension must be .obj, .3vn or .mesh");
        format = extension == ".obj"   ? eModelFormat::Obj
                 : extension == ".3vn" ? eModelFormat::ThreeVn
                                       : eModelFormat::Mesh;
        return {};
    });
}

cResult ParseModel(std::string_view bytes, const std::filesystem::path& name, sModelData& model,
                   const sReadOptions& options) {
    return CatchOutOfMemory([&]() -> cResult {
        eModelFormat format{};
        DIHEDRAL_TRY(ChooseFormat(name, options, format));
        sModelData parsed;
        if (format == eModelFormat::Obj) {
            const auto readNext = [&](char* destination, std::size_t count) {
                bytes.remove_prefix(bytes.copy(destination, count));
                return true;
            };
            sObjContents contents;
            DIHEDRAL_TRY(ReadObjContents({name, bytes.size(), readNext}, options, contents));
            DIHEDRAL_TRY(MakeObjModel(contents, options, parsed));
        } else {
            DIHEDRAL_TRY((format == eModelFormat::Mesh ? ParseMeshFile : ParseThreeVnModel)(bytes, name, parsed));
        }
        model = std::move(parsed);
        return {};
    });
}

cResult ReadModel(const std::filesystem::path& path, sModelData& model, const sReadOptions& options) {
    return CatchOutOfMemory([&]() -> cResult {
        eModelFormat format{};
        DIHEDRAL_TRY(ChooseFormat(path, options, format));
        sModelData read;
        if (format == eModelFormat::Obj) {
            DIHEDRAL_TRY(ReadObjModel(path, options, read));
        } else {
            DIHEDRAL_TRY(
                ParseWholeFile(path, format, [&](auto bytes) { return ParseModel(bytes, path, read, options); }));
            for (sMaterialData& material : read.materials)
                FindTextures(path, material);
        }
        model = std::move(read);
        return {};
    });
}

cResult ReadPolyhedron(const std::filesystem::path& path, cPolyhedron& polyhedron, const sReadOptions& options) {
    return CatchOutOfMemory([&]() -> cResult {
        eModelFormat format{};
        DIHEDRAL_TRY(ChooseFormat(path, options, format));
        if (format == eModelFormat::Obj) {
            sObjContents contents;
            DIHEDRAL_TRY(ReadObjFile(path, options, contents));
            return MakeObjPolyhedron(contents, polyhedron);
        }
        return ParseWholeFile(path, format, [&](std::string_view bytes) -> cResult {
            if (format == eModelFormat::ThreeVn)
                return ParseThreeVn(bytes, path, polyhedron);
            sModelData model;
            DIHEDRAL_TRY(ParseMeshFile(bytes, path, model));
            return polyhedron.InitializeFromMesh(model.mesh);
        });
    });
}

cResult WriteModel(const std::filesystem::path& path, const sModelData& model) {
    return CatchOutOfMemory([&]() -> cResult {
        eModelFormat format{};
        DIHEDRAL_TRY(FindModelFormat(path, format));
        DIHEDRAL_TRY(CheckModelData(model).Within(path));
        if (format == eModelFormat::Obj)
            return WriteObjAndMtl(path, model);
        if (format == eModelFormat::Mesh)
            return WriteWholeFile(path, FormatMeshFile(model, path));
        cPolyhedron polyhedron;
        DIHEDRAL_TRY(polyhedron.InitializeFromMesh(model.mesh));
        return WriteWholeFile(path, FormatThreeVn(polyhedron));
    });
}

cResult WritePolyhedron(const std::filesystem::path& path, const cPolyhedron& polyhedron) {
    return CatchOutOfMemory([&]() -> cResult {
        eModelFormat format{};
        DIHEDRAL_TRY(FindModelFormat(path, format));
        if (polyhedron.FaceCount() == 0)
            return cResult::Failure(eResult::InvalidArgument, path, ": the polyhedron has no faces");
        if (format != eModelFormat::Mesh)
            return WriteWholeFile(path,
                                  format == eModelFormat::Obj ? FormatObj(polyhedron) : FormatThreeVn(polyhedron));
        sModelData model;
        DIHEDRAL_TRY(polyhedron.ToMesh(model.mesh));
        return WriteModel(path, model);
    });
}

} // namespace dihedral
