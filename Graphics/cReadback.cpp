#include "Device/Calls.h"
#include "Resources/sReadbackState.h"

#include <Dihedral/Graphics/cReadback.h>

namespace dihedral {

using namespace Internal;

namespace {

cResult PrepareRequest(sDevice& device, cReadback& readback, const sImageShape& shape, std::string_view name,
                       sReadbackState*& state) {
    state = sAccess::State<sReadbackState>(readback);
    if (!readback.IsInitialized() || state->shape != shape) {
        const auto made = device.resources.Make<sReadbackState>("readback", name);
        made->shape = shape;
        DIHEDRAL_TRY(device.backend->CreateReadback(shape, made->native).Within(made->Label()));
        sAccess::Assign(readback, made);
        state = made.get();
    }
    state->isFrame = false;
    return {};
}

cResult RequestTexture(sDevice& device, cReadback& readback, sTextureState& source, std::uint32_t mip,
                       std::uint32_t layer) {
    const glm::uvec3 size = source.shape.MipSize(mip);
    const eTextureType type =
        source.shape.type == eTextureType::Texture3D ? eTextureType::Texture3D : eTextureType::Texture2D;
    sReadbackState* state = nullptr;
    DIHEDRAL_TRY(
        PrepareRequest(device, readback, {size.x, size.y, source.shape.format, type, size.z}, source.Name(), state));
    const iTexture* texture = nullptr;
    DIHEDRAL_TRY(source.OpenForReading(texture));
    state->native->Copy({texture, mip, layer});
    return {};
}

} // namespace

cResult cReadback::Request(const cTexture& texture, std::uint32_t mip, std::uint32_t layer) {
    return WithDevice("cReadback::Request", [&](sDevice& device) -> cResult {
        sTextureState* source = nullptr;
        DIHEDRAL_TRY(Usable(texture, "texture", source));
        DIHEDRAL_TRY(source->CheckSubresource(mip, layer));
        DIHEDRAL_TRY(source->CheckHasOneSample());
        DIHEDRAL_TRY(source->CheckByteOrder());
        if (device.frame.Encoder().DrawsInto(*source, {mip, 1, layer, 1}))
            return cResult::Failure(Checks::targetInUse, source->Label(),
                                    " cannot be read until the pass that draws into it has ended");
        return RequestTexture(device, *this, *source, mip, layer);
    });
}

cResult cReadback::Request(const cBuffer& buffer, std::size_t offset, std::size_t size) {
    return WithDevice("cReadback::Request", [&](sDevice& device) -> cResult {
        sBufferState* source = nullptr;
        DIHEDRAL_TRY(Usable(buffer, "buffer", source));
        // From the very end there is nothing to read, which the check of 4 bytes then says.
        const std::size_t count = size != 0 ? size : offset < source->size ? source->size - offset : 4;
        DIHEDRAL_TRY(source->CheckRange(offset, count));
        sReadbackState* state = nullptr;
        DIHEDRAL_TRY(PrepareRequest(device, *this, {static_cast<std::uint32_t>(count), 1, eFormat::None},
                                    source->Name(), state));
        state->native->Copy(source->native.UpToDate(), offset);
        return {};
    });
}

cResult cReadback::RequestFrame() {
    return WithDevice("cReadback::RequestFrame", [&](sDevice& device) -> cResult {
        // Draws that are waiting belong to the next frame, which replaces the last.
        device.frame.SendWaitingDraws();
        sTextureState* frame = nullptr;
        cWindowTarget* window = nullptr;
        DIHEDRAL_TRY(device.windows.NeedSelected(window));
        DIHEDRAL_TRY(window->ShownFrame(frame));
        DIHEDRAL_TRY(RequestTexture(device, *this, *frame, 0, 0));
        sAccess::State<sReadbackState>(*this)->isFrame = true;
        return {};
    });
}

bool cReadback::IsReady() const {
    return OwnDevice() != nullptr && IsInitialized() && sAccess::State<sReadbackState>(*this)->native->IsReady();
}

cResult cReadback::Read(sImage& image) const {
    return WithDevice("cReadback::Read", [&](sDevice&) -> cResult {
        sReadbackState* state = nullptr;
        DIHEDRAL_TRY(Usable(*this, "readback", state));
        if (state->shape.format == eFormat::None)
            return cResult::Failure(Checks::readbackOutput, state->Label(), " holds a buffer's bytes, not an image");
        // A capture in every frame reuses the image's memory.
        std::vector<std::byte> resized(image.bytes.size() != state->Size() ? state->Size() : 0);
        DIHEDRAL_TRY(Read(resized.empty() ? image.bytes : resized));
        if (!resized.empty())
            image.bytes = std::move(resized);
        image.shape = state->shape;
        return {};
    });
}

cResult cReadback::Read(std::span<std::byte> output) const {
    return WithDevice("cReadback::Read", [&](sDevice&) -> cResult {
        sReadbackState* state = nullptr;
        DIHEDRAL_TRY(Usable(*this, "readback", state));
        return state->Read(output);
    });
}

} // namespace dihedral
