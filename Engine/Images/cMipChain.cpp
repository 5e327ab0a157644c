#include "cMipChain.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace dihedral {
namespace {

// Between stored bytes and linear light.
class cTransfer {
public:
    explicit cTransfer(bool isSrgb) {
        for (std::size_t byte = 0; byte < m_linear.size(); ++byte) {
            const double value = static_cast<double>(byte) / 255;
            m_linear[byte] = isSrgb ? DecodeSrgbValue(value) : static_cast<float>(value);
            m_fixed[byte] = static_cast<std::uint32_t>(std::lround(m_linear[byte] * (steps << fractionBits)));
        }
        std::size_t nearest = 0;
        for (std::size_t step = 0; step <= steps; ++step) {
            while (nearest < 255 && m_linear[nearest] + m_linear[nearest + 1] <= 2 * static_cast<float>(step) / steps)
                ++nearest;
            m_stored[step] = static_cast<std::uint8_t>(nearest);
        }
    }

    glm::vec4 Decode(const Rgba8& pixel) const {
        return {m_linear[pixel[0]], m_linear[pixel[1]], m_linear[pixel[2]], 1};
    }
    std::uint8_t Encode(float linear) const {
        return m_stored[(static_cast<std::size_t>(linear * (2 * steps)) + 1) / 2];
    }
    std::uint8_t MeanOf(std::uint8_t a, std::uint8_t b, std::uint8_t c, std::uint8_t d) const {
        return m_stored[(m_fixed[a] + m_fixed[b] + m_fixed[c] + m_fixed[d] + (2 << fractionBits)) >>
                        (fractionBits + 2)];
    }

private:
    static constexpr std::size_t steps = 8191; // finer than the darkest step of sRGB
    static constexpr int fractionBits = 8;

    std::array<float, 256> m_linear{};
    std::array<std::uint32_t, 256> m_fixed{}; // the same, in parts of a step
    std::array<std::uint8_t, steps + 1> m_stored{};
};

// The pixels along one side that a pixel of the next mip covers: two, or parts of three if the side is odd.
struct sTaps {
    std::uint32_t count;
    std::array<float, 3> weights;
};

sTaps TapsOf(std::uint32_t place, std::uint32_t sourceSide) {
    if (sourceSide % 2 == 0)
        return {2, {0.5f, 0.5f}};
    if (sourceSide == 1)
        return {1, {1}};
    const auto part = [&](std::uint32_t share) { return static_cast<float>(share) / static_cast<float>(sourceSide); };
    return {3, {part(sourceSide / 2 - place), part(sourceSide / 2), part(place + 1)}};
}

// The pixels that one of the next mip covers.
struct sFootprint {
    const Rgba8* corner;
    std::size_t rowLength;

    const Rgba8& At(std::size_t x, std::size_t y) const { return corner[y * rowLength + x]; }
};

Rgba8 WeightedMean(const sFootprint& pixels, const sTaps& across, const sTaps& down, bool weighsByAlpha,
                   const cTransfer& transfer, bool roundsUp) {
    // Too little to show beside any visible pixel, but where all are clear their colours are still averaged.
    constexpr float leastWeight = 1e-5f;
    glm::vec4 sum(0);
    float alpha = 0;
    for (std::uint32_t y = 0; y < down.count; ++y) {
        for (std::uint32_t x = 0; x < across.count; ++x) {
            const float share = down.weights[y] * across.weights[x];
            const float opacity = share * (pixels.At(x, y)[3] + leastWeight);
            alpha += opacity;
            sum += transfer.Decode(pixels.At(x, y)) * (weighsByAlpha ? opacity : share);
        }
    }
    const glm::vec4 color = sum * (1 / sum.a);
    return {transfer.Encode(color.r), transfer.Encode(color.g), transfer.Encode(color.b),
            static_cast<std::uint8_t>(alpha + (roundsUp ? 0.51f : 0.49f))};
}

bool AreFourOpaque(const sFootprint& pixels) {
    return (pixels.At(0, 0)[3] & pixels.At(1, 0)[3] & pixels.At(0, 1)[3] & pixels.At(1, 1)[3]) == 255;
}

// The same where the weights are equal, as they nearly always are.
Rgba8 MeanOfFour(const sFootprint& pixels, const cTransfer& transfer, bool roundsUp) {
    const Rgba8 &a = pixels.At(0, 0), &b = pixels.At(1, 0), &c = pixels.At(0, 1), &d = pixels.At(1, 1);
    const auto mean = [&](std::size_t i) { return transfer.MeanOf(a[i], b[i], c[i], d[i]); };
    return {mean(0), mean(1), mean(2), static_cast<std::uint8_t>((a[3] + b[3] + c[3] + d[3] + (roundsUp ? 2 : 1)) / 4)};
}

// Of the 3x3 pixels around one in a picture that repeats: each colour times its alpha, and the alphas.
glm::uvec4 SumNeighbours(const std::uint8_t* pixels, glm::uvec2 size, std::uint32_t x, std::uint32_t y) {
    const auto around = [](std::uint32_t place, std::uint32_t side) {
        return std::array{(place == 0 ? side : place) - 1, place, place + 1 == side ? 0 : place + 1};
    };
    glm::uvec4 sum(0);
    for (const std::size_t row : around(y, size.y)) {
        for (const std::size_t column : around(x, size.x)) {
            if (const std::uint8_t* pixel = pixels + (row * size.x + column) * 4; pixel[3] != 0)
                sum += glm::uvec4(pixel[0], pixel[1], pixel[2], 1) * std::uint32_t{pixel[3]};
        }
    }
    return sum;
}

void TakeColorOfNeighbours(const glm::uvec4& sum, std::uint8_t* pixel) {
    for (int channel = 0; sum.a != 0 && channel < 3; ++channel)
        pixel[channel] = static_cast<std::uint8_t>(sum[channel] / sum.a);
}

// From 0 to 254, and evenly spread over any area, row or column, so that a pixel which passes when its coverage is
// higher keeps the coverage. The steps are the reciprocals of the plastic number and its square, in 32 bits.
std::uint32_t DitherThreshold(std::uint32_t x, std::uint32_t y) {
    return ((0x80000000u + x * 0xC13FA9A9u + y * 0x91E10DA6u) >> 16) * 255 >> 16;
}

// A linear filter would shrink a lone pixel to 0.6 of its area, so the outcome that is commoner nearby lies nearer to
// one half. `nearby` is the mean coverage there, of 255.
std::uint8_t TestedAlpha(bool passes, std::uint32_t nearby) {
    constexpr std::uint32_t largestShift = 60;
    const bool mostPass = nearby > 127;
    const std::uint32_t shift =
        passes == mostPass ? largestShift * (std::max(nearby, 255 - nearby) * 2 - 255) / 255 : 0;
    return static_cast<std::uint8_t>(passes ? 255 - shift : shift);
}

} // namespace

bool HasClearPixels(std::span<const std::byte> pixels) {
    for (std::size_t i = 3; i < pixels.size(); i += 4)
        if (pixels[i] != std::byte{0xFF})
            return true;
    return false;
}

void SpreadColorIntoClearPixels(sImage& image) {
    const glm::uvec2 size(image.shape.width, image.shape.height);
    auto* const pixels = reinterpret_cast<std::uint8_t*>(image.bytes.data());
    std::uint8_t* pixel = pixels;
    for (std::uint32_t y = 0; y < size.y; ++y)
        for (std::uint32_t x = 0; x < size.x; ++x, pixel += 4)
            if (pixel[3] == 0)
                TakeColorOfNeighbours(SumNeighbours(pixels, size, x, y), pixel);
}

std::uint32_t CutOutMipCount(const sImageShape& shape) {
    constexpr std::uint32_t fewestPixels = 64;
    std::uint32_t count = 1;
    while (std::uint64_t{shape.MipSize(count).x} * shape.MipSize(count).y >= fewestPixels)
        ++count;
    return count;
}

cMipChain::cMipChain(const sImageShape& shape, eAlpha alpha, bool keepsFirst)
    : m_isSrgb(Describe(shape.format).isSrgb), m_isCutOut(alpha == eAlpha::CutOut),
      m_isOpacity(alpha != eAlpha::Independent) {
    for (std::uint32_t mip = 0; mip < shape.mips; ++mip) {
        const glm::uvec2 size = shape.MipSize(mip);
        m_mips.push_back({size, std::vector<Rgba8>(mip != 0 || keepsFirst ? std::size_t{size.x} * size.y : 0)});
    }
    m_finished.resize(shape.mips > 1 ? m_mips[1].pixels.size() : 0);
}

void cMipChain::Make(const sImageShape& shape, eAlpha alpha, std::span<const std::byte> pixels, const Writer& write) {
    const sArea whole{{0, 0}, {shape.width, shape.height}};
    // A cut-out's alpha is tested first, which takes a copy.
    if (alpha == eAlpha::CutOut)
        cMipChain(shape, alpha).Update(whole, pixels, write);
    else
        cMipChain(shape, alpha, false).WriteSmallerMips(reinterpret_cast<const Rgba8*>(pixels.data()), whole, write);
}

void cMipChain::Update(sArea area, std::span<const std::byte> pixels, const Writer& write) {
    const std::size_t width = area.end.x - area.start.x;
    for (std::size_t y = area.start.y; y < area.end.y; ++y) {
        Rgba8* const row = &m_mips[0].pixels[y * m_mips[0].size.x + area.start.x];
        std::memcpy(row, &pixels[(y - area.start.y) * width * 4], width * 4);
        for (std::size_t x = 0; m_isCutOut && x < width; ++x)
            row[x][3] = row[x][3] >= 128 ? 255 : 0;
    }
    WriteSmallerMips(m_mips[0].pixels.data(), area, write);
}

void cMipChain::WriteSmallerMips(const Rgba8* first, sArea area, const Writer& write) {
    const auto widened = [](const sArea& inner, glm::uvec2 size) {
        return sArea{glm::max(inner.start, 1u) - 1u, glm::min(inner.end + 1u, size)};
    };
    for (std::uint32_t mip = 1; mip < m_mips.size(); ++mip) {
        area = widened({area.start / 2u, area.end / 2u}, m_mips[mip].size);
        Shrink(mip == 1 ? first : m_mips[mip - 1].pixels.data(), m_mips[mip - 1].size, m_mips[mip], area);
        // Pixels depend on their neighbours, which at an edge are on the far side.
        const glm::uvec2 size = m_mips[mip].size;
        sArea changed = widened(area, size);
        for (int axis = 0; axis < 2; ++axis) {
            if (area.start[axis] == 0 || area.end[axis] == size[axis]) {
                changed.start[axis] = 0;
                changed.end[axis] = size[axis];
            }
        }
        write(mip, changed, Finish(m_mips[mip], changed));
    }
}

void cMipChain::Shrink(const Rgba8* source, glm::uvec2 sourceSize, sMip& mip, const sArea& area) const {
    static const cTransfer srgb(true), linear(false);
    const cTransfer& transfer = m_isSrgb ? srgb : linear;
    const bool isEven = sourceSize.x % 2 == 0 && sourceSize.y % 2 == 0;
    for (std::uint32_t y = area.start.y; y < area.end.y; ++y) {
        const sTaps down = TapsOf(y, sourceSize.y);
        Rgba8* const row = &mip.pixels[std::size_t{y} * mip.size.x];
        for (std::uint32_t x = area.start.x; x < area.end.x; ++x) {
            const sFootprint pixels{source + std::size_t{y} * 2 * sourceSize.x + x * 2, sourceSize.x};
            // Halves round up and down by turns, or each mip would be a little more opaque than the last.
            const bool roundsUp = (x + y) % 2 == 0;
            row[x] = isEven && (!m_isOpacity || AreFourOpaque(pixels))
                         ? MeanOfFour(pixels, transfer, roundsUp)
                         : WeightedMean(pixels, TapsOf(x, sourceSize.x), down, m_isOpacity, transfer, roundsUp);
        }
    }
}

std::span<const std::byte> cMipChain::Finish(const sMip& mip, const sArea& area) {
    const auto* const pixels = reinterpret_cast<const std::uint8_t*>(mip.pixels.data());
    std::size_t count = 0;
    for (std::uint32_t y = area.start.y; y < area.end.y; ++y) {
        for (std::uint32_t x = area.start.x; x < area.end.x; ++x) {
            Rgba8 pixel = mip.pixels[std::size_t{y} * mip.size.x + x];
            if (m_isOpacity && pixel[3] == 0)
                TakeColorOfNeighbours(SumNeighbours(pixels, mip.size, x, y), pixel.data());
            else if (m_isCutOut && pixel[3] != 255)
                pixel[3] = TestedAlpha(pixel[3] > DitherThreshold(x, y), SumNeighbours(pixels, mip.size, x, y).a / 9);
            m_finished[count++] = pixel;
        }
    }
    return std::as_bytes(std::span(m_finished).first(count));
}

} // namespace dihedral
