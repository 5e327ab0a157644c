#include "cAccessor.h"

#include <algorithm>

namespace dihedral::Gltf {
namespace {

template <typename Stored>
Stored LoadStored(const std::byte* place) {
    Stored value;
    std::memcpy(&value, place, sizeof value);
    return value;
}

template <typename Stored>
void Widen(const std::byte* value, std::size_t count, bool isNormalized, float* components) {
    for (std::size_t i = 0; i < count; ++i) {
        const auto number = static_cast<float>(LoadStored<Stored>(value + i * sizeof(Stored)));
        components[i] =
            isNormalized ? std::max(number / static_cast<float>(std::numeric_limits<Stored>::max()), -1.0f) : number;
    }
}

cResult CheckType(cgltf_type type, cgltf_type least, cgltf_type most) {
    constexpr const char* names[] = {"unknown", "SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"};
    return type >= least && type <= most ? cResult{}
                                         : Invalid("its type is ", names[type], ", and ", names[most], " is needed");
}

} // namespace

cResult cAccessor::Open(const cSource& source, const cgltf_accessor& accessor, cgltf_type least, cgltf_type most) {
    cResult result = CheckType(accessor.type, least, most);
    if (result)
        result = ReadValues(source, accessor);
    return At("accessors", &accessor - source.Data().accessors, result);
}

cResult cAccessor::Adopt(sDracoAttribute attribute, const cgltf_accessor& accessor, cgltf_type least, cgltf_type most) {
    DIHEDRAL_TRY(CheckType(accessor.type, least, most));
    if (attribute.components != cgltf_num_components(accessor.type))
        return Invalid("its Draco data has ", attribute.components, " components, unlike its accessor");
    m_own = std::move(attribute.bytes);
    m_first = m_own.data();
    m_type = attribute.type;
    m_components = attribute.components;
    m_isNormalized = accessor.normalized != 0;
    m_stride = ValueBytes();
    m_count = m_own.size() / m_stride;
    return {};
}

cResult cAccessor::ReadValues(const cSource& source, const cgltf_accessor& accessor) {
    if (accessor.component_type == cgltf_component_type_invalid)
        return Invalid("its componentType is not one of glTF's");
    m_type = accessor.component_type;
    m_components = cgltf_num_components(accessor.type);
    m_isNormalized = accessor.normalized != 0;
    m_count = accessor.count;
    if (accessor.buffer_view != nullptr)
        DIHEDRAL_TRY(Locate(source, *accessor.buffer_view, accessor.offset, accessor.buffer_view->stride));
    if (accessor.buffer_view != nullptr && !accessor.is_sparse)
        return {};
    const std::size_t size = ValueBytes();
    DIHEDRAL_TRY(source.Spend(m_count, size));
    m_own.resize(m_count * size);
    for (std::size_t i = 0; accessor.buffer_view != nullptr && i < m_count; ++i)
        std::memcpy(&m_own[i * size], m_first + i * m_stride, size);
    m_first = m_own.data();
    m_stride = size;
    return accessor.is_sparse ? ApplySparse(source, accessor.sparse).Within("sparse") : cResult{};
}

cResult cAccessor::Locate(const cSource& source, const cgltf_buffer_view& view, std::uint64_t offset,
                          std::uint64_t stride) {
    const std::span<const std::byte> bytes = source.Bytes(view);
    const std::ptrdiff_t index = &view - source.Data().buffer_views;
    stride = stride == 0 ? ValueBytes() : stride;
    if (stride < ValueBytes() || stride > 252)
        return Invalid("its values have ", ValueBytes(), " bytes, and bufferViews[", index, "] a stride of ", stride);
    if (offset + (m_count == 0 ? 0 : (m_count - 1) * stride + ValueBytes()) > bytes.size())
        return Invalid("its ", m_count, " values from byte ", offset, " reach past the ", bytes.size(),
                       " bytes of bufferViews[", index, ']');
    m_first = bytes.data() + offset;
    m_stride = static_cast<std::size_t>(stride);
    return {};
}

cResult cAccessor::ApplySparse(const cSource& source, const cgltf_accessor_sparse& sparse) {
    cAccessor places, values;
    places.m_count = values.m_count = sparse.count;
    places.m_type = sparse.indices_component_type;
    values.m_type = m_type;
    values.m_components = m_components;
    if (!places.IsUnsigned() || sparse.count > m_count)
        return Invalid("it needs at most ", m_count, " indices, which are unsigned integers");
    DIHEDRAL_TRY(places.Locate(source, *sparse.indices_buffer_view, sparse.indices_byte_offset, 0));
    DIHEDRAL_TRY(values.Locate(source, *sparse.values_buffer_view, sparse.values_byte_offset, 0));
    const std::byte* value = values.m_first;
    for (const std::uint32_t place : places.Indices()) {
        if (place >= m_count)
            return Invalid("index ", place, " is past the ", m_count, " values");
        std::memcpy(&m_own[place * m_stride], value, m_stride);
        value += m_stride;
    }
    return {};
}

bool cAccessor::IsUnsigned() const {
    return !m_isNormalized && (m_type == cgltf_component_type_r_8u || m_type == cgltf_component_type_r_16u ||
                               m_type == cgltf_component_type_r_32u);
}

void cAccessor::Read(std::size_t index, float* components) const {
    const std::byte* const value = m_first + index * m_stride;
    switch (m_type) {
    case cgltf_component_type_r_8: return Widen<std::int8_t>(value, m_components, m_isNormalized, components);
    case cgltf_component_type_r_8u: return Widen<std::uint8_t>(value, m_components, m_isNormalized, components);
    case cgltf_component_type_r_16: return Widen<std::int16_t>(value, m_components, m_isNormalized, components);
    case cgltf_component_type_r_16u: return Widen<std::uint16_t>(value, m_components, m_isNormalized, components);
    case cgltf_component_type_r_32u: return Widen<std::uint32_t>(value, m_components, m_isNormalized, components);
    default: std::memcpy(components, value, m_components * sizeof(float));
    }
}

void cAccessor::AppendFloats(std::vector<float>& floats) const {
    const std::size_t start = floats.size();
    floats.resize(start + m_count * m_components);
    if (m_count != 0 && m_type == cgltf_component_type_r_32f && m_stride == ValueBytes()) {
        std::memcpy(&floats[start], m_first, m_count * m_stride);
        return;
    }
    for (std::size_t i = 0; i < m_count; ++i)
        Read(i, &floats[start + i * m_components]);
}

std::vector<std::uint32_t> cAccessor::Indices() const {
    std::vector<std::uint32_t> indices(m_count);
    const std::byte* place = m_first;
    for (std::uint32_t& index : indices) {
        index = m_type == cgltf_component_type_r_32u   ? LoadStored<std::uint32_t>(place)
                : m_type == cgltf_component_type_r_16u ? LoadStored<std::uint16_t>(place)
                                                       : LoadStored<std::uint8_t>(place);
        place += m_stride;
    }
    return indices;
}

} // namespace dihedral::Gltf
