#pragma once

#include "../Resources/sTargetState.h"

namespace dihedral::Internal {

struct sWindowSettings {
    eFormat depthFormat = eFormat::None;
    std::uint32_t samples = 1;
    bool vsync = true;
};

// All that belongs to drawing into one window: the size of its frame, the target that the frame is drawn into, and the
// swap chain that shows it.
class cWindowTarget {
public:
    // A headless surface has no swap chain.
    cWindowTarget(iBackend& backend, cResourceList& resources, cTextureFactory& textures, sSurface& surface,
                  std::unique_ptr<iSwapChain> swapChain, const sWindowSettings& settings)
        : m_backend(backend), m_resources(resources), m_textures(textures), m_surface(surface),
          m_swapChain(std::move(swapChain)), m_settings(settings) {}

    // Makes the first target, so that settings that the device cannot have fail at the start.
    cResult Initialize();
    void ReleaseTarget() { m_target.reset(); }
    sSurface& Surface() const { return m_surface; }
    eFormat DepthFormat() const { return m_settings.depthFormat; }
    void SetVsync(bool vsync) { m_settings.vsync = vsync; }

    // Takes the window's size as that of the frame that begins.
    void BeginFrame();
    glm::uvec2 FrameSize() const { return m_frameSize; }
    // The first call in a frame resizes and clears the target. `target` is null while the window has no pixels.
    cResult Open(const sClear& clear, const sTargetState*& target);
    // Shows the frame, which is just `clear` if nothing has opened it.
    cResult Present(const sClear& clear);
    // The texture that holds the frame that was last shown, until the next one is opened.
    cResult ShownFrame(sTextureState*& texture) const;

private:
    cResult Resize(glm::uvec2 size);

    iBackend& m_backend;
    cResourceList& m_resources;
    cTextureFactory& m_textures;
    sSurface& m_surface;
    std::unique_ptr<iSwapChain> m_swapChain;
    sWindowSettings m_settings;
    std::shared_ptr<sTargetState> m_target;
    glm::uvec2 m_frameSize{0};
    bool m_isOpen = false;
    bool m_holdsShownFrame = false;
};

} // namespace dihedral::Internal
