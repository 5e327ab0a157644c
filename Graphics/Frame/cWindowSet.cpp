#include "cWindowSet.h"

#include <algorithm>

namespace dihedral::Internal {

cWindowSet::cWindowSet(iBackend& backend, cResourceList& resources, cTextureFactory& textures, sSurface& surface,
                       std::unique_ptr<iSwapChain> swapChain, const sWindowSettings& settings)
    : m_backend(backend), m_resources(resources), m_textures(textures),
      m_selected(&m_windows.emplace_back(backend, resources, textures, surface, std::move(swapChain),
                                         settings.depthFormat, settings.samples)),
      m_frameLatency(settings.frameLatency), m_vsync(settings.vsync) {}

cResult cWindowSet::Add(sSurface& surface, std::unique_ptr<iSwapChain> swapChain, eFormat depthFormat,
                        std::uint32_t samples) {
    std::list<cWindowTarget> added;
    added.emplace_back(m_backend, m_resources, m_textures, surface, std::move(swapChain), depthFormat, samples);
    DIHEDRAL_TRY(added.back().Initialize());
    added.back().BeginFrame(); // which may have begun without it
    m_windows.splice(m_windows.end(), added);
    return {};
}

template <typename Predicate>
void cWindowSet::RemoveIf(Predicate isMeant) {
    for (auto window = m_windows.begin(); window != m_windows.end();) {
        const bool goes = isMeant(window->Surface());
        if (goes && m_selected == &*window)
            m_selected = nullptr;
        window = goes ? m_windows.erase(window) : std::next(window);
    }
}

void cWindowSet::Remove(const sSurface& surface) {
    RemoveIf([&](const sSurface& candidate) { return &candidate == &surface; });
}

void cWindowSet::RemoveAbandoned() {
    RemoveIf([](const sSurface& surface) { return surface.isAbandoned.load(); });
}

bool cWindowSet::AreAllAbandoned() const {
    return !m_windows.empty() && std::all_of(m_windows.begin(), m_windows.end(), [](const cWindowTarget& window) {
        return window.Surface().isAbandoned.load();
    });
}

void cWindowSet::ReleaseTargets() {
    for (cWindowTarget& window : m_windows)
        window.ReleaseTarget();
}

bool cWindowSet::Has(const sSurface& surface) const {
    return std::any_of(m_windows.begin(), m_windows.end(), [&](const cWindowTarget& window) {
        return &window.Surface() == &surface || (surface.handle != 0 && window.Surface().handle == surface.handle);
    });
}

cResult cWindowSet::Select(eWindowId id) {
    const auto found = std::find_if(m_windows.begin(), m_windows.end(),
                                    [&](const cWindowTarget& window) { return window.Surface().id == id; });
    m_selected = found != m_windows.end() ? &*found : nullptr;
    if (m_selected == nullptr)
        return cResult::Failure(Checks::noWindow,
                                "the window has been cleaned up, or was not given to Graphics::AddWindow");
    return {};
}

cResult cWindowSet::NeedSelected(cWindowTarget*& window) const {
    window = m_selected;
    if (m_windows.empty())
        return cResult::Failure(Checks::noWindow, "a guest has no window; draw in a pass with a target");
    if (window == nullptr)
        return cResult::Failure(Checks::noWindow,
                                "the selected window is not there; choose another with Graphics::SelectWindow");
    return {};
}

void cWindowSet::BeginFrame() {
    for (cWindowTarget& window : m_windows)
        window.BeginFrame();
}

// If each window waited for the display in turn, two would halve the frame rate. So only the oldest that can be seen
// does, and it goes last, so that it holds none of the others up.
void cWindowSet::Present(cFirstError& errors) {
    const auto pacer = std::find_if(m_windows.begin(), m_windows.end(),
                                    [](const cWindowTarget& window) { return window.IsOnScreen(); });
    for (auto window = m_windows.end(); window != m_windows.begin();) {
        --window;
        const ePacing pacing = !m_vsync ? ePacing::Immediate : window == pacer ? ePacing::Vsync : ePacing::Follow;
        errors.Attempt([&] { return window->Present(pacing); });
    }
    for (cWindowTarget& window : m_windows)
        window.WaitForRoom();
}

} // namespace dihedral::Internal
