#pragma once

#include "Harness.h"

#include <array>

namespace dihedral::tests {

constexpr sRectangle everywhere{0, 0, side, side};
constexpr sRectangle leftHalf{0, 0, side / 2, side}, rightHalf{side / 2, 0, side / 2, side};
constexpr sRectangle topHalf{0, 0, side, side / 2}, bottomHalf{0, side / 2, side, side / 2};

/// For scenes made of rectangles.
class cQuadTest : public cGraphicsTest {
public:
    void Fill(const sRectangle& area, const glm::vec4& color, float depth = 0) const {
        quad.Draw(Covering(area, depth), color);
    }

    cMesh quad = MakeMesh();
};

/// Binds the unlit shader with `state`.
void BindState(const cRenderState& state);
/// Binds the unlit shader with a texture.
void BindTexture(const cTexture& texture, const sSampler& sampler = {.filter = eFilter::Nearest});

/// One texel.
cTexture MakeSolid(const glm::vec4& color);
/// Red and green above, blue and yellow below: no flip or turn leaves that as it is.
cTexture MakeQuarters();
Painter Quarters(int width = side, int height = side);

/// A quad that covers `area` with no transform.
sMeshData RectangleMesh(const sRectangle& area);
/// The full-screen quad, seen from behind.
sMeshData ReversedQuad();
/// Where a pixel's centre is in clip space.
glm::vec2 CentreOf(int x, int y, int targetSide = side);
cRenderTarget MakeTarget(const sRenderTargetDescriptor& descriptor);
sImage SliceOf(const sImage& volume, std::uint32_t slice);
bool Passes(eCompare test, float value, float stored);

template <std::size_t count>
std::array<std::uint32_t, count> ReadWords(const cBuffer& buffer, std::size_t offset = 0) {
    std::array<std::uint32_t, count> words{};
    REQUIRE(buffer.Read(std::as_writable_bytes(std::span(words)), offset));
    return words;
}

/// A full-screen quad for Shaders::Skinned: 80% the first bone and 20% the second, in two submeshes of a triangle each.
cMesh MakeSkinnedQuad(std::uint8_t firstBone, std::uint8_t secondBone);

} // namespace dihedral::tests
