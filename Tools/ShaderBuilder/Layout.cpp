#include "Layout.h"

#include <Dihedral/Engine/Text.h>

#include <array>

namespace dihedral::shaders {

namespace {

void AddLeaves(const sType& type, const std::string& path, std::uint32_t offset, std::vector<sLeaf>& leaves) {
    if (type.kind == sType::eKind::Struct) {
        for (const sMember& member : type.members)
            AddLeaves(member.type, Concat(path, '.', member.name), offset + member.offset, leaves);
    } else if (type.kind == sType::eKind::Array) {
        for (std::uint32_t i = 0; i < type.length; ++i)
            AddLeaves(type.Element(), Concat(path, '[', i, ']'), offset + i * type.stride, leaves);
    } else {
        for (std::uint32_t i = 0; i < type.columns; ++i) {
            leaves.push_back({type.columns > 1 ? Concat(path, '[', i, ']') : path, offset + i * type.stride,
                              type.scalar, type.rows});
        }
    }
}

void AddMembers(const sType& type, const std::string& path, std::uint32_t offset, std::vector<sShaderMember>& members) {
    const bool isArray = type.kind == sType::eKind::Array;
    if (const sType& numbers = isArray ? type.Element() : type; numbers.kind == sType::eKind::Numbers) {
        members.push_back({path, offset, numbers.scalar, numbers.rows, numbers.columns, isArray ? type.length : 1});
    } else if (isArray) {
        for (std::uint32_t i = 0; i < type.length; ++i)
            AddMembers(type.Element(), Concat(path, '[', i, ']'), offset + i * type.stride, members);
    } else {
        for (const sMember& member : type.members)
            AddMembers(member.type, Concat(path, path.empty() ? "" : ".", member.name), offset + member.offset,
                       members);
    }
}

// HLSL lets the next member use the padding at the end of an array, a matrix or a struct.
std::uint32_t UnpaddedSize(const sType& type) {
    if (type.kind == sType::eKind::Struct)
        return type.members.back().offset + UnpaddedSize(type.members.back().type);
    if (type.kind == sType::eKind::Array)
        return (type.length - 1) * type.stride + UnpaddedSize(type.Element());
    return (type.columns - 1) * type.stride + type.rows * 4;
}

const sMember* FindMovedMember(const sType& type, bool isPackedByHlsl) {
    std::uint32_t end = 0;
    for (const sMember& member : type.members) {
        const std::uint32_t size = UnpaddedSize(member.type);
        const bool startsRegister = member.type.kind != sType::eKind::Numbers || end % 16 + size > 16;
        if (isPackedByHlsl && member.offset != (startsRegister ? RoundUp(end, 16) : end))
            return &member;
        if (const sMember* moved = FindMovedMember(member.type, true))
            return moved;
        end = member.offset + size;
    }
    return nullptr;
}

} // namespace

std::vector<sLeaf> Leaves(const sMember& member) {
    std::vector<sLeaf> leaves;
    AddLeaves(member.type, member.name, member.offset, leaves);
    return leaves;
}

std::vector<sShaderMember> Members(const sType& block) {
    std::vector<sShaderMember> members;
    AddMembers(block, {}, 0, members);
    return members;
}

std::string VectorName(eScalar scalar, std::uint32_t components) {
    const auto index = static_cast<std::size_t>(scalar);
    if (components == 1)
        return std::array{"float", "int", "uint"}[index];
    return Concat(std::array{"vec", "ivec", "uvec"}[index], components);
}

std::string DescribeLayout(const sType& type) {
    if (type.kind == sType::eKind::Numbers)
        return Concat(VectorName(type.scalar, type.rows), '*', type.columns, '/', type.stride);
    std::string text = Concat(type.name, '*', type.length, '/', type.size, '{');
    for (const sMember& member : type.members)
        text += Concat(member.name, '@', member.offset, ':', DescribeLayout(member.type), ';');
    return text + '}';
}

const sMember* FindMemberThatHlslMoves(const sType& block) {
    return FindMovedMember(block, false);
}

} // namespace dihedral::shaders
