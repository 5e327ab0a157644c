#include "Types.h"

#include <algorithm>

namespace dihedral::shaders {

using spirv_cross::SPIRType;

namespace {

std::uint32_t ClampSize(std::uint64_t bytes) {
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(bytes, 1u << 31));
}

// Of std430. A struct in std140 takes a multiple of 16 bytes, whatever it holds.
std::uint32_t Alignment(const sType& type) {
    std::uint32_t alignment = type.rows == 3 ? 16 : type.rows * 4;
    for (const sMember& member : type.members)
        alignment = std::max(alignment, Alignment(member.type));
    return alignment;
}

} // namespace

eScalar ScalarOf(const SPIRType& type) {
    return type.basetype == SPIRType::Float ? eScalar::Float
           : type.basetype == SPIRType::Int ? eScalar::Int
                                            : eScalar::Uint;
}

eFormat ImageFormatOf(spv::ImageFormat format) {
    switch (format) {
    case spv::ImageFormatR8: return eFormat::R8;
    case spv::ImageFormatRg8: return eFormat::RG8;
    case spv::ImageFormatRgba8: return eFormat::RGBA8;
    case spv::ImageFormatR16: return eFormat::R16;
    case spv::ImageFormatRg16: return eFormat::RG16;
    case spv::ImageFormatRgba16: return eFormat::RGBA16;
    case spv::ImageFormatRgb10A2: return eFormat::RGB10A2;
    case spv::ImageFormatR16f: return eFormat::R16Float;
    case spv::ImageFormatRg16f: return eFormat::RG16Float;
    case spv::ImageFormatRgba16f: return eFormat::RGBA16Float;
    case spv::ImageFormatR32f: return eFormat::R32Float;
    case spv::ImageFormatRg32f: return eFormat::RG32Float;
    case spv::ImageFormatRgba32f: return eFormat::RGBA32Float;
    case spv::ImageFormatR11fG11fB10f: return eFormat::RG11B10Float;
    case spv::ImageFormatR8ui: return eFormat::R8Uint;
    case spv::ImageFormatRgba8ui: return eFormat::RGBA8Uint;
    case spv::ImageFormatR16ui: return eFormat::R16Uint;
    case spv::ImageFormatRgba16ui: return eFormat::RGBA16Uint;
    case spv::ImageFormatR32ui: return eFormat::R32Uint;
    case spv::ImageFormatRg32ui: return eFormat::RG32Uint;
    case spv::ImageFormatRgba32ui: return eFormat::RGBA32Uint;
    case spv::ImageFormatR32i: return eFormat::R32Int;
    case spv::ImageFormatRgba32i: return eFormat::RGBA32Int;
    case spv::ImageFormatR8Snorm: return eFormat::R8Signed;
    case spv::ImageFormatRg8Snorm: return eFormat::RG8Signed;
    case spv::ImageFormatRgba8Snorm: return eFormat::RGBA8Signed;
    case spv::ImageFormatR16Snorm: return eFormat::R16Signed;
    case spv::ImageFormatRg16Snorm: return eFormat::RG16Signed;
    case spv::ImageFormatRgba16Snorm: return eFormat::RGBA16Signed;
    case spv::ImageFormatR8i: return eFormat::R8Int;
    case spv::ImageFormatRgba8i: return eFormat::RGBA8Int;
    case spv::ImageFormatR16i: return eFormat::R16Int;
    case spv::ImageFormatRgba16i: return eFormat::RGBA16Int;
    case spv::ImageFormatRg32i: return eFormat::RG32Int;
    default: return eFormat::None;
    }
}

std::uint64_t PackedBytes(const spirv_cross::Compiler& compiler, const SPIRType& type) {
    std::uint64_t bytes = type.member_types.empty() ? 4 * type.vecsize * type.columns : 0;
    for (const spirv_cross::TypeID member : type.member_types)
        bytes += PackedBytes(compiler, compiler.get_type(member));
    for (const std::uint32_t length : type.array)
        bytes = ClampSize(bytes * length);
    return bytes;
}

sType ReflectType(const spirv_cross::Compiler& compiler, spirv_cross::TypeID id, std::uint32_t leastAlignment,
                  std::uint32_t matrixStride) {
    const SPIRType& from = compiler.get_type(id);
    sType type;
    if (!from.array.empty()) {
        type.kind = sType::eKind::Array;
        type.length = from.array.back();
        type.stride = compiler.get_decoration(id, spv::DecorationArrayStride);
        type.size = ClampSize(std::uint64_t{type.length} * type.stride);
        type.members.push_back({.type = ReflectType(compiler, from.parent_type, leastAlignment, matrixStride)});
        if (sType& element = type.members[0].type; element.kind == sType::eKind::Struct)
            element.size = type.stride;
    } else if (from.basetype == SPIRType::Struct) {
        type.kind = sType::eKind::Struct;
        type.name = compiler.get_name(from.self);
        for (std::uint32_t i = 0; i < from.member_types.size(); ++i) {
            const bool isMatrix = compiler.has_member_decoration(from.self, i, spv::DecorationMatrixStride);
            const std::uint32_t stride = isMatrix ? compiler.type_struct_member_matrix_stride(from, i) : 0;
            type.members.push_back({compiler.get_member_name(from.self, i), compiler.type_struct_member_offset(from, i),
                                    ReflectType(compiler, from.member_types[i], leastAlignment, stride)});
            const sMember& member = type.members.back();
            type.size = std::max(type.size, ClampSize(std::uint64_t{member.offset} + member.type.size));
        }
        std::stable_sort(type.members.begin(), type.members.end(),
                         [](const sMember& a, const sMember& b) { return a.offset < b.offset; });
        type.size = RoundUp(type.size, std::max(leastAlignment, Alignment(type)));
    } else {
        type.scalar = ScalarOf(from);
        type.rows = from.vecsize;
        type.columns = from.columns;
        type.stride = from.columns > 1 ? matrixStride : 0;
        type.size = from.columns > 1 ? from.columns * matrixStride : from.vecsize * 4;
    }
    return type;
}

} // namespace dihedral::shaders
