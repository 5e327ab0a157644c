#pragma once

#include "../Backend/iBackend.h"
#include "../cGeneratedMips.h"
#include "cResourceState.h"

// What lies behind the resources that other resources, and the frame, refer to.
namespace dihedral::Internal {

struct sBufferState final : cResourceState {
    using cResourceState::cResourceState;

    std::size_t size = 0;
    std::unique_ptr<iBuffer> native;

    void Measure(sMemoryStatistics& memory) const override { memory.buffers += size; }
    void Release(sDevice&) override { native.reset(); }
    // Whether [offset, offset + count) lies within the buffer, on multiples of 4.
    cResult CheckRange(std::size_t offset, std::size_t count) const;
};

struct sTextureState final : cResourceState, sTextureSpecification {
    using cResourceState::cResourceState;

    std::unique_ptr<iTexture> native;
    std::unique_ptr<cGeneratedMips> generatedMips; // if `generatesMips`

    void Measure(sMemoryStatistics& memory) const override { memory.textures += native ? shape.Bytes() * samples : 0; }
    void Release(sDevice&) override {
        generatedMips.reset();
        native.reset();
    }
    cResult CheckSubresource(std::uint32_t mip, std::uint32_t layer) const;
};

// What the driver supports, less what the other API could not do with the format.
sFormatSupport SupportOf(sDevice& device, eFormat format);
// Checks the specification against the device, and leaves the contents undefined.
cResult CreateBlankTexture(sDevice& device, const sTextureSpecification& specification, std::string_view name,
                           std::shared_ptr<sTextureState>& texture);
cResult CreateTexture(sDevice& device, const sTextureDescriptor& descriptor, std::shared_ptr<sTextureState>& texture);
std::string_view NameOf(eTextureType type);

struct sTargetState final : cResourceState {
    using cResourceState::cResourceState;

    glm::uvec2 size{0};
    std::uint32_t samples = 1;
    std::vector<cTexture> colors;
    cTexture depth;
    eFormat depthFormat = eFormat::None;
    std::vector<std::shared_ptr<sTextureState>> multisampled;
    std::unique_ptr<iTarget> native;

    void Release(sDevice&) override;
    bool DrawsInto(const cResourceState* texture) const;
};

cResult CreateTarget(sDevice& device, const sRenderTargetDescriptor& descriptor, std::shared_ptr<sTargetState>& target);

// What a texture or a target starts as.
inline const sClear initialContents{glm::vec4(0), 1.0f, std::uint8_t{0}};

} // namespace dihedral::Internal
