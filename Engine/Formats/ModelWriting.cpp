#include "Codecs.h"

#include "../FileContents.h"
#include "../cStagedFile.h"

#include <Dihedral/Engine/Files.h>

namespace dihedral {
namespace {

// A file that could not be opened again is not saved.
cResult CheckSavedSize(const std::filesystem::path& path, std::string_view contents, std::uint64_t limit) {
    if (contents.size() <= limit)
        return {};
    return cResult::Failure(eResult::LimitExceeded, path, ": would have ", contents.size(), " bytes, and the limit is ",
                            limit);
}

cResult FindWritableFormat(const std::filesystem::path& path, eModelFormat& format) {
    if (FindModelFormat(path, format) && format != eModelFormat::Gltf)
        return {};
    return cResult::Failure(eResult::Unsupported, path, ": the extension must be .obj, .3vn or .mesh");
}

// Two files cannot be replaced at once. Both wait on the disk first, and so does a copy of the old library, which
// goes back if the OBJ cannot follow.
cResult SaveObjAndMtl(const std::filesystem::path& path, const sObjAndMtl& files) {
    DIHEDRAL_TRY(CheckSavedSize(path, files.obj, ModelLimits::objBytes));
    DIHEDRAL_TRY(CheckSavedSize(files.mtlPath, files.mtl, ModelLimits::mtlBytes));
    std::vector<std::byte> oldBytes;
    const cResult hadLibrary = ReadWholeFile(files.mtlPath, ModelLimits::mtlBytes, oldBytes);
    if (!hadLibrary && hadLibrary.Code() != eResult::FileNotFound)
        return hadLibrary.Within(path);
    cStagedFile obj;
    cStagedFile library;
    cStagedFile oldLibrary;
    DIHEDRAL_TRY(obj.Write(path, AsBytes(files.obj)));
    DIHEDRAL_TRY(library.Write(files.mtlPath, AsBytes(files.mtl)));
    if (hadLibrary)
        DIHEDRAL_TRY(oldLibrary.Write(files.mtlPath, oldBytes));

    if (const std::error_code error = library.Commit())
        return CannotWrite(files.mtlPath, error);
    const std::error_code error = obj.Commit();
    if (!error)
        return {};
    std::error_code undoError;
    if (hadLibrary)
        undoError = oldLibrary.Commit();
    else
        std::filesystem::remove(files.mtlPath, undoError);
    const cResult failure = CannotWrite(path, error);
    return undoError ? CannotWrite(files.mtlPath, undoError).Within(failure.Message(), "; and in undoing") : failure;
}

} // namespace

cResult SaveModelFile(const std::filesystem::path& path, eModelFormat format, std::string_view contents) {
    DIHEDRAL_TRY(CheckSavedSize(path, contents, ModelFileLimit(format)));
    return WriteWholeFile(path, contents);
}

cResult WriteModel(const std::filesystem::path& path, const sModelData& model) {
    return CatchOutOfMemoryFor(path, [&]() -> cResult {
        eModelFormat format{};
        DIHEDRAL_TRY(FindWritableFormat(path, format));
        DIHEDRAL_TRY(CheckModelData(model).Within(path));
        if (format == eModelFormat::Mesh)
            return SaveModelFile(path, format, FormatMeshFile(model, path));
        if (format == eModelFormat::Obj) {
            sObjAndMtl files;
            DIHEDRAL_TRY(FormatObjAndMtl(model, path, files));
            return files.mtl.empty() ? SaveModelFile(path, format, files.obj) : SaveObjAndMtl(path, files);
        }
        cPolyhedron polyhedron;
        DIHEDRAL_TRY(polyhedron.InitializeFromMesh(model.mesh));
        return WritePolyhedron(path, polyhedron);
    });
}

cResult WritePolyhedron(const std::filesystem::path& path, const cPolyhedron& polyhedron) {
    return CatchOutOfMemoryFor(path, [&]() -> cResult {
        eModelFormat format{};
        DIHEDRAL_TRY(FindWritableFormat(path, format));
        if (polyhedron.FaceCount() == 0)
            return cResult::Failure(eResult::InvalidArgument, path, ": the polyhedron has no faces");
        if (format != eModelFormat::Mesh)
            return SaveModelFile(path, format,
                                 format == eModelFormat::Obj ? FormatObj(polyhedron) : FormatThreeVn(polyhedron));
        sModelData model;
        DIHEDRAL_TRY(polyhedron.ToMesh(model.mesh));
        return WriteModel(path, model);
    });
}

} // namespace dihedral
