#include "Codecs.h"
#include "Materials.h"
#include "MeshFileHeader.h"
#include "NamedFiles.h"
#include "ObjReading.h"

#include "../FileContents.h"
#include "../cInputFile.h"

#include <Dihedral/Engine/Geometry/MeshOperations.h>

#include <algorithm>

namespace dihedral {
namespace {

cResult ChooseFormat(const std::filesystem::path& path, const sReadOptions& options, eModelFormat& format) {
    format = options.format.value_or(eModelFormat::Obj);
    return options.format ? cResult{} : FindModelFormat(path, format);
}

cResult ReadObjFile(const std::filesystem::path& path, const sReadOptions& options, sObjContents& contents) {
    if (options.archive != nullptr) {
        std::vector<std::byte> bytes;
        DIHEDRAL_TRY(ReadNamedFile(options.archive, path, ModelFileLimit(eModelFormat::Obj), bytes));
        return ReadObjContents(SourceInMemory(AsText(bytes), path), options, contents);
    }
    cInputFile file;
    DIHEDRAL_TRY(file.Open(path, ModelFileLimit(eModelFormat::Obj)));
    const auto readNext = [&](std::span<char> bytes) { return file.Read(std::as_writable_bytes(bytes)); };
    return ReadObjContents({path, file.Size(), readNext}, options, contents);
}

template <typename Parse>
cResult ParseWholeFile(const iArchive* archive, const std::filesystem::path& path, eModelFormat format,
                       const Parse& parse) {
    std::vector<std::byte> bytes;
    if (archive != nullptr || format == eModelFormat::Gltf) {
        DIHEDRAL_TRY(ReadNamedFile(archive, path, ModelFileLimit(format), bytes));
        return parse(AsText(bytes));
    }
    const auto checkStart = format == eModelFormat::Mesh ? CheckMeshFileStart : CheckThreeVnStart;
    cInputFile file;
    DIHEDRAL_TRY(file.Open(path, ModelFileLimit(format)));
    DIHEDRAL_TRY(file.ReadStart(bytes));
    DIHEDRAL_TRY(checkStart(AsText(bytes), file.Size(), path));
    DIHEDRAL_TRY(file.ReadRest(bytes));
    return parse(AsText(bytes));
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
    std::vector<std::filesystem::path> libraries;
    {
        sObjContents contents;
        DIHEDRAL_TRY(ReadObjFile(path, options, contents));
        DIHEDRAL_TRY(MakeObjModel(contents, options, model));
        DIHEDRAL_TRY(ReadObjMaterials(options.archive, path, contents, model.materials, libraries));
    }
    const bool needsTangents = std::any_of(model.materials.begin(), model.materials.end(), [](const auto& material) {
        return !material.normalMap.name.empty() || !material.bumpMap.name.empty();
    });
    if (needsTangents)
        DIHEDRAL_TRY(GenerateTangents(model.mesh));
    if (options.materialLibraries != nullptr)
        *options.materialLibraries = std::move(libraries);
    return {};
}

} // namespace

cResult ParseModel(std::string_view bytes, const std::filesystem::path& name, sModelData& model,
                   const sReadOptions& options) {
    return CatchOutOfMemoryFor(name, [&]() -> cResult {
        eModelFormat format{};
        DIHEDRAL_TRY(ChooseFormat(name, options, format));
        sModelData parsed;
        if (format == eModelFormat::Obj) {
            sObjContents contents;
            DIHEDRAL_TRY(ReadObjContents(SourceInMemory(bytes, name), options, contents));
            DIHEDRAL_TRY(MakeObjModel(contents, options, parsed));
        } else if (HoldsScene(format, bytes)) {
            DIHEDRAL_TRY(ParseSceneAsModel(format, bytes, name, false, options, parsed));
        } else {
            DIHEDRAL_TRY((format == eModelFormat::Mesh ? ParseMeshFile : ParseThreeVnModel)(bytes, name, parsed));
        }
        model = std::move(parsed);
        return {};
    });
}

cResult ReadModel(const std::filesystem::path& path, sModelData& model, const sReadOptions& options) {
    return CatchOutOfMemoryFor(path, [&]() -> cResult {
        eModelFormat format{};
        DIHEDRAL_TRY(ChooseFormat(path, options, format));
        sModelData read;
        if (format == eModelFormat::Obj) {
            DIHEDRAL_TRY(ReadObjModel(path, options, read));
        } else {
            const auto parse = [&](std::string_view bytes) -> cResult {
                if (HoldsScene(format, bytes))
                    return ParseSceneAsModel(format, bytes, path, true, options, read);
                DIHEDRAL_TRY(ParseModel(bytes, path, read, options));
                for (sMaterialData& material : read.materials)
                    FindTextures(options.archive, path, material);
                return {};
            };
            DIHEDRAL_TRY(ParseWholeFile(options.archive, path, format, parse));
        }
        model = std::move(read);
        return {};
    });
}

cResult ReadPolyhedron(const std::filesystem::path& path, cPolyhedron& polyhedron, const sReadOptions& options) {
    return CatchOutOfMemoryFor(path, [&]() -> cResult {
        eModelFormat format{};
        DIHEDRAL_TRY(ChooseFormat(path, options, format));
        if (format == eModelFormat::Obj) {
            sObjContents contents;
            DIHEDRAL_TRY(ReadObjFile(path, options, contents));
            return MakeObjPolyhedron(contents, polyhedron);
        }
        return ParseWholeFile(options.archive, path, format, [&](std::string_view bytes) -> cResult {
            if (format == eModelFormat::ThreeVn)
                return ParseThreeVn(bytes, path, polyhedron);
            sModelData model;
            DIHEDRAL_TRY(HoldsScene(format, bytes) ? ParseSceneAsModel(format, bytes, path, true, options, model)
                                                   : ParseMeshFile(bytes, path, model));
            return polyhedron.InitializeFromMesh(model.mesh);
        });
    });
}

} // namespace dihedral
