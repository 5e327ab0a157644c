#include "Compression.h"

#ifdef DIHEDRAL_DRACO
#include <draco/compression/decode.h>
#endif

namespace dihedral::Gltf {

#ifdef DIHEDRAL_DRACO

namespace {

cgltf_component_type ComponentTypeOf(draco::DataType type) {
    switch (type) {
    case draco::DT_INT8: return cgltf_component_type_r_8;
    case draco::DT_UINT8: return cgltf_component_type_r_8u;
    case draco::DT_INT16: return cgltf_component_type_r_16;
    case draco::DT_UINT16: return cgltf_component_type_r_16u;
    case draco::DT_UINT32: return cgltf_component_type_r_32u;
    case draco::DT_FLOAT32: return cgltf_component_type_r_32f;
    default: return cgltf_component_type_invalid;
    }
}

cResult CopyAttribute(const draco::Mesh& mesh, std::uint32_t id, sDracoAttribute& copy) {
    const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(id);
    if (attribute == nullptr || ComponentTypeOf(attribute->data_type()) == cgltf_component_type_invalid)
        return Invalid("its Draco data has no attribute ", id, " of a type that glTF allows");
    copy = {ComponentTypeOf(attribute->data_type()), attribute->num_components()};
    const std::size_t size = copy.components * cgltf_component_size(copy.type);
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
        if (attribute->mapped_index(point).value() >= attribute->size())
            return Invalid("its Draco data lacks values of attribute ", id);
        const auto* value = reinterpret_cast<const std::byte*>(attribute->GetAddressOfMappedIndex(point));
        copy.bytes.insert(copy.bytes.end(), value, value + size);
    }
    return {};
}

} // namespace

bool HasDraco() {
    return true;
}

cResult DecodeDraco(std::span<const std::byte> packed, std::span<const std::uint32_t> ids, sDracoMesh& mesh) {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char*>(packed.data()), packed.size());
    draco::Mesh decoded;
    if (const draco::Status status = draco::Decoder().DecodeBufferToGeometry(&buffer, &decoded); !status.ok())
        return Invalid("its Draco data is damaged: ", status.error_msg_string());
    mesh.vertexCount = decoded.num_points();
    for (draco::FaceIndex face(0); face < decoded.num_faces(); ++face)
        for (const draco::PointIndex& corner : decoded.face(face))
            mesh.indices.push_back(corner.value());
    for (const std::uint32_t id : ids)
        DIHEDRAL_TRY(CopyAttribute(decoded, id, mesh.attributes.emplace_back()));
    return {};
}

#else

bool HasDraco() {
    return false;
}

cResult DecodeDraco(std::span<const std::byte>, std::span<const std::uint32_t>, sDracoMesh&) {
    return cResult::Failure(eResult::Unsupported, "this build was made without DIHEDRAL_DRACO");
}

#endif

} // namespace dihedral::Gltf
