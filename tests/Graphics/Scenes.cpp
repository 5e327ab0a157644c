#include "Scenes.h"

#include <algorithm>

namespace dihedral::tests {

void BindState(const cRenderState& state) {
    MakeEffect(Shaders::Unlit, state).Bind();
}

void BindTexture(const cTexture& texture, const sSampler& sampler) {
    cMaterial material = MakeMaterial();
    REQUIRE(material.SetTexture("baseColorMap", texture, sampler));
    material.Bind();
}

cTexture MakeSolid(const glm::vec4& color) {
    return MakeTexture({.width = 1, .height = 1, .format = eFormat::RGBA32Float, .pixels = std::array{color}});
}

cTexture MakeQuarters() {
    return MakeTexture(
        {.width = 2, .height = 2, .format = eFormat::RGBA32Float, .pixels = std::array{red, green, blue, yellow}});
}

Painter Quarters(int width, int height) {
    return [=](int x, int y) { return std::array{red, green, blue, yellow}[2 * x / width + 2 * (2 * y / height)]; };
}

sMeshData RectangleMesh(const sRectangle& area) {
    sMeshData mesh = GeometryFactory::GenerateFullscreenQuad();
    for (sVertex& vertex : mesh.vertices)
        vertex.position = Covering(area) * glm::vec4(vertex.position, 1);
    return mesh;
}

sMeshData ReversedQuad() {
    sMeshData quad = GeometryFactory::GenerateFullscreenQuad();
    std::reverse(quad.indices.begin(), quad.indices.end());
    return quad;
}

glm::vec2 CentreOf(int x, int y, int targetSide) {
    return glm::vec2(2 * x + 1 - targetSide, targetSide - 2 * y - 1) / static_cast<float>(targetSide);
}

cRenderTarget MakeTarget(const sRenderTargetDescriptor& descriptor) {
    cRenderTarget target;
    REQUIRE(target.Initialize(descriptor));
    return target;
}

sImage SliceOf(const sImage& volume, std::uint32_t slice) {
    const sImageShape shape{volume.shape.width, volume.shape.height, volume.shape.format};
    const auto size = static_cast<std::ptrdiff_t>(shape.Bytes());
    const auto first = volume.bytes.begin() + static_cast<std::ptrdiff_t>(slice) * size;
    return {shape, {first, first + size}};
}

bool Passes(eCompare test, float value, float stored) {
    const bool isLess = value<stored, isEqual = value == stored, isGreater = value> stored;
    return std::array{
        false, isLess, isEqual, !isGreater, isGreater, !isEqual, !isLess, true}[static_cast<std::size_t>(test)];
}

cMesh MakeSkinnedQuad(std::uint8_t firstBone, std::uint8_t secondBone) {
    struct sSkinnedVertex {
        glm::vec2 position;
        std::array<std::uint8_t, 4> bones;
        std::array<std::uint8_t, 4> weights;
    };
    const sVertexLayout layout{{{"inPosition", eVertexFormat::Float2, 0},
                                {"inBones", eVertexFormat::Uint8x4, 8},
                                {"inWeights", eVertexFormat::UNorm8x4, 12}},
                               sizeof(sSkinnedVertex)};
    const sMeshData quad = GeometryFactory::GenerateFullscreenQuad();
    std::vector<sSkinnedVertex> vertices;
    vertices.reserve(quad.vertices.size());
    for (const sVertex& vertex : quad.vertices)
        vertices.push_back({vertex.position, {firstBone, secondBone}, {204, 51}});
    const std::array<sSubmesh, 2> triangles{{{0, 3}, {3, 3}}};
    return MakeMesh({.vertices = vertices, .indices = quad.indices, .layout = &layout, .submeshes = triangles});
}

} // namespace dihedral::tests
