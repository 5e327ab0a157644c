#pragma once

#include "Harness.h"

#include <glm/packing.hpp>

#include <thread>

namespace dihedral::tests {

/// Runs `work` on another thread, and waits for it without running a frame.
template <typename Work>
cResult OnWorker(const Work& work) {
    cResult result;
    std::thread([&] { result = work(); }).join();
    return result;
}

/// What a worker makes in order to draw a square of one colour.
struct sTile {
    cMesh mesh;
    cTexture texture;
    cEffect effect;
    cMaterial material;
    static inline const sMeshData wholeQuad = GeometryFactory::GenerateFullscreenQuad();

    cResult Make(const sRectangle& area, const glm::vec4& color, std::uint32_t textureSide = 4) {
        sMeshData quad = wholeQuad;
        for (sVertex& vertex : quad.vertices)
            vertex.position = Covering(area) * glm::vec4(vertex.position, 1);
        const std::vector<std::uint32_t> pixels(std::size_t{textureSide} * textureSide, glm::packUnorm4x8(color));
        DIHEDRAL_TRY(mesh.Initialize(quad));
        DIHEDRAL_TRY(
            texture.Initialize({.width = textureSide, .height = textureSide, .mips = allMips, .pixels = pixels}));
        DIHEDRAL_TRY(effect.Initialize({.shader = Shaders::Unlit}));
        DIHEDRAL_TRY(material.Initialize(effect));
        return material.SetTexture("baseColorMap", texture);
    }
    bool IsReady() const { return mesh.IsReady() && material.IsReady(); }
    void Draw() const {
        material.Bind();
        mesh.Draw();
    }
};

} // namespace dihedral::tests
