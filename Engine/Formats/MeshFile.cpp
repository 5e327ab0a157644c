#include "Codecs.h"
#include "Materials.h"

#include <Dihedral/Engine/Hash.h>

#include <meshoptimizer.h>

#include <algorithm>
#include <bit>
#include <cstring>

// docs/formats.md gives the layout.
namespace dihedral {
namespace {

constexpr std::uint32_t meshFileVersion = 1;

struct sMeshFileHeader {
    char magic[4] = {'D', 'M', 'S', 'H'};
    std::uint32_t version = meshFileVersion;
    std::uint64_t bodySize = 0;
    std::uint64_t checksum = 0;
};
static_assert(std::endian::native == std::endian::little && sizeof(sMeshFileHeader) == 24 && sizeof(sVertex) == 64);

class cMeshFileWriter {
public:
    std::string bytes = std::string(sizeof(sMeshFileHeader), '\0');

    template <typename T>
    void Value(const T& value) {
        bytes.append(reinterpret_cast<const char*>(&value), sizeof(value));
    }
    template <typename List>
    void Count(const List& list, std::size_t) {
        Value(static_cast<std::uint32_t>(list.size()));
    }
    template <typename List>
    void Array(const List& list) {
        Count(list, 0);
        bytes.append(reinterpret_cast<const char*>(list.data()), list.size() * sizeof(list[0]));
    }
};

/// After it has run out of bytes, everything reads as empty.
class cMeshFileReader {
public:
    explicit cMeshFileReader(std::string_view bytes) : m_rest(bytes) {}

    bool EndedExactly() const { return !m_ranOut && m_rest.empty(); }

    template <typename T>
    void Value(T& value) {
        Take(&value, sizeof(value));
    }
    template <typename List>
    void Count(List& list, std::size_t leastBytesEach) {
        std::uint32_t count = 0;
        Value(count);
        m_ranOut |= count > m_rest.size() / leastBytesEach;
        list.resize(m_ranOut ? 0 : count);
    }
    template <typename List>
    void Array(List& list) {
        Count(list, sizeof(list[0]));
        Take(list.data(), list.size() * sizeof(list[0]));
    }

private:
    void Take(void* destination, std::size_t size) {
        m_ranOut |= size > m_rest.size();
        if (m_ranOut || size == 0)
            return;
        std::memcpy(destination, m_rest.data(), size);
        m_rest.remove_prefix(size);
    }

    std::string_view m_rest;
    bool m_ranOut = false;
};

template <typename Archive>
void TransferMeshBody(Archive& archive, sModelData& model) {
    constexpr std::size_t leastMaterialBytes = 284;
    constexpr std::size_t leastGroupBytes = 12;
    archive.Array(model.mesh.vertices);
    archive.Array(model.mesh.indices);
    archive.Array(model.mesh.submeshes);
    archive.Count(model.materials, leastMaterialBytes);
    for (sMaterialData& material : model.materials) {
        archive.Array(material.name);
        for (const auto& field : materialColors)
            archive.Value(material.*field.member);
        archive.Value(material.shininess);
        archive.Value(material.opacity);
        for (const auto& field : materialMaps) {
            sTextureMap& map = material.*field.member;
            std::uint32_t clamp = map.clamp;
            archive.Array(map.name);
            archive.Value(map.scale);
            archive.Value(map.offset);
            archive.Value(map.strength);
            archive.Value(clamp);
            map.clamp = clamp != 0;
        }
    }
    archive.Count(model.groups, leastGroupBytes);
    for (sGroupData& group : model.groups) {
        archive.Array(group.name);
        archive.Value(group.range);
    }
}

// Triangles stay within their submesh and group. Each stretch is numbered afresh, because the optimiser's time
// grows with the number of vertices it is told of.
void OrderForVertexCache(sModelData& model) {
    std::vector<std::uint32_t>& indices = model.mesh.indices;
    std::vector<std::size_t> cuts{0, indices.size()};
    for (const sSubmesh& range : model.mesh.submeshes)
        cuts.insert(cuts.end(), {range.firstIndex, range.firstIndex + range.indexCount});
    for (const sGroupData& group : model.groups)
        cuts.insert(cuts.end(), {group.range.firstIndex, group.range.firstIndex + group.range.indexCount});
    std::sort(cuts.begin(), cuts.end());

    std::vector<std::uint32_t> localOf(model.mesh.vertices.size(), noIndex);
    std::vector<std::uint32_t> globalOf;
    for (std::size_t i = 1; i < cuts.size(); ++i) {
        const std::span stretch = std::span(indices).subspan(cuts[i - 1], cuts[i] - cuts[i - 1]);
        globalOf.clear();
        for (std::uint32_t& index : stretch) {
            if (localOf[index] == noIndex) {
                localOf[index] = static_cast<std::uint32_t>(globalOf.size());
                globalOf.push_back(index);
            }
            index = localOf[index];
        }
        meshopt_optimizeVertexCache(stretch.data(), stretch.data(), stretch.size(), globalOf.size());
        for (std::uint32_t& index : stretch) {
            index = globalOf[index];
            localOf[index] = noIndex;
        }
    }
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
    OrderForVertexCache(stored);
    vertices.resize(meshopt_optimizeVertexFetch(vertices.data(), indices.data(), indices.size(),
                                                model.mesh.vertices.data(), vertices.size(), sizeof(sVertex)));

    cMeshFileWriter writer;
    TransferMeshBody(writer, stored);
    const std::string_view body = std::string_view(writer.bytes).substr(sizeof(sMeshFileHeader));
    const sMeshFileHeader header{.bodySize = body.size(), .checksum = Hash(body)};
    std::memcpy(writer.bytes.data(), &header, sizeof(header));
    return std::move(writer.bytes);
}

cResult ParseMeshFile(std::string_view bytes, const std::filesystem::path& name, sModelData& model) {
    const auto refuse = [&](const auto&... parts) {
        return cResult::Failure(eResult::InvalidFile, name, ": ", parts...);
    };
    sMeshFileHeader header;
    if (bytes.size() < sizeof(header) || !bytes.starts_with({header.magic, sizeof(header.magic)}))
        return refuse("is not a Dihedral .mesh file");
    std::memcpy(&header, bytes.data(), sizeof(header));
    if (header.version != meshFileVersion)
        return cResult::Failure(eResult::Unsupported, name, ": has version ", header.version,
                                ", and this release reads version ", meshFileVersion);
    const std::string_view body = bytes.substr(sizeof(header));
    if (header.bodySize != body.size())
        return refuse("is damaged: its header gives ", header.bodySize, " bytes, and ", body.size(), " follow");
    if (header.checksum != Hash(body))
        return refuse("is damaged: its checksum is wrong");
    cMeshFileReader reader(body);
    TransferMeshBody(reader, model);
    if (!reader.EndedExactly())
        return refuse("its counts do not add up to its size");
    if (model.materials.empty())
        return refuse("has no materials");
    const cResult checked = CheckModelData(model);
    return checked.Code() == eResult::InvalidArgument ? refuse(checked.Message()) : checked.Within(name);
}

} // namespace dihedral
