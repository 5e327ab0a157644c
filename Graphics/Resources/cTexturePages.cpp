#include "cTexturePages.h"

#include "../Types/cPeakWatch.h"
#include "sTextureState.h"

#include <bit>

namespace dihedral::Internal {
namespace {

// A game has few larger textures, so they cost few batches. The size of a page bounds what growing one has to copy.
constexpr std::uint64_t largestPagedTexture = 2 << 20;
constexpr std::uint64_t largestPage = 32 << 20;

} // namespace

std::uint32_t cTexturePage::MostLayers() const {
    return std::min(static_cast<std::uint32_t>(largestPage / m_shape.Bytes()), m_backend.Info().limits.textureLayers);
}

bool cTexturePage::HasRoomFor(const sImageShape& shape) const {
    return shape == m_shape && Count() < MostLayers();
}

void cTexturePage::Add(sTextureState& texture) {
    if (m_free.empty()) {
        // Reserving here is what lets Remove run in destructors.
        const std::size_t room = std::bit_ceil(m_layers.size() + 1);
        m_free.reserve(room);
        m_stale.reserve(room);
        m_layers.emplace_back();
        m_free.push_back(static_cast<std::uint16_t>(m_layers.size() - 1));
    }
    texture.page = this;
    texture.pageLayer = m_free.back();
    m_free.pop_back();
    m_layers[texture.pageLayer].texture = &texture;
    NoteChange(texture);
}

void cTexturePage::Remove(sTextureState& texture) {
    texture.page = nullptr;
    m_layers[texture.pageLayer].texture = nullptr;
    m_free.push_back(texture.pageLayer);
    if (IsEmpty()) {
        m_native.reset();
        m_capacity = 0;
        m_layers.clear();
        m_free.clear();
        m_stale.clear();
    }
}

bool cTexturePage::Holds(const sTextureState& texture) const {
    return !m_layers[texture.pageLayer].isStale;
}

void cTexturePage::NoteChange(const sTextureState& texture) {
    if (!std::exchange(m_layers[texture.pageLayer].isStale, true))
        m_stale.push_back(texture.pageLayer);
}

cResult cTexturePage::Fill() {
    if (m_stale.empty())
        return {};
    if (const auto layers = static_cast<std::uint32_t>(m_layers.size()); layers > m_capacity) {
        // A page that has grown once is likely to grow again.
        const std::uint32_t capacity = m_native ? std::min(layers + layers / 5, MostLayers()) : layers;
        std::unique_ptr<iTexture> larger;
        DIHEDRAL_TRY(CreateArray(capacity, larger));
        if (m_native)
            larger->CopyLayers(0, *m_native, 0, m_capacity);
        m_native = std::move(larger);
        m_capacity = capacity;
    }
    for (const std::uint16_t layer : m_stale) {
        m_layers[layer].isStale = false;
        if (sTextureState* texture = m_layers[layer].texture) {
            m_native->CopyLayers(layer, texture->native.Get(), 0, 1);
            texture->FreeOwnCopyIfUnused();
        }
    }
    m_stale.clear();
    return {};
}

cResult cTexturePage::CopyOut(const sTextureState& texture, std::unique_ptr<iTexture>& alone) const {
    DIHEDRAL_TRY(m_backend.CreateTexture(texture, texture.Name(), alone).Within(texture.Label()));
    alone->CopyLayers(0, *m_native, texture.pageLayer, 1);
    return {};
}

void cTexturePage::FreeUnusedCopies() {
    for (const auto& [texture, isStale] : m_layers) {
        if (texture == nullptr)
            continue;
        if (!isStale)
            texture->FreeOwnCopyIfUnused();
        texture->isUsedAlone = false;
    }
}

std::int64_t cTexturePage::Surplus() const {
    const std::uint32_t used = std::min(Count(), m_capacity);
    return std::int64_t{m_capacity} - used - used / 4;
}

cResult cTexturePage::Compact() {
    const std::uint32_t capacity = Count() + Count() / 10;
    std::unique_ptr<iTexture> smaller;
    DIHEDRAL_TRY(CreateArray(capacity, smaller));
    std::erase_if(m_layers, [](const sLayer& layer) { return layer.texture == nullptr; });
    m_free.clear();
    m_stale.clear();
    std::uint16_t layer = 0;
    for (const auto& [texture, isStale] : m_layers) {
        if (isStale)
            m_stale.push_back(layer);
        else
            smaller->CopyLayers(layer, *m_native, texture->pageLayer, 1);
        texture->pageLayer = layer++;
    }
    m_native = std::move(smaller);
    m_capacity = capacity;
    return {};
}

cResult cTexturePage::CreateArray(std::uint32_t layers, std::unique_ptr<iTexture>& array) const {
    sImageShape shape = m_shape;
    shape.type = eTextureType::Array;
    shape.depth = layers;
    const std::string name = Concat("Page of ", shape.width, 'x', shape.height, ' ', Describe(shape.format).name);
    return m_backend.CreateTexture({shape}, name, array).Within(name);
}

bool cTexturePages::Offer(sTextureState& texture) {
    if (texture.page != nullptr || texture.isRenderTarget || texture.isStorage || texture.isShared ||
        texture.shape.Bytes() > largestPagedTexture)
        return texture.page != nullptr;
    const auto page = std::find_if(m_pages.begin(), m_pages.end(),
                                   [&](const cTexturePage& known) { return known.HasRoomFor(texture.shape); });
    (page != m_pages.end() ? *page : m_pages.emplace_back(m_backend, texture.shape)).Add(texture);
    return true;
}

std::int64_t cTexturePages::SurplusOf(const sImageShape& shape) const {
    std::int64_t layers = 0;
    for (const cTexturePage& page : m_pages)
        layers += page.Shape() == shape ? page.Surplus() : 0;
    return layers;
}

cResult cTexturePages::EndFrame(bool& haveLayersMoved) {
    if (++m_frames % framesToRemember != 0)
        return {};
    m_pages.remove_if([](const cTexturePage& page) { return page.IsEmpty(); });
    for (cTexturePage& page : m_pages) {
        page.FreeUnusedCopies();
        // While textures stream, the last page of a shape takes all of the rise and fall in their number.
        if (page.Surplus() > 0 && SurplusOf(page.Shape()) > 0) {
            DIHEDRAL_TRY(page.Compact());
            haveLayersMoved = true;
        }
    }
    return {};
}

std::uint64_t cTexturePages::Bytes() const {
    std::uint64_t bytes = 0;
    for (const cTexturePage& page : m_pages)
        bytes += page.Bytes();
    return bytes;
}

} // namespace dihedral::Internal
