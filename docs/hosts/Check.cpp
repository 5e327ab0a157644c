#include "Check.h"

#include <glm/gtc/color_space.hpp>

#include <cmath>
#include <limits>

namespace example {
namespace {

enum ePart : std::uint8_t { Wall, Box, Bar, Nothing };

// Its points are corner + u * along + v * up, with u and v from 0 to 1.
struct sFace {
    glm::vec3 corner;
    glm::mat3 toCoordinates; // u, v and the height above it
    glm::vec3 color;
    ePart part;
};

struct sSight {
    const sFace* nearest = nullptr;
    std::array<bool, Nothing> meets{};
};

sFace FaceOf(glm::vec3 corner, glm::vec3 along, glm::vec3 up, glm::vec3 color, ePart part) {
    return {corner, glm::inverse(glm::mat3(along, up, glm::cross(along, up))), color, part};
}

std::vector<sFace> FacesOf(int frame) {
    std::vector<sFace> faces;
    for (const ePart part : {Wall, Bar}) {
        const std::span<const sGameVertex> corners = GameCorners().subspan(part == Wall ? 0 : wallCorners);
        faces.push_back(FaceOf(corners[0].position, corners[1].position - corners[0].position,
                               corners[5].position - corners[0].position, corners[0].color, part));
    }
    // Each face of the box starts at its corner that has the lowest coordinates.
    const glm::mat4 transform = BoxTransform(frame);
    for (const sVertex& vertex : BoxMesh().vertices) {
        const int axis = vertex.normal.x != 0 ? 0 : vertex.normal.y != 0 ? 1 : 2;
        const int along = (axis + 1) % 3, up = (axis + 2) % 3;
        if (vertex.position[along] < 0 && vertex.position[up] < 0)
            faces.push_back(FaceOf(transform * glm::vec4(vertex.position, 1),
                                   transform[along] * vertex.position[along] * -2.f,
                                   transform[up] * vertex.position[up] * -2.f, vertex.color, Box));
    }
    return faces;
}

sSight Look(std::span<const sFace> faces, glm::vec3 ray) {
    sSight sight;
    float nearest = std::numeric_limits<float>::infinity();
    for (const sFace& face : faces) {
        const glm::vec3 start = face.toCoordinates * (eye - face.corner);
        const glm::vec3 step = face.toCoordinates * ray;
        const float distance = -start.z / step.z;
        const glm::vec3 place = start + step * distance;
        if (!(distance > 0 && place.x >= 0 && place.x <= 1 && place.y >= 0 && place.y <= 1))
            continue;
        sight.meets[face.part] = true;
        if (distance < nearest) {
            nearest = distance;
            sight.nearest = &face;
        }
    }
    return sight;
}

} // namespace

cResult CheckFrame(const sImage& image, int frame) {
    const std::vector<sFace> faces = FacesOf(frame);
    const glm::vec3 forward = glm::normalize(-eye);
    const glm::vec3 right = glm::normalize(glm::cross(forward, {0, 1, 0}));
    const glm::vec2 size(image.shape.width, image.shape.height);
    const auto look = [&](glm::vec2 pixel) {
        const glm::vec2 offset = (pixel * 2.f - size) * (std::tan(fieldOfView / 2) / size.y);
        return Look(faces, forward + right * offset.x + glm::cross(forward, right) * offset.y);
    };

    std::array<std::array<bool, Nothing>, Nothing> hides{};
    constexpr std::uint32_t spacing = 3; // keeps an unoptimised build quick
    for (std::uint32_t y = 0; y < image.shape.height; y += spacing) {
        for (std::uint32_t x = y / spacing % spacing; x < image.shape.width; x += spacing) {
            const sSight sight = look(glm::vec2(x, y) + 0.5f);
            const glm::vec3 expected = sight.nearest ? glm::convertLinearToSRGB(sight.nearest->color) : glm::vec3(0);
            const glm::vec3 actual = image.Pixel(x, y);
            const bool isRight = glm::all(glm::lessThan(glm::abs(actual - expected), glm::vec3(2.f / 255)));
            // A pixel whose centre is all but on an edge may go either way.
            const auto differsAt = [&](float dx, float dy) {
                return look(glm::vec2(x, y) + glm::vec2(dx, dy)).nearest != sight.nearest;
            };
            if (!isRight && !differsAt(0.4f, 0.4f) && !differsAt(0.6f, 0.4f) && !differsAt(0.4f, 0.6f) &&
                !differsAt(0.6f, 0.6f))
                return cResult::Failure(eResult::InvalidState, "pixel (", x, ", ", y, ") is (", actual.r, ", ",
                                        actual.g, ", ", actual.b, "), not (", expected.r, ", ", expected.g, ", ",
                                        expected.b, ')');
            for (int part = 0; isRight && sight.nearest != nullptr && part < Nothing; ++part)
                hides[sight.nearest->part][part] |= sight.meets[part];
        }
    }
    if (!hides[Wall][Box] || !hides[Box][Wall] || !hides[Bar][Box] || !hides[Box][Bar])
        return cResult::Failure(eResult::InvalidState, "the box does not cut through both the wall and the bar");
    return {};
}

} // namespace example
