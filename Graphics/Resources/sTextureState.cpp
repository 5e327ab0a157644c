#include "sTextureState.h"

#include "../Types/Arithmetic.h"

#include <algorithm>
#include <array>

namespace dihedral::Internal {
namespace {

template <typename... Parts>
cResult BadRegion(const sTextureState& texture, const sTextureRegion& region, const Parts&... why) {
    return cResult::Failure(Checks::textureRange, texture.Label(), ": the region of ", region.width, 'x', region.height,
                            'x', region.depth, " at (", region.x, ", ", region.y, ", ", region.z, ") ", why...);
}

} // namespace

std::string_view NameOf(eTextureType type) {
    return Translate(std::array{"a 2D texture", "an array", "a cube map", "a 3D texture", "an array of cube maps"},
                     type);
}

cResult sTextureState::CheckSubresource(std::uint32_t mip, std::uint32_t layer) const {
    if (mip >= shape.mips || layer >= shape.Layers())
        return cResult::Failure(Checks::textureRange, Label(), " has ", shape.mips, " mips and ", shape.Layers(),
                                " layers, so no mip ", mip, " of layer ", layer);
    return {};
}

cResult sTextureState::CheckHasOneSample() const {
    if (samples != 1)
        return cResult::Failure(Checks::formatSupport, Label(), " has ", samples,
                                " samples, which only a shader can read");
    return {};
}

cResult sTextureState::CheckByteOrder() const {
    if (abilities.isBgra)
        return cResult::Failure(Checks::formatSupport, Label(),
                                " has blue first; go through a copy in another texture");
    return {};
}

cResult sTextureState::CheckView(const sTextureView& view) const {
    DIHEDRAL_TRY(CheckSubresource(view.mip, view.layer));
    if (view.mips > shape.mips - view.mip || view.layers > shape.Layers() - view.layer)
        return cResult::Failure(Checks::textureRange, Label(), " has ", shape.mips, " mips and ", shape.Layers(),
                                " layers, so no ", view.mips, " mips from ", view.mip, " of ", view.layers,
                                " layers from ", view.layer);
    return {};
}

cResult sTextureState::CompleteRegion(sTextureRegion& region) const {
    DIHEDRAL_TRY(CheckHasOneSample());
    DIHEDRAL_TRY(CheckSubresource(region.mip, region.layer));
    const sFormatInfo& format = Describe(shape.format);
    const glm::uvec3 whole = shape.MipSize(region.mip);
    const glm::uvec3 start(region.x, region.y, region.z);
    const std::array sizes{&region.width, &region.height, &region.depth};
    for (int axis = 0; axis < 3; ++axis) {
        std::uint32_t& size = *sizes[axis];
        if (start[axis] >= whole[axis] || size > whole[axis] - start[axis])
            return BadRegion(*this, region, "reaches outside mip ", region.mip, ", which is ", whole.x, 'x', whole.y,
                             'x', whole.z);
        if (size == 0)
            size = whole[axis] - start[axis];
        const std::uint32_t end = start[axis] + size;
        if (axis < 2 && (start[axis] % format.blockSize != 0 || (end % format.blockSize != 0 && end != whole[axis])))
            return BadRegion(*this, region, "splits the 4x4 blocks of ", format.name);
    }
    return {};
}

sViewShape sTextureState::ShapeOf(const sTextureView& view, bool asArray) const {
    // A file that is loaded again may have lost mips or layers.
    const auto fit = [](std::uint32_t first, std::uint32_t count, std::uint32_t all) {
        first = std::min(first, all - 1);
        return std::pair(first, count == 0 ? all - first : std::min(count, all - first));
    };
    const auto [mip, mips] = fit(view.mip, view.mips, shape.mips);
    const auto [layer, layers] = fit(view.layer, view.layers, shape.Layers());
    return {{mip, mips, layer, layers}, asArray || layers != shape.Layers() ? eTextureType::Array : shape.type};
}

cResult sTextureState::CompleteUpdate(sTextureRegion& region, std::size_t byteCount) const {
    DIHEDRAL_TRY(CompleteRegion(region));
    DIHEDRAL_TRY(CheckByteOrder());
    const sFormatInfo& format = Describe(shape.format);
    if (format.isDepth)
        return BadRegion(*this, region, "is ", format.name, ", which only drawing can fill");
    if (const std::uint64_t needed = format.RowBytes(region.width) * format.RowCount(region.height) * region.depth;
        byteCount != needed)
        return BadRegion(*this, region, "takes ", needed, " bytes of ", format.name, ", but ", byteCount,
                         " were given");
    return {};
}

cResult sTextureState::Update(sTextureRegion region, std::span<const std::byte> pixels,
                              const cGeneratedMips::Reader& read) {
    DIHEDRAL_TRY(CompleteUpdate(region, pixels.size()));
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
    if (!abilities.isWritten)
        return cResult::Failure(Checks::nativeObject, Label(), " has a usage or bind flags that allow no writing");
    const iTexture* present = nullptr;
    DIHEDRAL_TRY(OpenForReading(present));
    if (page != nullptr)
        page->NoteChange(*this);
    own = &native.Change();
    return {};
}

cResult sTextureState::PrepareAlone(const sViewShape& view) {
    if (!abilities.isSampled)
        return cResult::Failure(Checks::nativeObject, Label(), " has bind flags or a format that allow no sampling");
    isUsedAlone = true;
    DIHEDRAL_TRY(RestoreOwnCopy());
    if (view == ShapeOf({}) || std::ranges::any_of(views, [&](const auto& known) { return known.first == view; }))
        return {};
    std::unique_ptr<iTexture> made;
    DIHEDRAL_TRY(native.Get().CreateView(view, made).Within(Label()));
    views.emplace_back(view, std::move(made));
    return {};
}

const iTexture& sTextureState::Alone(const sViewShape& view) const {
    const auto found = std::ranges::find_if(views, [&](const auto& known) { return known.first == view; });
    return found != views.end() ? *found->second : native.Get();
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
    views.clear();
    native.Reset();
}

void sTextureState::TakeContentsOf(sTextureState& other) {
    native.Swap(other.native);
    views.swap(other.views);
    {
        const std::lock_guard lock(ReloadMutex());
        generatedMips.swap(other.generatedMips);
        std::swap<sTextureSpecification>(*this, other);
    }
    if (page != nullptr)
        page->Remove(*this);
}

void sTextureState::Release() {
    if (page != nullptr)
        page->Remove(*this);
    generatedMips.reset();
    copyTargets.clear();
    views.clear();
    native.Reset();
}

} // namespace dihedral::Internal
