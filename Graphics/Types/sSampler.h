#pragma once

#include <Dihedral/Graphics/cRenderState.h>

#include <glm/vec4.hpp>

#include <cstdint>

namespace dihedral {

/// Nearest takes one texel or mip, and Linear blends the neighbouring ones.
enum class eFilter : std::uint8_t { Nearest, Linear };
/// What lies outside 0 to 1. Clamp continues the edge, and Border gives sSampler::border.
enum class eWrap : std::uint8_t { Repeat, Mirror, Clamp, Border };

/// How a shader reads a texture. Integer textures are always read with Nearest.
struct sSampler {
    eFilter filter = eFilter::Linear;
    eFilter mipFilter = filter;
    eWrap wrap = eWrap::Repeat; ///< Along u, and the default along v and w.
    eWrap wrapV = wrap;
    eWrap wrapW = wrap;
    glm::vec4 border{0, 0, 0, 0};
    std::uint32_t anisotropy = 1;           ///< From 1 to 16. Above 1 both filters must be Linear.
    eCompare compare = eCompare::LessEqual; ///< Used where the shader declares a shadow sampler.
    float mipBias = 0;                      ///< Added to the mip that is chosen or asked for. From -15 to 15.
    float firstMip = 0;                     ///< These two then limit the mip.
    float lastMip = 32;

    bool operator==(const sSampler&) const = default;
};

} // namespace dihedral
