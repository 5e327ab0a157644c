#include "TinyGltf.h"

#ifdef DIHEDRAL_TINYGLTF
#include <tiny_gltf.h>

#include <cstring>
#endif

namespace dihedral::Benchmark {

#ifdef DIHEDRAL_TINYGLTF

namespace {

std::size_t ValueSize(const tinygltf::Accessor& accessor) {
    return tinygltf::GetComponentSizeInBytes(accessor.componentType) * tinygltf::GetNumComponentsInType(accessor.type);
}

// ReadScene has accepted the file, so its accessors are in range.
std::vector<unsigned char> Interleave(const tinygltf::Model& model, const std::map<std::string, int>& attributes) {
    std::size_t stride = 0, count = 0, offset = 0;
    for (const auto& [name, index] : attributes) {
        stride += ValueSize(model.accessors[index]);
        count = std::max(count, model.accessors[index].count);
    }
    std::vector<unsigned char> vertices(count * stride);
    for (const auto& [name, index] : attributes) {
        const tinygltf::Accessor& accessor = model.accessors[index];
        if (accessor.bufferView < 0)
            continue;
        const tinygltf::BufferView& view = model.bufferViews[accessor.bufferView];
        const unsigned char* first = model.buffers[view.buffer].data.data() + view.byteOffset + accessor.byteOffset;
        const std::size_t size = ValueSize(accessor), step = accessor.ByteStride(view);
        for (std::size_t i = 0; i < accessor.count; ++i)
            std::memcpy(&vertices[i * stride + offset], first + i * step, size);
        offset += size;
    }
    return vertices;
}

} // namespace

cResult LoadWithTinyGltf(const std::filesystem::path& path, std::optional<sSceneSummary>& summary) {
    tinygltf::TinyGLTF reader;
    tinygltf::Model model;
    std::string error, warning;
    if (!(path.extension() == ".gltf" ? reader.LoadASCIIFromFile(&model, &error, &warning, ToUtf8(path))
                                      : reader.LoadBinaryFromFile(&model, &error, &warning, ToUtf8(path))))
        return cResult::Failure(eResult::InvalidFile, path, ": tinygltf cannot read it: ", error);
    std::vector<std::vector<unsigned char>> primitives;
    for (const tinygltf::Mesh& mesh : model.meshes)
        for (const tinygltf::Primitive& primitive : mesh.primitives)
            primitives.push_back(Interleave(model, primitive.attributes));
    summary = {primitives.size(), model.animations.size()};
    return {};
}

#else

cResult LoadWithTinyGltf(const std::filesystem::path&, std::optional<sSceneSummary>& summary) {
    summary.reset();
    return {};
}

#endif

} // namespace dihedral::Benchmark
