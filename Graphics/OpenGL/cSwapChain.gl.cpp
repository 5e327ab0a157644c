#include "cBackend.gl.h"

namespace dihedral::Internal::OpenGL {
namespace {

class cSwapChain final : public iSwapChain {
public:
    explicit cSwapChain(cBackend& backend) : m_backend(backend) {}
    ~cSwapChain() override { m_backend.Context().RemoveWindow(m_window); }

    cResult Initialize(const sSurface& surface, std::uint32_t frameLatency) {
        m_frameEnds = std::vector<cFence>(frameLatency);
        m_window = surface.handle;
        DIHEDRAL_TRY(m_backend.Context().AddWindow(surface));
        return m_backend.Status();
    }

    cResult Present(const iTexture& frame, ePacing pacing) override {
        DIHEDRAL_TRY(m_backend.Context().SelectWindow(m_window));
        // Everything is drawn top row first, so this is the one flip. The bytes are sRGB already, and are only copied.
        const auto width = static_cast<GLint>(cTexture::Of(frame).Shape().width);
        const auto height = static_cast<GLint>(cTexture::Of(frame).Shape().height);
        m_backend.OpenWholeTarget();
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        glDrawBuffer(GL_BACK);           // a context that has been without a window may have none
        glViewport(0, 0, width, height); // which is when Mesa notices that the window has another size
        glDisable(GL_FRAMEBUFFER_SRGB);
        glNamedFramebufferTexture(m_source, GL_COLOR_ATTACHMENT0, cTexture::Of(frame).Name(), 0);
        glBlitNamedFramebuffer(m_source, 0, 0, 0, width, height, 0, height, width, 0, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        glEnable(GL_FRAMEBUFFER_SRGB);
        DIHEDRAL_TRY(m_backend.Context().SwapBuffers(pacing == ePacing::Vsync));
        m_frameEnds[m_oldestFrame].Set();
        m_oldestFrame = (m_oldestFrame + 1) % m_frameEnds.size();
        return {};
    }

    // A driver queues as many frames as it likes. A fence after the swap passes once the GPU has finished that frame.
    void WaitForRoom() override { m_frameEnds[m_oldestFrame].Wait(); }

private:
    cBackend& m_backend;
    std::uintptr_t m_window = 0;
    cName m_source{cName::eKind::Framebuffer, "Present"};
    std::vector<cFence> m_frameEnds; // a ring as long as the frame latency
    std::size_t m_oldestFrame = 0;
};

} // namespace

cResult cBackend::CreateSwapChain(const sSurface& surface, std::uint32_t frameLatency,
                                  std::unique_ptr<iSwapChain>& swapChain) {
    return CreateNative<cSwapChain>(swapChain, *this, surface, frameLatency);
}

} // namespace dihedral::Internal::OpenGL
