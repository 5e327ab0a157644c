#include "Compression.h"

#include <meshoptimizer.h>

namespace dihedral::Gltf {
namespace {

// meshoptimizer only asserts these.
bool IsLawful(const cgltf_meshopt_compression& compression) {
    const std::size_t stride = compression.stride;
    const cgltf_meshopt_compression_filter filter = compression.filter;
    if (compression.mode == cgltf_meshopt_compression_mode_attributes)
        return stride != 0 && stride % 4 == 0 && stride <= 256 &&
               (filter != cgltf_meshopt_compression_filter_octahedral || stride <= 8) &&
               (filter != cgltf_meshopt_compression_filter_quaternion || stride == 8);
    return (stride == 2 || stride == 4) && filter == cgltf_meshopt_compression_filter_none &&
           (compression.mode == cgltf_meshopt_compression_mode_indices ||
            (compression.mode == cgltf_meshopt_compression_mode_triangles && compression.count % 3 == 0));
}

} // namespace

cResult DecodeMeshopt(const cgltf_meshopt_compression& compression, std::span<const std::byte> packed,
                      std::vector<std::byte>& bytes) {
    const std::size_t count = compression.count, stride = compression.stride;
    if (!IsLawful(compression))
        return Invalid("its meshopt mode, filter, count of ", count, " and stride of ", stride, " do not go together");
    bytes.resize(count * stride);
    const auto* const first = reinterpret_cast<const unsigned char*>(packed.data());
    const int error = compression.mode == cgltf_meshopt_compression_mode_attributes
                          ? meshopt_decodeVertexBuffer(bytes.data(), count, stride, first, packed.size())
                      : compression.mode == cgltf_meshopt_compression_mode_indices
                          ? meshopt_decodeIndexSequence(bytes.data(), count, stride, first, packed.size())
                          : meshopt_decodeIndexBuffer(bytes.data(), count, stride, first, packed.size());
    if (error != 0)
        return Invalid("its meshopt data is damaged, or of a newer version");
    if (compression.filter == cgltf_meshopt_compression_filter_octahedral)
        meshopt_decodeFilterOct(bytes.data(), count, stride);
    else if (compression.filter == cgltf_meshopt_compression_filter_quaternion)
        meshopt_decodeFilterQuat(bytes.data(), count, stride);
    else if (compression.filter == cgltf_meshopt_compression_filter_exponential)
        meshopt_decodeFilterExp(bytes.data(), count, stride);
    return {};
}

} // namespace dihedral::Gltf
