#pragma once

#include "../Resources/sTargetState.h"

namespace dihedral::Internal {

struct sWindowSettings {
    eFormat depthFormat = eFormat::None;
    std::uint32_t samples = 1;
    bool vsync = true;
    std::uint32_t frameLatency = 1;
};

// All that belongs to drawing into one window: the size of its frame, the target that the frame is drawn into, and the
// swap chain that shows it.
class cWindowTarget {
public:
    // A headless surface has no swap chain.
    cWindowTarget(iBackend& backend, cResourceList& resources, cTextureFactory& textures, sSurface& surface,
                  std::unique_ptr<iSwapChain> swapChain, eFormat depthFormat, std::uint32_t samples)
        : m_backend(backend), m_resources(resources), m_textures(textures), m_surface(surface),
          m_swapChain(std::move(swapChain)), m_depthFormat(depthFormat), m_samples(samples) {}
    cWindowTarget(const cWindowTarget&) = delete;
    cWindowTarget& operator=(const cWindowTarget&) = delete;
    // Tells the surface that it has let go.
    ~cWindowTarget();

    // Makes the first target, so that settings that the device cannot have fail at the start.
    cResult Initialize();
    void ReleaseTarget() { m_target.reset(); }
    sSurface& Surface() const { return m_surface; }
    eFormat DepthFormat() const { return m_depthFormat; }
    // What each frame starts as.
    const sClear& Clear() const { return m_clear; }
    void SetClear(const sClear& clear) { m_clear = clear; }

    // Takes the window's size as that of the frame that begins.
    void BeginFrame();
    glm::uvec2 FrameSize() const { return m_frameSize; }
    bool IsOnScreen() const { return m_swapChain && HasPixels(); }
    // The first call in a frame resizes and clears the target. `target` is null while the window has no pixels.
    cResult Open(const sTargetState*& target);
    // Shows the frame, which is just the clear if nothing has opened it.
    cResult Present(ePacing pacing);
    // As iSwapChain::WaitForRoom, if Present has just shown a frame.
    void WaitForRoom();
    // The texture that holds the frame that was last shown, until the next one is opened.
    cResult ShownFrame(sTextureState*& texture) const;

private:
    bool HasPixels() const { return m_frameSize.x != 0 && m_frameSize.y != 0; }
    cResult Resize(glm::uvec2 size);

    iBackend& m_backend;
    cResourceList& m_resources;
    cTextureFactory& m_textures;
    sSurface& m_surface;
    std::unique_ptr<iSwapChain> m_swapChain;
    eFormat m_depthFormat;
    std::uint32_t m_samples;
    sClear m_clear{glm::vec4(0, 0, 0, 1), 1.0f, std::uint8_t{0}};
    std::shared_ptr<sTargetState> m_target;
    glm::uvec2 m_frameSize{0};
    bool m_isOpen = false;
    bool m_holdsShownFrame = false;
    bool m_needsRoom = false;
};

} // namespace dihedral::Internal
