#include "SceneMeshFile.h"

#include "../BinaryStreams.h"
#include "../FileContents.h"
#include "../Formats/MeshFileHeader.h"
#include "../cRunningHash.h"
#include "SceneChecks.h"

#include <Dihedral/Engine/Scenes/SceneOperations.h>

#include <algorithm>

// docs/gltf.md gives the layout.
namespace dihedral {
namespace {

// These are stored as they lie in memory, which has no padding.
static_assert(sizeof(sSceneVertex) == 52 && sizeof(sVertexMotion) == 24 && sizeof(sTrack) == 20 &&
              sizeof(sAffine) == 48 && sizeof(sSceneCamera) == 20 && sizeof(sSceneLight) == 32);

template <typename Stream, typename Rig>
void TransferRig(Stream& stream, Rig& rig) {
    stream.List(rig.nodes, [&](auto& node) {
        auto& [translation, rotation, scale] = node.rest;
        stream(node.name, node.parent, translation, rotation.x, rotation.y, rotation.z, rotation.w, scale);
        stream(node.primitives, node.weights, node.skin, node.instances);
    });
    stream.List(rig.skins, [&](auto& skin) { stream(skin.joints, skin.inverseBinds); });
    stream.List(rig.clips, [&](auto& clip) { stream(clip.name, clip.duration, clip.tracks, clip.times, clip.values); });
    stream.List(rig.scenes, [&](auto& scene) { stream(scene.name, scene.roots); });
    stream(rig.defaultScene, rig.weights, rig.cameras, rig.lights);
}

template <typename Stream, typename Material>
void TransferPbrMaterial(Stream& stream, Material& material) {
    stream(material.name, material.baseColor, material.metallic, material.roughness, material.emissive,
           material.normalScale, material.occlusionStrength, material.transmission, material.alphaMode,
           material.alphaCutoff, material.isDoubleSided, material.isUnlit, material.isSpecularGlossiness,
           material.specular);
    for (const auto member : pbrMaps) {
        auto& map = material.*member;
        stream(map.image, map.uvSet, map.transform, map.wrapU, map.wrapV, map.isNearest, map.isMipNearest);
    }
}

template <typename Stream, typename Scene>
void TransferScene(Stream& stream, Scene& scene) {
    TransferRig(stream, scene.rig);
    stream.List(scene.materials, [&](auto& material) { TransferPbrMaterial(stream, material); });
    stream.List(scene.primitives, [&](auto& primitive) {
        stream(primitive.topology, primitive.material, primitive.jointCount, primitive.targetCount, primitive.vertices,
               primitive.indices, primitive.motions, primitive.deformations);
    });
    stream.List(scene.images, [&](auto& image) {
        auto& shape = image.pixels.shape;
        stream(image.name, image.key, image.content, image.alpha, image.wantsMips, shape.width, shape.height,
               shape.format, shape.mips, image.pixels.bytes);
    });
}

// Large arrays go from the file straight to their place, and each piece is hashed while it is in the cache.
class cHashedSource final : public cBinaryReader::iSource {
public:
    cHashedSource(std::string_view start, cInputFile* file, std::uint64_t unread)
        : m_ready(AsBytes(start)), m_file(file), m_unread(unread) {
        hash.Add(m_ready);
    }

    bool Read(std::span<std::byte> bytes) override {
        while (!bytes.empty() && result) {
            std::size_t count = std::min(bytes.size(), m_ready.size());
            if (count != 0) {
                std::memcpy(bytes.data(), m_ready.data(), count);
                m_ready = m_ready.subspan(count);
            } else if (bytes.size() >= m_buffer.size()) {
                count = Fetch(bytes.first(std::min<std::size_t>(bytes.size(), 256 << 10))).size();
            } else {
                m_ready = Fetch(m_buffer);
            }
            bytes = bytes.subspan(count);
        }
        return static_cast<bool>(result);
    }

    cRunningHash hash;
    cResult result;

private:
    std::span<const std::byte> Fetch(std::span<std::byte> room) {
        room = room.first(static_cast<std::size_t>(std::min<std::uint64_t>(room.size(), m_unread)));
        m_unread -= room.size();
        result = m_file->Read(room);
        hash.Add(room);
        return room;
    }

    std::span<const std::byte> m_ready;
    cInputFile* m_file;
    std::uint64_t m_unread;
    std::array<std::byte, 8192> m_buffer{};
};

} // namespace

cResult ParseSceneMeshFile(std::string_view start, cInputFile* rest, std::uint64_t fileSize,
                           const std::filesystem::path& name, sSceneData& scene) {
    sMeshFileHeader header;
    DIHEDRAL_TRY(ReadMeshFileHeader(start, fileSize, name, header));
    if (header.version != sceneMeshVersion)
        return cResult::Failure(eResult::Unsupported, name, ": holds one mesh and no scene, so it is for ReadModel");
    cHashedSource source(start.substr(sizeof header), rest, fileSize - start.size());
    cBinaryReader reader(source, header.bodySize);
    TransferScene(reader, scene);
    DIHEDRAL_TRY(source.result);
    if (!reader.EndedExactly())
        return cResult::Failure(eResult::InvalidFile, name, ": is damaged: its counts do not add up to its size");
    if (header.checksum != source.hash.Value())
        return cResult::Failure(eResult::InvalidFile, name, ": is damaged: its checksum is wrong");
    return BlameFile(CheckScene(scene)).Within(name);
}

std::string FormatSceneMeshFile(const sSceneData& scene) {
    cBinaryWriter writer;
    writer(sMeshFileHeader{});
    TransferScene(writer, scene);
    SealMeshFile(sceneMeshVersion, writer.Bytes());
    return std::move(writer.Bytes());
}

} // namespace dihedral
