#include "cBloom.h"

#include "Materials.h"

#include <Shaders/Blur.h>

#include <glm/common.hpp>

namespace mygame {

using namespace dihedral;

namespace {

constexpr sSampler clampedToEdge{.wrap = eWrap::Clamp};

} // namespace

cResult cBloom::Initialize(std::uint32_t samples, const Shaders::ToneMapMaterial& toneMapping) {
    m_samples = samples;
    m_scene.CleanUp();
    m_chain.CleanUp();
    DIHEDRAL_TRY(InitializeMaterial(m_shrink, Shaders::Blur, cRenderState::Overlay(), "Shrink"));
    DIHEDRAL_TRY(InitializeMaterial(m_grow, Shaders::Blur, cRenderState::Overlay(sBlend::Additive()), "Grow"));
    DIHEDRAL_TRY(InitializeMaterial(m_toneMap, Shaders::ToneMap, cRenderState::Overlay(), "Tone mapping"));
    return m_toneMap.SetConstants(toneMapping);
}

cResult cBloom::BeginScene(glm::uvec2 size) {
    if (size != m_scene.Size()) {
        DIHEDRAL_TRY(m_scene.Initialize({.name = "Scene",
                                         .width = size.x,
                                         .height = size.y,
                                         .colors = {{eFormat::RGBA16Float}},
                                         .depth = {eFormat::Depth32Float},
                                         .samples = m_samples}));
    }
    Graphics::BeginPass({.name = "Scene", .target = &m_scene});
    return {};
}

cResult cBloom::EndScene() {
    Graphics::EndPass();
    return Show(m_scene.Color());
}

cResult cBloom::Show(const cTexture& scene) {
    DIHEDRAL_TRY(FitChain(scene.Shape().MipSize(0)));
    const auto readMip = [&](cMaterial& material, std::string_view name, std::uint32_t mip) {
        return material.SetTexture(name, m_chain, clampedToEdge, {.mip = mip, .mips = 1});
    };

    // Each level blurs twice as wide as the one before, and their sum is a sharp glow with a long tail.
    const std::uint32_t mips = m_chain.Shape().mips;
    Graphics::BeginScope("Bloom");
    for (std::uint32_t mip = 0; mip < mips; ++mip) {
        DIHEDRAL_TRY(mip == 0 ? m_shrink.SetTexture("source", scene, clampedToEdge)
                              : readMip(m_shrink, "source", mip - 1));
        Graphics::DrawFullScreen(m_shrink, {.name = "Shrink", .target = &m_levels[mip]});
    }
    for (std::uint32_t mip = mips - 1; mip > 0; --mip) {
        DIHEDRAL_TRY(readMip(m_grow, "source", mip));
        Graphics::DrawFullScreen(m_grow, {.name = "Grow", .target = &m_levels[mip - 1], .keep = true});
    }
    Graphics::EndScope();

    DIHEDRAL_TRY(m_toneMap.SetTexture("sceneMap", scene, clampedToEdge));
    DIHEDRAL_TRY(readMip(m_toneMap, "bloomMap", 0));
    Graphics::DrawFullScreen(m_toneMap, {.name = "Tone mapping"});
    return {};
}

cResult cBloom::FitChain(glm::uvec2 sceneSize) {
    const glm::uvec2 size = glm::max(sceneSize / 2u, 1u);
    if (size == glm::uvec2(m_chain.Shape().MipSize(0)))
        return {};
    cTexture chain;
    m_levels.resize(std::min(sImageShape{size.x, size.y}.FullMipCount(), 5u));
    DIHEDRAL_TRY(chain.Initialize({.name = "Bloom",
                                   .width = size.x,
                                   .height = size.y,
                                   .format = eFormat::RGBA16Float,
                                   .mips = static_cast<std::uint32_t>(m_levels.size()),
                                   .renderTarget = true}));
    for (std::uint32_t mip = 0; mip < m_levels.size(); ++mip)
        DIHEDRAL_TRY(
            m_levels[mip].Initialize({.name = Concat("Bloom ", mip), .colors = {{.texture = &chain, .mip = mip}}}));
    m_chain = std::move(chain);
    return {};
}

} // namespace mygame
