// The only file that sees stb_truetype. All of it has internal linkage, so a game can link its own copy.

#include "Rasterizer.h"

#include <glm/common.hpp>
#include <glm/vec4.hpp>

#include <cmath>
#include <cstring>
#include <memory_resource>

#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_assert(condition) static_cast<void>(0)
// stb does not check every allocation, so they throw, and are all freed together.
#define STBTT_malloc(size, memory) (static_cast<std::pmr::memory_resource*>(memory)->allocate((size) + 1))
#define STBTT_free(block, memory) (static_cast<void>(block), static_cast<void>(memory))
#include <stb_truetype.h>

namespace dihedral::Internal {
namespace {

// stb takes 16-bit coordinates.
constexpr float stepsInPixel = 16;

void AddStep(std::vector<stbtt_vertex>& path, int type, glm::vec2 to, glm::vec2 control = glm::vec2(0)) {
    const glm::vec<4, stbtt_vertex_type> steps(glm::round(glm::vec4(to, control) * stepsInPixel));
    path.push_back({steps.x, steps.y, steps.z, steps.w, 0, 0, static_cast<unsigned char>(type), 0});
}

// Between two control points, the curve passes through their middle.
void AddContour(std::vector<stbtt_vertex>& path, std::span<const sOutlinePoint> points) {
    const auto endOf = [](const sOutlinePoint& point, const sOutlinePoint& next) {
        return point.isOnCurve  ? point.position
               : next.isOnCurve ? next.position
                                : (point.position + next.position) / 2.0f;
    };
    AddStep(path, STBTT_vmove, endOf(points.back(), points.front()));
    for (std::size_t i = 0; i < points.size(); ++i)
        AddStep(path, points[i].isOnCurve ? STBTT_vline : STBTT_vcurve,
                endOf(points[i], points[(i + 1) % points.size()]), points[i].position);
}

} // namespace

void RasterizeGlyph(const Outline& outline, float emSize, float shift, int longestSide, sGlyphImage& image) {
    glm::vec2 least = outline[0].position;
    glm::vec2 most = least;
    for (const sOutlinePoint& point : outline) {
        least = glm::min(least, point.position);
        most = glm::max(most, point.position);
    }
    // Rounding outwards and the border add up to two pixels on each side.
    const auto room = static_cast<float>(longestSide - 5);
    const float extent = std::max(most.x - least.x, most.y - least.y);
    image.emSize = extent * emSize > room ? room / extent : emSize;
    const auto toPixels = [&](glm::vec2 point) {
        return glm::vec2(point.x * image.emSize + shift, -point.y * image.emSize);
    };
    image.corner = glm::ivec2(glm::floor(toPixels({least.x, most.y}))) - 1;
    image.size = glm::ivec2(glm::ceil(toPixels({most.x, least.y}))) + 1 - image.corner;
    image.coverage.assign(static_cast<std::size_t>(image.size.x) * image.size.y, 0);

    std::vector<stbtt_vertex> path;
    Outline contour;
    for (const sOutlinePoint& point : outline) {
        contour.push_back({toPixels(point.position) - glm::vec2(image.corner), point.isOnCurve});
        if (point.endsContour) {
            AddContour(path, contour);
            contour.clear();
        }
    }
    constexpr float flatness = 0.05f; // in pixels
    std::pmr::monotonic_buffer_resource memory;
    stbtt__bitmap bitmap{image.size.x, image.size.y, image.size.x, image.coverage.data()};
    stbtt_Rasterize(&bitmap, flatness, path.data(), static_cast<int>(path.size()), 1 / stepsInPixel, 1 / stepsInPixel,
                    0, 0, 0, 0, 0, static_cast<std::pmr::memory_resource*>(&memory));
}

} // namespace dihedral::Internal
