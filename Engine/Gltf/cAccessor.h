#pragma once

#include "Compression.h"
#include "cSource.h"

#include <cstring>

namespace dihedral::Gltf {

/// The values of an accessor, whichever way they are stored. One that is not open has none.
class cAccessor {
public:
    cAccessor() = default;
    cAccessor(cAccessor&&) = default;
    cAccessor& operator=(cAccessor&&) = default;

    /// Refuses one that reaches outside its view, or whose type is not from `least` to `most`.
    cResult Open(const cSource& source, const cgltf_accessor& accessor, cgltf_type least, cgltf_type most);
    /// The same for one whose values Draco has given.
    cResult Adopt(sDracoAttribute attribute, const cgltf_accessor& accessor, cgltf_type least, cgltf_type most);

    std::size_t Count() const { return m_count; }
    bool IsUnsigned() const;

    /// Writes all of one value's components.
    void Read(std::size_t index, float* components) const;
    /// For an accessor of exactly that type.
    template <typename Vector>
    Vector Get(std::size_t index) const {
        Vector value;
        if (m_type == cgltf_component_type_r_32f)
            std::memcpy(&value, m_first + index * m_stride, sizeof value);
        else
            Read(index, reinterpret_cast<float*>(&value));
        return value;
    }
    void AppendFloats(std::vector<float>& floats) const;
    /// For an unsigned scalar.
    std::vector<std::uint32_t> Indices() const;

private:
    cResult Locate(const cSource& source, const cgltf_buffer_view& view, std::uint64_t offset, std::uint64_t stride);
    cResult ReadValues(const cSource& source, const cgltf_accessor& accessor);
    cResult ApplySparse(const cSource& source, const cgltf_accessor_sparse& sparse);
    std::size_t ValueBytes() const { return m_components * cgltf_component_size(m_type); }

    const std::byte* m_first = nullptr;
    std::size_t m_stride = 0;
    std::size_t m_count = 0;
    std::size_t m_components = 1;
    cgltf_component_type m_type = cgltf_component_type_r_32f;
    bool m_isNormalized = false;
    std::vector<std::byte> m_own;
};

} // namespace dihedral::Gltf
