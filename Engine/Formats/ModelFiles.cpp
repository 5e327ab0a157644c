#include "Codecs.h"
#include "Materials.h"

#include "../FileContents.h"
#include "../Geometry/Directions.h"

#include <Dihedral/Engine/Geometry/MeshOperations.h>
#include <Dihedral/Engine/Scenes/SceneFiles.h>

namespace dihedral {
namespace {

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
        using enum eModelFormat;
        constexpr std::pair<std::string_view, eModelFormat> formats[] = {
            {".obj", Obj}, {".3vn", ThreeVn}, {".mesh", Mesh}, {".gltf", Gltf}, {".glb", Gltf}};
        for (const auto& [known, itsFormat] : formats) {
            if (extension == known) {
                format = itsFormat;
                return {};
            }
        }
        return cResult::Failure(eResult::Unsupported, path,
                                extension == ".fbx" ? ": FBX is not read; export the model as glTF 2.0 (.glb) instead"
                                                    : ": the extension must be .obj, .3vn, .mesh, .gltf or .glb");
    });
}

std::uint64_t ModelFileLimit(eModelFormat format) {
    return format == eModelFormat::Obj       ? ModelLimits::objBytes
           : format == eModelFormat::Gltf    ? SceneLimits::fileBytes
           : format == eModelFormat::ThreeVn ? ModelLimits::threeVnBytes
                                             : ModelLimits::meshBytes;
}

} // namespace dihedral
