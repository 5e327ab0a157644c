#pragma once

#include <Dihedral/Engine/cResult.h>
#include <Dihedral/Graphics/sShaderDescription.h>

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
    /// Refers to its arguments, which must outlive every copy. `recipe` is the path of an sShaderRecipe, in UTF-8.
    constexpr explicit cShader(std::span<const std::uint8_t> embedded, const char* recipe = nullptr)
        : m_embedded(embedded), m_recipe(recipe) {}

    /// On failure the shader is unchanged.
    cResult Load(const std::filesystem::path& path);
    /// It needs no device. A .shader file of version 1 lists no constants.
    cResult Describe(sShaderDescription& description) const;

    /// As a .shader file holds them. Empty for a default shader.
    std::span<const std::byte> Bytes() const {
        return m_loaded ? std::span(m_loaded->bytes) : std::as_bytes(m_embedded);
    }
    /// Where hot reload looks for changes. Either may be null.
    const std::filesystem::path* File() const { return m_loaded ? &m_loaded->path : nullptr; }
    const char* Recipe() const { return m_recipe; }

private:
    struct sLoaded {
        std::filesystem::path path;
        std::vector<std::byte> bytes;
    };

    std::span<const std::uint8_t> m_embedded;
    const char* m_recipe = nullptr;
    std::shared_ptr<const sLoaded> m_loaded;
};

} // namespace dihedral
