#include "Codecs.h"
#include "Materials.h"
#include "MeshFileHeader.h"

#include "../BinaryStreams.h"
#include "../FileContents.h"
#include "../Geometry/VertexCache.h"

#include <Dihedral/Engine/Hash.h>

#include <meshoptimizer.h>

#include <cstring>

// docs/formats.md gives the layout.
namespace dihedral {
namespace {

static_assert(sizeof(sMeshFileHeader) == 24 && sizeof(sVertex) == 64);

template <typename Stream>
void TransferMeshBody(Stream& stream, sModelData& model) {
    stream(model.mesh.vertices, model.mesh.indices, model.mesh.submeshes);
    stream.List(model.materials, [&](sMaterialData& material) {
        stream(material.name);
        for (const auto& field : materialColors)
            stream(material.*field.member);
        stream(material.shininess, material.opacity);
        for (const auto& field : materialMaps) {
            sTextureMap& map = material.*field.member;
            std::uint32_t clamp = map.clamp;
            stream(map.name, map.scale, map.offset, map.strength, clamp);
            map.clamp = clamp != 0;
        }
    });
    stream.List(model.groups, [&](sGroupData& group) { stream(group.name, group.range); });
}

template <typename... Parts>
cResult InvalidMeshFile(const std::filesystem::path& name, const Parts&... parts) {
    return cResult::Failure(eResult::InvalidFile, name, ": ", parts...);
}

// Triangles stay within their submesh and group.
void OrderTriangles(sModelData& model) {
    std::vector<std::size_t> cuts{0, model.mesh.indices.size()};
    for (const sSubmesh& range : model.mesh.submeshes)
        cuts.insert(cuts.end(), {range.firstIndex, range.firstIndex + range.indexCount});
    for (const sGroupData& group : model.groups)
        cuts.insert(cuts.end(), {group.range.firstIndex, group.range.firstIndex + group.range.indexCount});
    OrderForVertexCache(model.mesh.indices, model.mesh.vertices.size(), std::move(cuts));
}

} // namespace

std::string FormatMeshFile(const sModelData& model, const std::filesystem::path& path) {
    sModelData stored = model;
    auto& [vertices, indices, submeshes] = stored.mesh;
    if (submeshes.empty())
        submeshes.push_back({0, static_cast<std::uint32_t>(indices.size())});
    stored.materials.resize(submeshes.size());
    for (sMaterialData& material : stored.materials)
        for (const auto& field : materialMaps)
            (material.*field.member).name = NameTextureFrom(path, material.*field.member);
    OrderTriangles(stored);
    vertices.resize(meshopt_optimizeVertexFetch(vertices.data(), indices.data(), indices.size(),
                                                model.mesh.vertices.data(), vertices.size(), sizeof(sVertex)));

    cBinaryWriter writer;
    writer(sMeshFileHeader{});
    TransferMeshBody(writer, stored);
    SealMeshFile(modelMeshVersion, writer.Bytes());
    return std::move(writer.Bytes());
}

void SealMeshFile(std::uint32_t version, std::string& file) {
    const std::string_view body = std::string_view(file).substr(sizeof(sMeshFileHeader));
    const sMeshFileHeader header{.version = version, .bodySize = body.size(), .checksum = Hash(body)};
    std::memcpy(file.data(), &header, sizeof(header));
}

bool HoldsScene(eModelFormat format, std::string_view start) {
    sMeshFileHeader header;
    cBinaryReader{start}(header);
    return format == eModelFormat::Gltf || (format == eModelFormat::Mesh && header.version == sceneMeshVersion);
}

cResult ReadMeshFileHeader(std::string_view start, std::uint64_t fileSize, const std::filesystem::path& name,
                           sMeshFileHeader& header) {
    if (start.size() < sizeof(header) || !start.starts_with({header.magic, sizeof(header.magic)}))
        return InvalidMeshFile(name, "is not a Dihedral .mesh file");
    std::memcpy(&header, start.data(), sizeof(header));
    if (header.version != modelMeshVersion && header.version != sceneMeshVersion)
        return cResult::Failure(eResult::Unsupported, name, ": has version ", header.version,
                                ", and this release reads versions up to ", sceneMeshVersion);
    if (const std::uint64_t rest = fileSize - sizeof(header); header.bodySize != rest)
        return InvalidMeshFile(name, "is damaged: its header gives ", header.bodySize, " bytes, and ", rest, " follow");
    return {};
}

cResult CheckMeshFileStart(std::string_view start, std::uint64_t fileSize, const std::filesystem::path& name) {
    sMeshFileHeader header;
    return ReadMeshFileHeader(start, fileSize, name, header);
}

cResult ParseMeshFile(std::string_view bytes, const std::filesystem::path& name, sModelData& model) {
    DIHEDRAL_TRY(CheckMeshFileStart(bytes, bytes.size(), name));
    cBinaryReader reader(bytes);
    sMeshFileHeader header;
    reader(header);
    if (header.checksum != Hash(bytes.substr(sizeof(header))))
        return InvalidMeshFile(name, "is damaged: its checksum is wrong");
    TransferMeshBody(reader, model);
    if (!reader.EndedExactly())
        return InvalidMeshFile(name, "its counts do not add up to its size");
    if (model.materials.empty())
        return InvalidMeshFile(name, "has no materials");
    return BlameFile(CheckModelData(model)).Within(name);
}

} // namespace dihedral
