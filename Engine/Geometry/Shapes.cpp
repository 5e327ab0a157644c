#include "ShapeBuilding.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace dihedral::GeometryFactory {
namespace {

constexpr glm::vec3 axisX{1, 0, 0};
constexpr glm::vec3 axisY{0, 1, 0};
constexpr glm::vec3 axisZ{0, 0, 1};
constexpr glm::vec4 cornerColors[] = {{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}, {1, 1, 0, 1}};

void AddQuadIndices(sMeshData& mesh, std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
    mesh.indices.insert(mesh.indices.end(), {a, b, c, c, d, a});
}

void AddUnitSquare(sMeshData& mesh, glm::vec3 centre, glm::vec3 right, glm::vec3 up) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const glm::vec2 uv : {glm::vec2(0, 0), glm::vec2(1, 0), glm::vec2(1, 1), glm::vec2(0, 1)})
        mesh.vertices.push_back({.position = centre + right * (uv.x - 0.5f) + up * (uv.y - 0.5f),
                                 .normal = glm::cross(right, up),
                                 .uv = uv,
                                 .tangent = {right, 1}});
    AddQuadIndices(mesh, first, first + 1, first + 2, first + 3);
}

} // namespace

sMeshData GenerateTriangle() {
    return BuildShape([](sMeshData& mesh) {
        mesh.vertices = {{.position = {0, 0.5f, 0}, .color = cornerColors[0], .uv = {0.5f, 1}},
                         {.position = {-0.5f, -0.5f, 0}, .color = cornerColors[1], .uv = {0, 0}},
                         {.position = {0.5f, -0.5f, 0}, .color = cornerColors[2], .uv = {1, 0}}};
        mesh.indices = {0, 1, 2};
    });
}

sMeshData GenerateQuad() {
    return BuildShape([](sMeshData& mesh) {
        AddUnitSquare(mesh, glm::vec3(0), axisX, axisY);
        for (std::size_t i = 0; i < std::size(cornerColors); ++i)
            mesh.vertices[i].color = cornerColors[i];
    });
}

sMeshData GenerateFullscreenQuad() {
    return BuildShape([](sMeshData& mesh) {
        AddUnitSquare(mesh, glm::vec3(0), axisX, axisY);
        for (sVertex& vertex : mesh.vertices)
            vertex.position *= 2;
    });
}

sMeshData GenerateCube() {
    return GenerateBox(glm::vec3(0), glm::vec3(1));
}

sMeshData GenerateBox(glm::vec3 centre, glm::vec3 size) {
    return BuildShape([&](sMeshData& mesh) {
        for (const glm::vec3 normal : {axisZ, -axisZ, axisX, -axisX, axisY, -axisY}) {
            const glm::vec3 up = normal.y == 0 ? axisY : -normal.y * axisZ;
            AddUnitSquare(mesh, normal * 0.5f, glm::cross(up, normal), up);
        }
        for (sVertex& vertex : mesh.vertices)
            vertex.position = centre + vertex.position * glm::abs(size);
    });
}

sMeshData GeneratePlane(glm::vec2 size, int columns, int rows) {
    return BuildShape([&](sMeshData& mesh) {
        const glm::uvec2 cells(ClampDivisions(columns, 1), ClampDivisions(rows, 1));
        const std::uint32_t stride = cells.x + 1;
        mesh.vertices.reserve(stride * (cells.y + 1));
        for (std::uint32_t row = 0; row <= cells.y; ++row) {
            for (std::uint32_t column = 0; column <= cells.x; ++column) {
                const glm::vec2 uv = glm::vec2(column, row) / glm::vec2(cells);
                const glm::vec2 point = (uv - 0.5f) * glm::abs(size);
                mesh.vertices.push_back({.position = {point.x, 0, -point.y}, .normal = axisY, .uv = uv});
                const std::uint32_t here = row * stride + column;
                if (row < cells.y && column < cells.x)
                    AddQuadIndices(mesh, here, here + 1, here + stride + 1, here + stride);
            }
        }
    });
}

std::vector<sVertex> GenerateTriangleVertices() {
    return GenerateTriangle().vertices;
}

std::vector<std::uint32_t> GenerateTriangleIndices() {
    return GenerateTriangle().indices;
}

std::vector<sVertex> GenerateQuadVertices() {
    return GenerateQuad().vertices;
}

std::vector<std::uint32_t> GenerateQuadIndices() {
    return GenerateQuad().indices;
}

std::vector<sVertex> GenerateFullscreenQuadVertices() {
    return GenerateFullscreenQuad().vertices;
}

std::vector<std::uint32_t> GenerateFullscreenQuadIndices() {
    return GenerateFullscreenQuad().indices;
}

std::vector<sVertex> GenerateCubeVertices() {
    return GenerateCube().vertices;
}

std::vector<std::uint32_t> GenerateCubeIndices() {
    return GenerateCube().indices;
}

std::vector<sVertex> GenerateSphereVertices(int sectors, int stacks) {
    return GenerateSphere(sectors, stacks).vertices;
}

std::vector<std::uint32_t> GenerateSphereIndices(int sectors, int stacks) {
    return GenerateSphere(sectors, stacks).indices;
}

} // namespace dihedral::GeometryFactory
