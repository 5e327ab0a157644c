#pragma once

#include "Pixels.h"

#include <glm/vec2.hpp>

#include <functional>
#include <span>

namespace dihedral {

/// Whether any pixel of RGBA8 or RGBA8Srgb has an alpha below 1.
bool HasClearPixels(std::span<const std::byte> pixels);

/// Gives the wholly clear pixels of one RGBA8 or RGBA8Srgb picture the colour of their visible neighbours, which is
/// what a linear filter mixes in at an edge.
void SpreadColorIntoClearPixels(sImage& image);

/// How many mips a cut-out can have. It takes many pixels to show a share of them, so the chain ends early.
std::uint32_t CutOutMipCount(const sImageShape& shape);

/// The mips of one RGBA8 or RGBA8Srgb picture. Unlike a GPU's own filter, it allows for alpha that is opacity.
class cMipChain {
public:
    struct sArea {
        glm::uvec2 start{0};
        glm::uvec2 end{0};
    };
    /// Takes the tightly packed rows of an area of a mip.
    using Writer = std::function<void(std::uint32_t mip, const sArea& area, std::span<const std::byte> pixels)>;

    /// Starts wholly clear. Of `shape`, only one layer counts. `alpha` is not Automatic.
    cMipChain(const sImageShape& shape, eAlpha alpha) : cMipChain(shape, alpha, true) {}

    /// For a picture that will not be updated: writes each of the smaller mips whole, without copying the first.
    static void Make(const sImageShape& shape, eAlpha alpha, std::span<const std::byte> pixels, const Writer& write);

    /// Replaces an area of the first mip, and writes what that changes of the others. It allocates nothing.
    void Update(sArea area, std::span<const std::byte> pixels, const Writer& write);

private:
    struct sMip {
        glm::uvec2 size;
        std::vector<Rgba8> pixels; // for a cut-out, alpha is the share of the first mip's pixels that pass
    };

    cMipChain(const sImageShape& shape, eAlpha alpha, bool keepsFirst);

    void WriteSmallerMips(const Rgba8* first, sArea area, const Writer& write);
    void Shrink(const Rgba8* source, glm::uvec2 sourceSize, sMip& mip, const sArea& area) const;
    std::span<const std::byte> Finish(const sMip& mip, const sArea& area);

    std::vector<sMip> m_mips;
    std::vector<Rgba8> m_finished;
    bool m_isSrgb;
    bool m_isCutOut;
    bool m_isOpacity;
};

} // namespace dihedral
