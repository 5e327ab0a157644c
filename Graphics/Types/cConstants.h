#pragma once

#include <Dihedral/Engine/Shaders/sBlockIdentity.h>

#include <cstddef>
#include <span>

namespace dihedral {

/// A view of a struct that ShaderBuilder generated for a block of the given scope. No other type converts to it.
template <eBlockScope scope>
class cConstants {
public:
    cConstants() = default;
    template <ConstantBlock<scope> Block>
    cConstants(const Block& constants) : m_identity(&Block::block), m_bytes(std::as_bytes(std::span(&constants, 1))) {}

    /// Null for an empty view.
    const sBlockIdentity* Identity() const { return m_identity; }
    /// The struct's own bytes, which are not copied until a call takes the view.
    std::span<const std::byte> Bytes() const { return m_bytes; }
    /// A view of a copy of those bytes.
    cConstants WithBytes(std::span<const std::byte> copy) const {
        cConstants view = *this;
        view.m_bytes = copy;
        return view;
    }

private:
    const sBlockIdentity* m_identity = nullptr;
    std::span<const std::byte> m_bytes;
};

} // namespace dihedral
