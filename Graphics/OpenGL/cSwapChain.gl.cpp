#include "cBackend.gl.h"

namespace dihedral::Internal::OpenGL {
namespace {

class cSwapChain final : public iSwapChain {
public:
    explicit cSwapChain(cBackend& backend) : m_backend(backend) {}

    cResult Initialize(std::uint32_t frameLatency) {
        m_frameEnds = std::vector<cFence>(frameLatency);
        return m_backend.Status();
    }

    cResult Present(const iTexture& frame, bool vsync) override {
        // Everything is drawn top row first, so this is the one flip. The bytes are sRGB already, and are only copied.
        const auto width = static_cast<GLint>(cTexture::Of(frame).Shape().width);
        const auto height = static_cast<GLint>(cTexture::Of(frame).Shape().height);
        m_backend.OpenWholeTarget();
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        glViewport(0, 0, width, height); // which is when Mesa notices that the window has another size
        glDisable(GL_FRAMEBUFFER_SRGB);
        glNamedFramebufferTexture(m_source, GL_COLOR_ATTACHMENT0, cTexture::Of(frame).Name(), 0);
        glBlitNamedFramebuffer(m_source, 0, 0, 0, width, height, 0, height, width, 0, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        glEnable(GL_FRAMEBUFFER_SRGB);
        DIHEDRAL_TRY(m_backend.Context().SwapBuffers(vsync));
        WaitForRoom();
        return {};
    }

private:
    // A driver queues as many frames as it likes. A fence after the swap passes once the GPU has finished that frame.
    void WaitForRoom() {
        m_frameEnds[m_oldestFrame].Set();
        m_oldestFrame = (m_oldestFrame + 1) % m_frameEnds.size();
        m_frameEnds[m_oldestFrame].Wait();
    }

    cBackend& m_backend;
    cName m_source{cName::eKind::Framebuffer, "Present"};
    std::vector<cFence> m_frameEnds; // a ring as long as the frame latency
    std::size_t m_oldestFrame = 0;
};

} // namespace

cResult cBackend::CreateSwapChain(const sSurface& surface, std::uint32_t frameLatency,
                                  std::unique_ptr<iSwapChain>& swapChain) {
    if (surface.handle != m_window)
        return cResult::Failure(eResult::Unsupported, "the OpenGL context was made for another window");
    return CreateNative<cSwapChain>(swapChain, *this, frameLatency);
}

} // namespace dihedral::Internal::OpenGL
