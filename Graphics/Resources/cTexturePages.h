#pragma once

#include "../Backend/iBackend.h"

#include <list>

namespace dihedral::Internal {

struct sTextureState;

// Textures of one shape as the layers of an array, so that one batch can read them all.
//
// A texture gets its page and layer when a material first takes it, and never moves to another page, so which draws
// batch together, and in what order, does not depend on what else is drawn. The pixels follow only when a batch needs
// them. The texture's own copy is then freed, and is made again if anything needs the texture alone.
class cTexturePage {
public:
    cTexturePage(iBackend& backend, const sImageShape& shape) : m_backend(backend), m_shape(shape) {}

    bool HasRoomFor(const sImageShape& shape) const;
    bool IsEmpty() const { return Count() == 0; }
    void Add(sTextureState& texture);
    void Remove(sTextureState& texture);

    // Whether the array has the texture's present pixels.
    bool Holds(const sTextureState& texture) const;
    void NoteChange(const sTextureState& texture);
    // Makes it hold every texture's. Call it outside a pass.
    cResult Fill();
    const iTexture& Native() const { return *m_native; }
    // For a texture that it holds.
    cResult CopyOut(const sTextureState& texture, std::unique_ptr<iTexture>& alone) const;

    // Frees the textures' own copies that nothing has needed since the last call.
    void FreeUnusedCopies();
    // The layers that it has beyond a quarter more than it uses, which may be negative.
    std::int64_t Surplus() const;
    const sImageShape& Shape() const { return m_shape; }
    // Gives the textures other layers, with no gaps.
    cResult Compact();
    std::uint64_t Bytes() const { return m_capacity * m_shape.Bytes(); }

private:
    struct sLayer {
        sTextureState* texture = nullptr;
        bool isStale = false; // and so is in m_stale
    };

    std::uint32_t Count() const { return static_cast<std::uint32_t>(m_layers.size() - m_free.size()); }
    std::uint32_t MostLayers() const;
    cResult CreateArray(std::uint32_t layers, std::unique_ptr<iTexture>& array) const;

    iBackend& m_backend;
    sImageShape m_shape; // of one texture
    std::vector<sLayer> m_layers;
    std::vector<std::uint16_t> m_free;
    std::vector<std::uint16_t> m_stale;
    std::unique_ptr<iTexture> m_native;
    std::uint32_t m_capacity = 0;
};

class cTexturePages {
public:
    explicit cTexturePages(iBackend& backend) : m_backend(backend) {}

    // Gives the texture a page, unless it is large or is written by the GPU. Returns whether it has one.
    bool Offer(sTextureState& texture);
    // Gives memory back now and then. It sets `haveLayersMoved` if that gives any texture another layer.
    cResult EndFrame(bool& haveLayersMoved);
    std::uint64_t Bytes() const;

private:
    std::int64_t SurplusOf(const sImageShape& shape) const;

    iBackend& m_backend;
    std::list<cTexturePage> m_pages;
    std::uint32_t m_frames = 0;
};

} // namespace dihedral::Internal
