#pragma once

#include <Dihedral/Engine/Shaders/sShaderPackage.h>

#include <cstdint>
#include <string>
#include <vector>

namespace dihedral::shaders {

struct sMember;

/// A GLSL type and its layout in a block or buffer. A bool is a Uint.
struct sType {
    enum class eKind : std::uint8_t { Numbers, Array, Struct };

    eKind kind = eKind::Numbers;
    eScalar scalar = eScalar::Float;
    std::uint32_t rows = 1;
    std::uint32_t columns = 1;
    std::uint32_t length = 0;     ///< Of an array; 0 if it has no size.
    std::uint32_t stride = 0;     ///< Between an array's elements or a matrix's columns.
    std::uint32_t size = 0;       ///< With the padding at its end.
    std::string name;             ///< Of a struct.
    std::vector<sMember> members; ///< An array has one, its element.

    const sType& Element() const;
};

struct sMember {
    std::string name;
    std::uint32_t offset = 0;
    sType type;
};

inline const sType& sType::Element() const {
    return members.front().type;
}

/// A scalar, a vector or one column of a matrix.
struct sLeaf {
    std::string path; ///< As GLSL would reach it, such as lights[2].color.
    std::uint32_t offset = 0;
    eScalar scalar = eScalar::Float;
    std::uint32_t components = 1;
};

/// The leaves of `member` in the order of their declaration.
std::vector<sLeaf> Leaves(const sMember& member);

/// Those of a uniform block, with its structs taken apart.
std::vector<sShaderMember> Members(const sType& block);

/// Such as float or uvec3.
std::string VectorName(eScalar scalar, std::uint32_t components);

/// Equal for two types only if their names, members, offsets and sizes are. Its hash is a block's identity, which
/// .shader files store, so the text must never change.
std::string DescribeLayout(const sType& type);

/// HLSL can place a block's own members anywhere, but packs those of a struct by its own rule. Returns the first
/// one that this rule puts elsewhere than std140 does, or null.
const sMember* FindMemberThatHlslMoves(const sType& block);

constexpr std::uint32_t RoundUp(std::uint32_t value, std::uint32_t multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

} // namespace dihedral::shaders
