#include "cAttributes.h"

#include "../FileContents.h"

#include <algorithm>
#include <numeric>

namespace dihedral::Gltf {
namespace {

// `owner` is a primitive, a morph target or a Draco extension.
template <typename Owner>
const cgltf_attribute* FindAttribute(const Owner& owner, cgltf_attribute_type kind, int set = 0) {
    for (const cgltf_attribute& attribute : std::span(owner.attributes, owner.attributes_count))
        if (attribute.type == kind && attribute.index == set)
            return &attribute;
    return nullptr;
}

} // namespace

cResult cAttributes::Open(std::vector<std::uint32_t>& indices) {
    // The specification has a primitive without positions skipped.
    const cgltf_attribute* position = FindAttribute(m_primitive, cgltf_attribute_type_position);
    if (position == nullptr)
        return {};
    m_vertexCount = position->data->count;
    if (m_primitive.has_draco_mesh_compression && (HasDraco() || position->data->buffer_view == nullptr)) {
        DIHEDRAL_TRY(OpenDraco(indices));
    } else if (cAccessor values; m_primitive.indices != nullptr) {
        DIHEDRAL_TRY(
            values.Open(m_source, *m_primitive.indices, cgltf_type_scalar, cgltf_type_scalar).Within("indices"));
        if (!values.IsUnsigned())
            return Invalid("its indices are not unsigned integers");
        DIHEDRAL_TRY(m_source.Spend(values.Count(), sizeof(std::uint32_t)));
        indices = values.Indices();
    } else {
        DIHEDRAL_TRY(values.Open(m_source, *position->data, cgltf_type_vec3, cgltf_type_vec3).Within("\"POSITION\""));
        DIHEDRAL_TRY(m_source.Spend(m_vertexCount, sizeof(std::uint32_t)));
        indices.resize(m_vertexCount);
        std::iota(indices.begin(), indices.end(), 0u);
    }
    for (const std::uint32_t& index : indices)
        if (index >= m_vertexCount)
            return Invalid("index ", &index - indices.data(), " is ", index, ", and there are ", m_vertexCount,
                           " vertices");
    return {};
}

cResult cAttributes::OpenDraco(std::vector<std::uint32_t>& indices) {
    const cgltf_draco_mesh_compression& draco = m_primitive.draco_mesh_compression;
    // cgltf takes Draco's numbers for those of accessors.
    std::vector<std::uint32_t> ids;
    for (const cgltf_attribute& attribute : std::span(draco.attributes, draco.attributes_count))
        ids.push_back(static_cast<std::uint32_t>(attribute.data - m_source.Data().accessors));
    DIHEDRAL_TRY(m_source.Spend(m_vertexCount, ids.size() * sizeof(glm::vec4)));
    DIHEDRAL_TRY(DecodeDraco(m_source.Bytes(*draco.buffer_view), ids, m_draco));
    m_vertexCount = m_draco.vertexCount;
    indices = std::move(m_draco.indices);
    return m_source.Spend(indices.size(), sizeof(std::uint32_t));
}

cResult cAttributes::Find(cgltf_attribute_type kind, int set, cgltf_type least, cgltf_type most, cAccessor& values) {
    const cgltf_attribute* attribute = FindAttribute(m_primitive, kind, set);
    if (attribute == nullptr)
        return {};
    const cgltf_draco_mesh_compression& draco = m_primitive.draco_mesh_compression;
    const cgltf_attribute* packed = IsFromDraco() ? FindAttribute(draco, kind, set) : nullptr;
    const cResult opened = packed != nullptr ? values.Adopt(std::move(m_draco.attributes[packed - draco.attributes]),
                                                            *attribute->data, least, most)
                                             : values.Open(m_source, *attribute->data, least, most);
    return CheckCount(*attribute, opened, values);
}

cResult cAttributes::FindInTarget(const cgltf_morph_target& target, cgltf_attribute_type kind,
                                  cAccessor& values) const {
    const cgltf_attribute* attribute = FindAttribute(target, kind);
    if (attribute == nullptr)
        return {};
    return CheckCount(*attribute, values.Open(m_source, *attribute->data, cgltf_type_vec3, cgltf_type_vec3), values);
}

cResult cAttributes::CheckCount(const cgltf_attribute& attribute, const cResult& opened,
                                const cAccessor& values) const {
    if (opened && values.Count() == m_vertexCount)
        return {};
    return (opened ? Invalid("it has ", values.Count(), " values for ", m_vertexCount, " vertices") : opened)
        .Within(QuoteExcerpt(attribute.name));
}

} // namespace dihedral::Gltf
