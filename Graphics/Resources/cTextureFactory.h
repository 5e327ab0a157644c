#pragma once

#include "../Backend/iBackend.h"
#include "sTextureState.h"

namespace dihedral::Internal {

// What a texture or a target starts as.
inline const sClear initialContents{glm::vec4(0), 1.0f, std::uint8_t{0}};

// Direct3D 11 has no compressed texture that ends in part of a block, and OpenGL has few compressed formats in 3D.
bool CanStayCompressed(const sImageShape& shape);

// A target of that one place in the texture.
sTargetSpecification TargetOf(const sTextureSpecification& texture, const sSubresource& place);

// How many mips of each layer so many bytes hold.
cResult CountGivenMips(const sTextureSpecification& texture, std::size_t byteCount, std::uint32_t& mips);

// Gives `visit` the region and the pixels of each.
template <typename Visit>
void ForEachGivenMip(const sImageShape& shape, std::uint32_t mips, std::span<const std::byte> pixels, Visit visit) {
    for (std::uint32_t layer = 0; layer < shape.Layers(); ++layer) {
        for (std::uint32_t mip = 0; mip < mips; ++mip) {
            const auto size = static_cast<std::size_t>(shape.MipBytes(mip));
            visit(WholeMip(shape, mip, layer), pixels.first(size));
            pixels = pixels.subspan(size);
        }
    }
}

// Makes textures, and knows which ones the device can have.
class cTextureFactory {
public:
    cTextureFactory(iBackend& backend, cResourceList& resources, cWaitingDraws& draws);

    // Any thread may call these two. The first is what the driver supports, less what the other API could not do with
    // the format. The second checks a texture, and makes it without its native one.
    sFormatSupport Support(eFormat format) const {
        return format < eFormat::Count ? m_formats[static_cast<std::size_t>(format)] : sFormatSupport{};
    }
    cResult Plan(const sTextureDescriptor& descriptor, std::shared_ptr<sTextureState>& texture) const;

    cResult Create(const sTextureDescriptor& descriptor, std::shared_ptr<sTextureState>& texture);
    // Leaves the contents undefined.
    cResult CreateBlank(const sTextureSpecification& specification, std::string_view name,
                        std::shared_ptr<sTextureState>& texture);
    cResult CreateNativeFor(const sTextureState& texture, std::unique_ptr<iTexture>& native);
    cResult Clear(const sTextureState& texture, iTexture& native);

private:
    sFormatSupport AskSupport(eFormat format) const;
    cResult CheckAgainstDevice(const sTextureSpecification& texture) const;
    static cResult Fill(sTextureState& texture, iTexture& native, std::span<const std::byte> pixels);

    iBackend& m_backend;
    cResourceList& m_resources;
    cWaitingDraws& m_draws;
    std::array<sFormatSupport, static_cast<std::size_t>(eFormat::Count)> m_formats{};
};

} // namespace dihedral::Internal
