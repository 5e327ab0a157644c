#include "sTextureState.h"

#include "../Types/Arithmetic.h"

#include <array>

namespace dihedral::Internal {
namespace {

cResult CompleteRegion(const sTextureState& texture, std::size_t byteCount, sTextureRegion& region) {
    DIHEDRAL_TRY(texture.CheckSubresource(region.mip, region.layer));
    const sFormatInfo& format = Describe(texture.shape.format);
    const glm::uvec3 whole = texture.shape.MipSize(region.mip);
    const glm::uvec3 start(region.x, region.y, region.z);
    glm::uvec3 size(region.width, region.height, region.depth);
    const auto refuse = [&](const auto&... why) {
        return cResult::Failure(Checks::textureRange, texture.Label(), ": the region of ", size.x, 'x', size.y, 'x',
                                size.z, " at (", start.x, ", ", start.y, ", ", start.z, ") ", why...);
    };
    for (int axis = 0; axis < 3; ++axis) {
        if (start[axis] >= whole[axis] || size[axis] > whole[axis] - start[axis])
            return refuse("reaches outside mip ", region.mip, ", which is ", whole.x, 'x', whole.y, 'x', whole.z);
        if (size[axis] == 0)
            size[axis] = whole[axis] - start[axis];
        const std::uint32_t end = start[axis] + size[axis];
        if (start[axis] % format.blockSize != 0 || (end % format.blockSize != 0 && end != whole[axis]))
            return refuse("splits the 4x4 blocks of ", format.name);
    }
    if (format.isDepth)
        return refuse("is ", format.name, ", which only drawing can fill");
    if (const std::uint64_t needed = format.RowBytes(size.x) * format.RowCount(size.y) * size.z; byteCount != needed)
        return refuse("takes ", needed, " bytes of ", format.name, ", but ", byteCount, " were given");
    region = {start.x, start.y, size.x, size.y, region.mip, region.layer, start.z, size.z};
    return {};
}

} // namespace

std::string_view NameOf(eTextureType type) {
    return Translate(std::array{"a 2D texture", "an array", "a cube map", "a 3D texture"}, type);
}

cResult sTextureState::CheckSubresource(std::uint32_t mip, std::uint32_t layer) const {
    if (mip >= shape.mips || layer >= shape.Layers())
        return cResult::Failure(Checks::textureRange, Label(), " has ", shape.mips, " mips and ", shape.Layers(),
                                " layers, so no mip ", mip, " of layer ", layer);
    return {};
}

cResult sTextureState::Update(sTextureRegion region, std::span<const std::byte> pixels,
                              const cGeneratedMips::Reader& read) {
    DIHEDRAL_TRY(CompleteRegion(*this, pixels.size(), region));
    iTexture* own = nullptr;
    DIHEDRAL_TRY(OpenForWriting(own));
    lastWriters.Note(region.mip, region.layer, cLastWriters::noTarget);
    if (generatedMips)
        return generatedMips->Write(*own, region, pixels, read);
    own->Write(region, pixels);
    return {};
}

cResult sTextureState::OpenForReading(const iTexture*& own) {
    native.SendDraws(); // first, since they may move the pixels to the page
    DIHEDRAL_TRY(RestoreOwnCopy());
    isUsedAlone = isUsedAlone || (page != nullptr && page->Holds(*this));
    own = &native.Get();
    return {};
}

cResult sTextureState::OpenForWriting(iTexture*& own) {
    const iTexture* present = nullptr;
    DIHEDRAL_TRY(OpenForReading(present));
    if (page != nullptr)
        page->NoteChange(*this);
    own = &native.Change();
    return {};
}

cResult sTextureState::PrepareAlone(bool asArray) {
    isUsedAlone = true;
    DIHEDRAL_TRY(RestoreOwnCopy());
    return asArray && !arrayView ? native.Get().ViewAsArray(arrayView) : cResult{};
}

cResult sTextureState::RestoreOwnCopy() {
    if (native)
        return {};
    std::unique_ptr<iTexture> own;
    DIHEDRAL_TRY(page->CopyOut(*this, own));
    native.Reset(std::move(own));
    return {};
}

void sTextureState::FreeOwnCopyIfUnused() {
    if (isUsedAlone)
        return;
    arrayView.reset();
    native.Reset();
}

void sTextureState::TakeContentsOf(sTextureState& other) {
    native.Swap(other.native);
    arrayView.swap(other.arrayView);
    generatedMips.swap(other.generatedMips);
    std::swap<sTextureSpecification>(*this, other);
    if (page != nullptr)
        page->Remove(*this);
}

void sTextureState::Release() {
    if (page != nullptr)
        page->Remove(*this);
    generatedMips.reset();
    arrayView.reset();
    native.Reset();
}

} // namespace dihedral::Internal
