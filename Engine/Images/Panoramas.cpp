#include "../Parallel.h"
#include "Codecs.h"
#include "Pixels.h"

#include <Dihedral/Engine/Images/Panoramas.h>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/packing.hpp>

#include <bit>
#include <cmath>
#include <cstring>
#include <numbers>

namespace dihedral {
namespace {

constexpr float halfTurn = std::numbers::pi_v<float>;
constexpr float brightestHalf = 60'000;

// Half as high as it is wide.
struct sPanorama {
    std::size_t width = 0;
    std::vector<glm::vec4> pixels{};
};

// Of a pixel's centre, from +Y.
float PolarAngle(std::size_t row, std::size_t height) {
    return halfTurn * (static_cast<float>(row) + 0.5f) / static_cast<float>(height);
}

// Each pixel is the mean of those that it covers, so a small sun keeps its energy.
template <typename PixelAt>
sPanorama Resample(std::size_t fromWidth, std::size_t fromHeight, const PixelAt& pixelAt, std::size_t width) {
    const auto visitCovered = [](std::size_t place, std::size_t size, std::size_t fromSize, const auto& visit) {
        const std::size_t start = place * fromSize, end = start + fromSize;
        for (std::size_t from = start / size; from * size < end; ++from)
            visit(from, static_cast<float>(std::min(end, (from + 1) * size) - std::max(start, from * size)));
    };
    sPanorama result{width, std::vector(width * width / 2, glm::vec4(0))};
    for (std::size_t i = 0; i < result.pixels.size(); ++i) {
        glm::vec4 sum(0);
        visitCovered(i / width, width / 2, fromHeight, [&](std::size_t y, float height) {
            const float area = height * std::sin(PolarAngle(y, fromHeight));
            visitCovered(i % width, width, fromWidth,
                         [&](std::size_t x, float share) { sum += glm::vec4(pixelAt(x, y), 1) * (area * share); });
        });
        result.pixels[i] = sum / sum.w;
    }
    return result;
}

// The GGX lobe of a surface that is seen head on. Weights depend only on the two rows and the distance along them, so
// every pixel within the lobe can be summed, which leaves no noise around a bright light.
void FilterRow(const sPanorama& source, std::size_t row, float roughness, std::span<glm::vec4> sums) {
    const std::size_t width = source.width;
    const float alpha2 = std::pow(roughness, 4.0f), polar = PolarAngle(row, width / 2);
    for (std::size_t fromRow = 0; fromRow < width / 2; ++fromRow) {
        const float fromPolar = PolarAngle(fromRow, width / 2);
        const glm::vec4* const pixels = &source.pixels[fromRow * width];
        for (std::size_t step = 0; step < width / 2; ++step) {
            const float along = std::cos(2 * halfTurn * static_cast<float>(step) / static_cast<float>(width));
            const float cosine = std::cos(polar) * std::cos(fromPolar) + std::sin(polar) * std::sin(fromPolar) * along;
            const float peakShare = alpha2 / glm::mix(1.0f, alpha2, (1 + cosine) / 2);
            if (cosine <= 0 || peakShare < 0.02f)
                break;
            const float weight = peakShare * peakShare * cosine * std::sin(fromPolar) * (step == 0 ? 0.5f : 1);
            for (std::size_t x = 0; x < width; ++x)
                sums[x] += (pixels[(x + step) & (width - 1)] + pixels[(x - step) & (width - 1)]) * weight;
        }
    }
}

cResult AppendMip(const sPanorama& source, float roughness, std::vector<std::byte>& bytes) {
    std::vector<glm::vec4> sums = roughness == 0 ? source.pixels : std::vector(source.pixels.size(), glm::vec4(0));
    DIHEDRAL_TRY(RunJobs(roughness == 0 ? 0 : source.width / 2, 0, [&](std::size_t row) {
        FilterRow(source, row, roughness, std::span(sums).subspan(row * source.width, source.width));
        return cResult{};
    }));
    for (const glm::vec4& sum : sums) {
        const glm::vec4 light = glm::min(sum / sum.w, brightestHalf);
        const std::array halves{glm::packHalf2x16({light.r, light.g}), glm::packHalf2x16({light.b, 1})};
        const auto packed = std::as_bytes(std::span(halves));
        bytes.insert(bytes.end(), packed.begin(), packed.end());
    }
    return {};
}

} // namespace

cResult PaintPanorama(std::uint32_t width, const std::function<glm::vec3(glm::vec3)>& lightFrom, sImage& panorama) {
    return CatchOutOfMemory([&]() -> cResult {
        sImage image{{width, width / 2, eFormat::RGBA32Float}, {}};
        DIHEDRAL_TRY(image.shape.Validate());
        image.bytes.resize(static_cast<std::size_t>(image.shape.Bytes()));
        for (std::size_t i = 0; i < image.bytes.size() / sizeof(glm::vec4); ++i) {
            const float polar = PolarAngle(i / width, width / 2), around = 2 * PolarAngle(i % width, width) - halfTurn;
            const glm::vec4 light(
                lightFrom({std::sin(polar) * std::cos(around), std::cos(polar), std::sin(polar) * std::sin(around)}),
                1);
            std::memcpy(&image.bytes[i * sizeof light], &light, sizeof light);
        }
        panorama = std::move(image);
        return {};
    });
}

glm::vec3 StudioLight(glm::vec3 direction) {
    const auto lamp = [&](glm::vec3 place, float radius) {
        return glm::smoothstep(std::cos(radius), std::cos(0.8f * radius), glm::dot(direction, glm::normalize(place)));
    };
    const float walls = glm::mix(0.2f, 0.36f + 0.14f * direction.y, glm::smoothstep(-0.12f, 0.04f, direction.y));
    return walls + lamp({-0.5f, 0.75f, 0.7f}, 0.33f) * glm::vec3(6, 5.8f, 5.5f) +
           lamp({0.9f, 0.3f, 0.35f}, 0.3f) * glm::vec3(2, 2.15f, 2.4f) + lamp({0.2f, 0.6f, -0.9f}, 0.25f) * 4;
}

cResult PrefilterPanorama(const sImage& panorama, std::uint32_t width, sImage& filtered) {
    return CatchOutOfMemory([&]() -> cResult {
        DIHEDRAL_TRY(ValidateImage(panorama));
        const sImageShape& shape = panorama.shape;
        const sFormatInfo& format = Describe(shape.format);
        if (shape.type != eTextureType::Texture2D || format.IsCompressed() || format.channels < 3)
            return cResult::Failure(eResult::Unsupported, "a panorama is one colour picture that is not compressed");
        if (!std::has_single_bit(width) || width < 32 || width > 512)
            return cResult::Failure(eResult::InvalidArgument, "the width is ", width,
                                    ", not a power of two from 32 to 512");
        const auto lightAt = [&](std::size_t x, std::size_t y) {
            glm::vec3 light = UnpackPixel(shape.format, &panorama.bytes[(y * shape.width + x) * format.bytesPerBlock]);
            for (int i = 0; i < 3; ++i) {
                const float value = light[i] > 0 ? std::min(light[i], 1e9f) : 0;
                light[i] = format.isSrgb ? DecodeSrgbValue(value) : value;
            }
            return light;
        };
        sImage image{{.width = width,
                      .height = width / 2,
                      .format = eFormat::RGBA16Float,
                      .mips = static_cast<std::uint32_t>(std::bit_width(width / 16))},
                     {}};
        sPanorama level = Resample(shape.width, shape.height, lightAt, width);
        for (std::uint32_t mip = 0; mip < image.shape.mips; ++mip) {
            DIHEDRAL_TRY(
                AppendMip(level, static_cast<float>(mip) / static_cast<float>(image.shape.mips - 1), image.bytes));
            const auto pixelAt = [&](std::size_t x, std::size_t y) {
                return glm::vec3(level.pixels[y * level.width + x]);
            };
            level = Resample(level.width, level.width / 2, pixelAt, level.width / 2);
        }
        filtered = std::move(image);
        return {};
    });
}

} // namespace dihedral
