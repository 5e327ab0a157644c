#include "cGeneratedMips.h"

namespace dihedral::Internal {

bool cGeneratedMips::IsPicture(const sTextureSpecification& texture) {
    return IsRgba8(texture.shape.format) && texture.shape.type != eTextureType::Texture3D && !texture.isRenderTarget &&
           !texture.isStorage;
}

eAlpha cGeneratedMips::Resolve(const sTextureSpecification& texture, eAlpha alpha) {
    if (!IsPicture(texture))
        return eAlpha::Independent;
    if (alpha == eAlpha::Automatic)
        return Describe(texture.shape.format).isSrgb ? eAlpha::Opacity : eAlpha::Independent;
    return alpha;
}

cGeneratedMips::cGeneratedMips(const sTextureSpecification& specification, eAlpha alpha)
    : m_shape(specification.shape), m_alpha(Resolve(specification, alpha)),
      m_isWrittenByGpu(specification.isRenderTarget || specification.isStorage), m_isPicture(IsPicture(specification)),
      m_mayHaveClearPixels(m_alpha != eAlpha::Independent) {}

void cGeneratedMips::Adopt(bool hasClearPixels) {
    m_mayHaveClearPixels = hasClearPixels;
    m_areInStep = true;
}

void cGeneratedMips::FollowUpload(iTexture& texture, const sTextureRegion& region, bool hasClearPixels,
                                  const iTexture* mips) {
    m_chains.clear();
    m_areInStep = m_areInStep && region.mip == 0;
    if (region.mip == 0)
        m_mayHaveClearPixels = hasClearPixels || (m_mayHaveClearPixels && m_shape.Layers() > 1);
    if (!m_areInStep)
        return;
    if (mips == nullptr)
        return texture.GenerateMips();
    for (std::uint32_t mip = 1; mip < m_shape.mips; ++mip)
        texture.Copy(WholeMip(m_shape, mip, region.layer), *mips, WholeMip(m_shape, mip, 0));
}

void cGeneratedMips::GenerateFrom(iTexture& texture, std::span<const std::byte> pixels) {
    m_mayHaveClearPixels = m_alpha != eAlpha::Independent && HasClearPixels(pixels);
    if (m_isPicture && !pixels.empty()) {
        const auto layerBytes = static_cast<std::size_t>(m_shape.MipBytes(0));
        for (std::uint32_t layer = 0; layer < m_shape.Layers(); ++layer)
            cMipChain::Make(m_shape, m_alpha, pixels.subspan(layer * layerBytes, layerBytes), WriterOf(texture, layer));
    } else {
        texture.GenerateMips();
    }
    m_areInStep = !m_isWrittenByGpu;
}

cResult cGeneratedMips::Generate(iTexture& texture, const Reader& read) {
    if (m_areInStep)
        return {};
    std::vector<std::byte> pixels;
    for (std::uint32_t layer = 0; m_mayHaveClearPixels && layer < m_shape.Layers(); ++layer) {
        sImage image;
        DIHEDRAL_TRY(read(layer, image));
        pixels.insert(pixels.end(), image.bytes.begin(), image.bytes.end());
    }
    GenerateFrom(texture, pixels);
    return {};
}

cResult cGeneratedMips::FollowCopy(iTexture& texture, std::uint32_t mip, const Reader& read) {
    m_chains.clear();
    m_mayHaveClearPixels = m_alpha != eAlpha::Independent;
    return std::exchange(m_areInStep, false) && mip == 0 ? Generate(texture, read) : cResult{};
}

cResult cGeneratedMips::Write(iTexture& texture, const sTextureRegion& region, std::span<const std::byte> pixels,
                              const Reader& read) {
    const bool fillsLayer = region.mip == 0 && pixels.size() == m_shape.MipBytes(0);
    const bool keepsClearPixels = m_mayHaveClearPixels && !(fillsLayer && m_shape.Layers() == 1);
    const bool mayHaveClearPixels = keepsClearPixels || (m_alpha != eAlpha::Independent && HasClearPixels(pixels));
    const bool areInStep = m_areInStep && region.mip == 0;
    if (areInStep && mayHaveClearPixels) {
        DIHEDRAL_TRY(KeepChain(region.layer, !fillsLayer, read));
        const glm::uvec2 start(region.x, region.y);
        m_chains.at(region.layer)
            .Update({start, start + glm::uvec2(region.width, region.height)}, pixels, WriterOf(texture, region.layer));
    } else {
        m_chains.clear();
    }
    texture.Write(region, pixels);
    if (areInStep && !mayHaveClearPixels)
        texture.GenerateMips();
    m_areInStep = areInStep;
    m_mayHaveClearPixels = mayHaveClearPixels;
    return {};
}

cMipChain::Writer cGeneratedMips::WriterOf(iTexture& texture, std::uint32_t layer) {
    return [&texture, layer](std::uint32_t mip, const cMipChain::sArea& area, std::span<const std::byte> pixels) {
        const glm::uvec2 size = area.end - area.start;
        texture.Write({area.start.x, area.start.y, size.x, size.y, mip, layer, 0, 1}, pixels);
    };
}

cResult cGeneratedMips::KeepChain(std::uint32_t layer, bool needsOldPixels, const Reader& read) {
    if (m_chains.contains(layer))
        return {};
    cMipChain chain(m_shape, m_alpha);
    if (needsOldPixels) {
        sImage image;
        DIHEDRAL_TRY(read(layer, image));
        chain.Update({{0, 0}, {m_shape.width, m_shape.height}}, image.bytes, [](auto&&...) {});
    }
    m_chains.emplace(layer, std::move(chain));
    return {};
}

} // namespace dihedral::Internal
