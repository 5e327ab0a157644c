#include "../FileContents.h"
#include "../Formats/Codecs.h"
#include "../Formats/MeshFileHeader.h"
#include "../Formats/NamedFiles.h"
#include "../Gltf/Gltf.h"
#include "SceneChecks.h"
#include "SceneMeshFile.h"

#include <Dihedral/Engine/Scenes/SceneOperations.h>

namespace dihedral {
namespace {

class cEmptyArchive final : public iArchive {
public:
    bool Contains(const std::filesystem::path&) const override { return false; }
    cResult Read(const std::filesystem::path&, std::vector<std::byte>&) const override {
        return cResult::Failure(eResult::FileNotFound, "no such file");
    }
};

cResult FindSceneFormat(const std::filesystem::path& path, eModelFormat& format) {
    DIHEDRAL_TRY(FindModelFormat(path, format));
    if (format != eModelFormat::Gltf && format != eModelFormat::Mesh)
        return cResult::Failure(eResult::Unsupported, path, ": a scene is a .gltf, .glb or .mesh file");
    return {};
}

cResult ParseSceneAs(eModelFormat format, std::string_view bytes, const std::filesystem::path& name, sSceneData& scene,
                     const sSceneReadOptions& options) {
    return format == eModelFormat::Gltf ? ParseGltf(bytes, name, options, scene).Within(name)
                                        : ParseSceneMeshFile(bytes, nullptr, bytes.size(), name, scene);
}

cResult ReadSceneFile(const std::filesystem::path& path, sSceneData& scene, const sSceneReadOptions& options) {
    eModelFormat format{};
    DIHEDRAL_TRY(FindSceneFormat(path, format));
    std::vector<std::byte> bytes;
    if (format == eModelFormat::Gltf || options.archive != nullptr) {
        DIHEDRAL_TRY(ReadNamedFile(options.archive, path, ModelFileLimit(format), bytes));
        return ParseSceneAs(format, AsText(bytes), path, scene, options);
    }
    cInputFile file;
    DIHEDRAL_TRY(file.Open(path, ModelFileLimit(format)));
    DIHEDRAL_TRY(file.ReadStart(bytes));
    return ParseSceneMeshFile(AsText(bytes), &file, file.Size(), path, scene);
}

} // namespace

cResult IsSceneFile(const std::filesystem::path& path, bool& isScene, const iArchive* archive) {
    return CatchOutOfMemoryFor(path, [&]() -> cResult {
        eModelFormat format{};
        DIHEDRAL_TRY(FindModelFormat(path, format));
        std::vector<std::byte> start;
        if (format == eModelFormat::Mesh && archive != nullptr) {
            DIHEDRAL_TRY(ReadNamedFile(archive, path, ModelFileLimit(format), start));
        } else if (cInputFile file; format == eModelFormat::Mesh) {
            DIHEDRAL_TRY(file.Open(path, ModelFileLimit(format)));
            DIHEDRAL_TRY(file.ReadStart(start));
        }
        isScene = HoldsScene(format, AsText(start));
        return {};
    });
}

cResult ReadScene(const std::filesystem::path& path, sSceneData& scene, const sSceneReadOptions& options) {
    return CatchOutOfMemoryFor(path, [&]() -> cResult {
        sSceneData read;
        DIHEDRAL_TRY(ReadSceneFile(path, read, options));
        scene = std::move(read);
        return {};
    });
}

cResult ParseScene(std::string_view bytes, const std::filesystem::path& name, sSceneData& scene,
                   const sSceneReadOptions& options) {
    return CatchOutOfMemoryFor(name, [&]() -> cResult {
        eModelFormat format{};
        DIHEDRAL_TRY(FindSceneFormat(name, format));
        const cEmptyArchive nothing;
        sSceneReadOptions confined = options;
        confined.archive = options.archive != nullptr ? options.archive : &nothing;
        sSceneData parsed;
        DIHEDRAL_TRY(ParseSceneAs(format, bytes, name, parsed, confined));
        scene = std::move(parsed);
        return {};
    });
}

cResult WriteScene(const std::filesystem::path& path, const sSceneData& scene) {
    return CatchOutOfMemoryFor(path, [&]() -> cResult {
        if (eModelFormat format{}; !FindModelFormat(path, format) || format != eModelFormat::Mesh)
            return cResult::Failure(eResult::Unsupported, path, ": a scene is saved as a .mesh file");
        DIHEDRAL_TRY(CheckScene(scene).Within(path));
        return SaveModelFile(path, eModelFormat::Mesh, FormatSceneMeshFile(scene));
    });
}

cResult ParseSceneAsModel(eModelFormat format, std::string_view bytes, const std::filesystem::path& name,
                          bool opensFiles, const sReadOptions& options, sModelData& model) {
    const cEmptyArchive nothing;
    sSceneData scene;
    std::vector<std::filesystem::path> named;
    DIHEDRAL_TRY(ParseSceneAs(format, bytes, name, scene,
                              {.archive = opensFiles ? options.archive : &nothing,
                               .threads = options.threads,
                               .skipsImage = [](std::uint64_t) { return true; },
                               .namedFiles = &named}));
    cRig rig;
    cPose pose;
    scene.rig.clips.clear();
    DIHEDRAL_TRY(rig.Initialize(scene.rig));
    DIHEDRAL_TRY(pose.Initialize(rig));
    DIHEDRAL_TRY(BlameFile(FlattenScene(scene, pose, model)).Within(name));
    if (model.mesh.indices.empty())
        return cResult::Failure(eResult::InvalidFile, name, ": its scene has no triangles");
    if (options.materialLibraries != nullptr)
        *options.materialLibraries = std::move(named);
    return {};
}

} // namespace dihedral
