#pragma once

#include "../Batching/cFirstError.h"
#include "cWindowTarget.h"

#include <list>

namespace dihedral::Internal {

// The windows that a device draws into, and which of them is meant by "the window".
class cWindowSet {
public:
    // Starts with one window, which is selected. All share the `vsync` and `frameLatency` of its settings.
    cWindowSet(iBackend& backend, cResourceList& resources, cTextureFactory& textures, sSurface& surface,
               std::unique_ptr<iSwapChain> swapChain, const sWindowSettings& settings);

    // As cWindowTarget::Initialize, for that first window.
    cResult Initialize() { return m_selected->Initialize(); }
    cResult Add(sSurface& surface, std::unique_ptr<iSwapChain> swapChain, eFormat depthFormat, std::uint32_t samples);
    // None takes the place of a selected window, since what was meant for one must not show in another.
    void Remove(const sSurface& surface);
    // Abandoned windows are those that another thread has cleaned up.
    void RemoveAbandoned();
    bool AreAllAbandoned() const;
    void ReleaseTargets();

    std::size_t Count() const { return m_windows.size(); }
    // Also true for another cWindow around the same window of the system's.
    bool Has(const sSurface& surface) const;
    // A failure leaves none selected.
    cResult Select(eWindowId id);
    // Null if none is.
    cWindowTarget* Selected() const { return m_selected; }
    cResult NeedSelected(cWindowTarget*& window) const;

    std::uint32_t FrameLatency() const { return m_frameLatency; }
    void SetVsync(bool vsync) { m_vsync = vsync; }
    void BeginFrame();
    // Shows every window's frame, also if one fails, and then waits for room for the next.
    void Present(cFirstError& errors);

private:
    template <typename Predicate>
    void RemoveIf(Predicate isMeant);

    iBackend& m_backend;
    cResourceList& m_resources;
    cTextureFactory& m_textures;
    std::list<cWindowTarget> m_windows; // the oldest first
    cWindowTarget* m_selected;
    std::uint32_t m_frameLatency;
    bool m_vsync;
};

} // namespace dihedral::Internal
