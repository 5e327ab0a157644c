#pragma once

#include <Dihedral/Engine/cResult.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <vector>

namespace dihedral {

/// A shader that ShaderBuilder has built for both APIs. It holds nothing on the GPU, and copies are cheap.
/// `dihedral_add_shaders` embeds one as `Shaders::<Name>`; `Load` reads one from a .shader file.
class cShader {
public:
    constexpr cShader() = default;
    /// Refers to `embedded`, which must outlive every copy.
    constexpr explicit cShader(std::span<const std::uint8_t> embedded) : m_embedded(embedded) {}

    /// On failure the shader is unchanged.
    cResult Load(const std::filesystem::path& path);

    std::span<const std::byte> Bytes() const { return m_loaded ? std::span(*m_loaded) : std::as_bytes(m_embedded); }

private:
    std::span<const std::uint8_t> m_embedded;
    std::shared_ptr<const std::vector<std::byte>> m_loaded;
};

} // namespace dihedral
