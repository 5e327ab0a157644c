#include <Dihedral/Engine/Geometry/sMeshData.h>
#include <Dihedral/Engine/Meshes/sVertexLayout.h>

#include <directx/dxgiformat.h>

#include <array>
#include <cstddef>

namespace dihedral {
namespace {

constexpr std::uint32_t largestVertexStride = 2048;

constexpr std::array<sVertexFormatInfo, static_cast<std::size_t>(eVertexFormat::Count)> vertexFormats{{
    {"Float", DXGI_FORMAT_R32_FLOAT, eComponent::Float, 1, 32, 4},
    {"Float2", DXGI_FORMAT_R32G32_FLOAT, eComponent::Float, 2, 32, 8},
    {"Float3", DXGI_FORMAT_R32G32B32_FLOAT, eComponent::Float, 3, 32, 12},
    {"Float4", DXGI_FORMAT_R32G32B32A32_FLOAT, eComponent::Float, 4, 32, 16},
    {"Half2", DXGI_FORMAT_R16G16_FLOAT, eComponent::Float, 2, 16, 4},
    {"Half4", DXGI_FORMAT_R16G16B16A16_FLOAT, eComponent::Float, 4, 16, 8},
    {"UNorm8x4", DXGI_FORMAT_R8G8B8A8_UNORM, eComponent::UNorm, 4, 8, 4},
    {"SNorm8x4", DXGI_FORMAT_R8G8B8A8_SNORM, eComponent::SNorm, 4, 8, 4},
    {"UNorm16x2", DXGI_FORMAT_R16G16_UNORM, eComponent::UNorm, 2, 16, 4},
    {"UNorm16x4", DXGI_FORMAT_R16G16B16A16_UNORM, eComponent::UNorm, 4, 16, 8},
    {"SNorm16x2", DXGI_FORMAT_R16G16_SNORM, eComponent::SNorm, 2, 16, 4},
    {"SNorm16x4", DXGI_FORMAT_R16G16B16A16_SNORM, eComponent::SNorm, 4, 16, 8},
    {"UNorm10x3A2", DXGI_FORMAT_R10G10B10A2_UNORM, eComponent::UNorm, 4, 10, 4},
    {"Uint8x4", DXGI_FORMAT_R8G8B8A8_UINT, eComponent::Uint, 4, 8, 4},
    {"Uint16x2", DXGI_FORMAT_R16G16_UINT, eComponent::Uint, 2, 16, 4},
    {"Uint16x4", DXGI_FORMAT_R16G16B16A16_UINT, eComponent::Uint, 4, 16, 8},
    {"Uint", DXGI_FORMAT_R32_UINT, eComponent::Uint, 1, 32, 4},
    {"Uint2", DXGI_FORMAT_R32G32_UINT, eComponent::Uint, 2, 32, 8},
    {"Uint3", DXGI_FORMAT_R32G32B32_UINT, eComponent::Uint, 3, 32, 12},
    {"Uint4", DXGI_FORMAT_R32G32B32A32_UINT, eComponent::Uint, 4, 32, 16},
    {"Int16x2", DXGI_FORMAT_R16G16_SINT, eComponent::Int, 2, 16, 4},
    {"Int16x4", DXGI_FORMAT_R16G16B16A16_SINT, eComponent::Int, 4, 16, 8},
    {"Int", DXGI_FORMAT_R32_SINT, eComponent::Int, 1, 32, 4},
    {"Int2", DXGI_FORMAT_R32G32_SINT, eComponent::Int, 2, 32, 8},
    {"Int3", DXGI_FORMAT_R32G32B32_SINT, eComponent::Int, 3, 32, 12},
    {"Int4", DXGI_FORMAT_R32G32B32A32_SINT, eComponent::Int, 4, 32, 16},
}};

cResult ValidateAttribute(const sVertexAttribute& attribute, std::uint32_t stride) {
    if (attribute.format >= eVertexFormat::Count)
        return cResult::Failure(Checks::vertexLayout, "unknown format ", static_cast<int>(attribute.format));
    const sVertexFormatInfo& format = Describe(attribute.format);
    if (attribute.offset % 4 != 0)
        return cResult::Failure(Checks::vertexLayout, "offset ", attribute.offset, " is not a multiple of 4");
    if (std::uint64_t{attribute.offset} + format.bytes > stride)
        return cResult::Failure(Checks::vertexLayout, "a ", format.name, " at offset ", attribute.offset,
                                " does not fit in a vertex of ", stride, " bytes");
    const bool canFlipV =
        format.components >= 2 && (format.component == eComponent::Float ||
                                   (format.component == eComponent::UNorm && format.componentBits == 16));
    if (attribute.IsTextureCoordinate() && !canFlipV)
        return cResult::Failure(Checks::vertexLayout,
                                "texture coordinates need two or more Float, Half or UNorm16 components, not ",
                                format.name);
    return {};
}

} // namespace

const sVertexFormatInfo& Describe(eVertexFormat format) {
    return vertexFormats[static_cast<std::size_t>(format)];
}

const sVertexLayout& sVertexLayout::Standard() {
    // Never destroyed, so that statics can use it in any order.
    static const auto* const layout =
        new sVertexLayout{{{"inPosition", eVertexFormat::Float3, offsetof(sVertex, position)},
                           {"inNormal", eVertexFormat::Float3, offsetof(sVertex, normal)},
                           {"inColor", eVertexFormat::Float4, offsetof(sVertex, color)},
                           {"inUv", eVertexFormat::Float2, offsetof(sVertex, uv)},
                           {"inTangent", eVertexFormat::Float4, offsetof(sVertex, tangent)}},
                          sizeof(sVertex)};
    return *layout;
}

const sVertexAttribute* sVertexLayout::Find(std::string_view name) const {
    for (const sVertexAttribute& attribute : attributes) {
        if (attribute.name == name)
            return &attribute;
    }
    return nullptr;
}

cResult sVertexLayout::Validate() const {
    if (stride == 0 || stride % 4 != 0 || stride > largestVertexStride)
        return cResult::Failure(Checks::vertexLayout, "the vertex stride is ", stride,
                                ", but must be a multiple of 4 from 4 to ", largestVertexStride);
    for (const sVertexAttribute& attribute : attributes) {
        DIHEDRAL_TRY(ValidateAttribute(attribute, stride).Within("attribute '", attribute.name, "'"));
        if (Find(attribute.name) != &attribute)
            return cResult::Failure(Checks::vertexLayout, "two attributes are named '", attribute.name, "'");
    }
    return {};
}

} // namespace dihedral
