#pragma once

#include "../Backend/Sharing.h"
#include "cName.gl.h"
#include "sContextState.gl.h"

namespace dihedral::Internal::OpenGL {

class cBackend;

// OpenGL has no object that holds a context's state, so this reads the game's and writes it back.
class cSharing final : public iOpenGLSharing {
public:
    explicit cSharing(cBackend& backend) : m_backend(backend) {}

    // From here on the state is the game's.
    void BecomeGuest();

    std::uintptr_t HandleOf(const iTexture& texture) const override;
    cResult WrapTexture(std::uintptr_t handle, eFormat format, sWrappedTexture& texture) override;
    cResult BeginGameCalls(const sGameCallTarget& bound) override;
    void EndGameCalls() override;
    Function FindFunction(const char* name) const override;
    cResult DescribeFramebuffer(std::uint32_t framebuffer, sFramebufferFormats& formats) override;
    cResult CreateMirror(std::uint32_t framebuffer, const iTarget& target, std::unique_ptr<iMirror>& mirror) override;

private:
    void Borrow(eReach reach) override;
    void GiveBack(eReach reach) override;

    void Save(sContextState& state);
    void Restore(const sContextState& state) const;
    void SetBackendState();
    void EndWhatGameLeftRunning();
    // The game's errors must not fail a call of Dihedral's.
    void DropGameErrors();

    cBackend& m_backend;
    bool m_isCompatibility = false;
    bool m_hasWarnedOfErrors = false;
    sContextState m_borrowed;
    sContextState m_beforeGameCalls;
    bool m_restoresAfterGameCalls = false;
    cName m_stencil;         // see sDrawState::Read
    cName m_withFullStencil; // a framebuffer of that
};

// Binds the framebuffer that a mirror copies to, with the rectangles counted from its top.
void BindMirrored(const iMirror& mirror, sRectangle& viewport, sRectangle& scissor);

} // namespace dihedral::Internal::OpenGL
