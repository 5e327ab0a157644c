#pragma once

#include "cGeneratedMips.h"
#include "cLastWriters.h"
#include "cResourceState.h"
#include "cTexturePages.h"
#include "cWaitingDraws.h"

namespace dihedral::Internal {

// Behind a cTexture.
struct sTextureState final : cResourceState, sTextureSpecification {
    sTextureState(const sResourceOrigin& origin, const sTextureSpecification& specification, cWaitingDraws& draws)
        : cResourceState(origin), sTextureSpecification(specification), native(draws) {}

    cResult CheckSubresource(std::uint32_t mip, std::uint32_t layer) const;
    cResult CheckHasOneSample() const;
    // For what moves its bytes to or from the CPU.
    cResult CheckByteOrder() const;
    cResult CheckView(const sTextureView& view) const;
    // Checks the region, and gives it its sizes where they are 0.
    cResult CompleteRegion(sTextureRegion& region) const;
    // The same, for so many bytes of new pixels.
    cResult CompleteUpdate(sTextureRegion& region, std::size_t byteCount) const;
    // `read` is called only if generated mips need pixels that the GPU alone has.
    cResult Update(sTextureRegion region, std::span<const std::byte> pixels, const cGeneratedMips::Reader& read);
    // What lies past the texture is left out. `asArray` makes a 2D texture an array of one layer.
    sViewShape ShapeOf(const sTextureView& view, bool asArray = false) const;
    // These two send the waiting draws, and then give the texture's own copy.
    cResult OpenForReading(const iTexture*& own);
    cResult OpenForWriting(iTexture*& own);
    // Sees that Alone has this view for a draw or a dispatch.
    cResult PrepareAlone(const sViewShape& view);
    const iTexture& Alone(const sViewShape& view) const;
    // For its page, once that holds the pixels.
    void FreeOwnCopyIfUnused();
    // In place, so that every material that holds this texture sees the change.
    void TakeContentsOf(sTextureState& other);
    void Measure(sMemoryStatistics& memory) const override {
        memory.textures += native && !isGames ? shape.Bytes() * samples : 0;
    }
    void Release() override;

    cGuarded<iTexture> native;                                           // empty while only its page has the pixels
    std::vector<std::pair<sViewShape, std::unique_ptr<iTexture>>> views; // of `native`
    std::vector<std::pair<sSubresource, std::unique_ptr<iTarget>>> copyTargets; // where copies have drawn into it
    cTexturePage* page = nullptr;
    std::uint16_t pageLayer = 0;
    bool isUsedAlone = false;                      // lately
    std::unique_ptr<cGeneratedMips> generatedMips; // if `generatesMips`
    cLastWriters lastWriters;
    bool isShared = false; // the game has the native object, and may write to it
    bool isGames = false;  // the game made it, too
    sTextureAbilities abilities;

private:
    cResult RestoreOwnCopy();
};

// Such as "a cube map".
std::string_view NameOf(eTextureType type);

} // namespace dihedral::Internal
