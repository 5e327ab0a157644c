#pragma once

#include <Dihedral/Graphics/cTexture.h>

#include <glm/vec2.hpp>

#include <cstdint>
#include <string_view>
#include <vector>

namespace dihedral {

/// Either a format, for a texture that the target makes, or a place in a texture that exists.
struct sAttachment {
    eFormat format = eFormat::None;
    const cTexture* texture = nullptr;
    std::uint32_t mip = 0;
    std::uint32_t layer = 0; ///< Of an array, the eCubeFace of a cube, or the slice of a 3D texture.
};

/// It needs at least one attachment, and all have one size.
struct sRenderTargetDescriptor {
    std::string_view name{};
    std::uint32_t width = 0; ///< With 0, the size of the attached textures, which must agree.
    std::uint32_t height = 0;
    std::vector<sAttachment> colors{}; ///< Up to 8, in the order of the shader's output locations.
    sAttachment depth{};
    /// Above 1, passes draw into multisampled surfaces, and the end of each pass resolves them into the colour
    /// textures. Depth is resolved only if it is an attached texture, or with `resolveDepth`.
    std::uint32_t samples = 1;
    /// With several samples, gives the target a Depth(), which each pass leaves with every pixel's first sample.
    bool resolveDepth = false;
    /// Passes test against the attached depth texture and its stencil, but neither clear nor write them, so shaders may
    /// sample that texture at the same time. With several samples, attach another target's DepthSamples().
    bool readOnlyDepth = false;
};

/// Where a pass draws.
class cRenderTarget : public cResource {
public:
    cRenderTarget() = default;

    /// Textures that it makes start cleared. One that is attached needs `renderTarget`, and is kept alive.
    /// When a target is initialised again, as after a resize, materials and Graphics::SubmitTexture follow from the
    /// textures that it had made to its new ones.
    cResult Initialize(const sRenderTargetDescriptor& descriptor);

    /// The texture to sample or read. It is not initialised if the target has no such one.
    const cTexture& Color(std::uint32_t index = 0) const;
    const cTexture& Depth() const;
    /// The multisampled surfaces themselves, for a sampler2DMS. The depth can be attached to another target.
    const cTexture& ColorSamples(std::uint32_t index = 0) const;
    const cTexture& DepthSamples() const;
    /// 0x0 unless initialised.
    glm::uvec2 Size() const;
};

} // namespace dihedral
