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

// Makes textures, and knows which ones the device can have.
class cTextureFactory {
public:
    cTextureFactory(iBackend& backend, cResourceList& resources, cWaitingDraws& draws)
        : m_backend(backend), m_resources(resources), m_draws(draws) {}

    // What the driver supports, less what the other API could not do with the format.
    sFormatSupport Support(eFormat format);
    cResult Create(const sTextureDescriptor& descriptor, std::shared_ptr<sTextureState>& texture);
    // Leaves the contents undefined.
    cResult CreateBlank(const sTextureSpecification& specification, std::string_view name,
                        std::shared_ptr<sTextureState>& texture);

private:
    cResult CheckAgainstDevice(const sTextureSpecification& texture);
    cResult CreateNativeFor(const sTextureState& texture, std::unique_ptr<iTexture>& native);
    cResult Clear(const sTextureState& texture, iTexture& native);

    iBackend& m_backend;
    cResourceList& m_resources;
    cWaitingDraws& m_draws;
    std::array<std::optional<sFormatSupport>, static_cast<std::size_t>(eFormat::Count)> m_formats;
};

} // namespace dihedral::Internal
