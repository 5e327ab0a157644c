#include "cBackend.gl.h"

#include <Dihedral/Engine/Log.h>

namespace dihedral::Internal::OpenGL {

void cSharing::BecomeGuest() {
    DropGameErrors();
    m_isGuest = m_isGamesTurn = true;
    m_isCompatibility = (IntegerOf(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_CORE_PROFILE_BIT) == 0;
}

cSharing::Function cSharing::FindFunction(const char* name) const {
    return cGlContext::FindFunction(name);
}

void cSharing::Borrow(eReach reach) {
    DropGameErrors();
    if (reach == eReach::Everything) {
        Save(m_borrowed);
        SetBackendState();
    } else if (reach == eReach::Transfers) {
        m_borrowed.transfers.Read();
        sTransferState::Tight().Write();
    }
}

void cSharing::GiveBack(eReach reach) {
    if (reach == eReach::Everything)
        Restore(m_borrowed);
    else if (reach == eReach::Transfers)
        m_borrowed.transfers.Write();
    m_backend.Errors().Collect();
}

cResult cSharing::BeginGameCalls(const sGameCallTarget& bound) {
    if (m_isGuest && bound.target == nullptr)
        return {};
    if (m_isGuest) {
        DropGameErrors();
        Save(m_beforeGameCalls);
        m_restoresAfterGameCalls = true;
    }
    Restore({});
    sRectangle viewport = bound.viewport;
    sRectangle scissor = bound.scissor;
    if (bound.mirror != nullptr) {
        BindMirrored(*bound.mirror, viewport, scissor);
    } else if (bound.target != nullptr) {
        glBindFramebuffer(GL_FRAMEBUFFER, FramebufferOf(*bound.target));
        // This makes plain OpenGL code draw top row first, and keeps its winding.
        glClipControl(GL_UPPER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
        if (bound.encodesSrgb)
            glEnable(GL_FRAMEBUFFER_SRGB);
    }
    glViewport(viewport.x, viewport.y, viewport.width, viewport.height);
    glScissor(scissor.x, scissor.y, scissor.width, scissor.height);
    m_backend.Errors().Collect();
    m_isGamesTurn = true;
    return {};
}

void cSharing::EndGameCalls() {
    if (std::exchange(m_restoresAfterGameCalls, false))
        Restore(m_beforeGameCalls);
    if (m_isGuest)
        return;
    DropGameErrors();
    EndWhatGameLeftRunning();
    SetBackendState();
    m_backend.ListenToDriverIfDebugging();
    m_isGamesTurn = false;
}

void cSharing::Save(sContextState& state) {
    state.isCapturing = IntegerOf(GL_TRANSFORM_FEEDBACK_ACTIVE) != 0 && IntegerOf(GL_TRANSFORM_FEEDBACK_PAUSED) == 0;
    if (state.isCapturing)
        glPauseTransformFeedback();
    state.transfers.Read();
    state.bindings.Read();
    if (m_withFullStencil == 0) {
        m_stencil = cName(cName::eKind::Texture, "Stencil for queries", GL_TEXTURE_2D);
        m_withFullStencil = cName(cName::eKind::Framebuffer, "Stencil for queries");
        glTextureStorage2D(m_stencil, 1, GL_DEPTH24_STENCIL8, 1, 1);
        glNamedFramebufferTexture(m_withFullStencil, GL_DEPTH_STENCIL_ATTACHMENT, m_stencil, 0);
        glCheckNamedFramebufferStatus(m_withFullStencil, GL_DRAW_FRAMEBUFFER); // which is when Mesa counts its bits
    }
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, m_withFullStencil);
    state.draws.Read(m_isCompatibility);
}

void cSharing::Restore(const sContextState& state) const {
    state.draws.Write(m_isCompatibility);
    state.bindings.Write();
    state.transfers.Write();
    if (state.isCapturing)
        glResumeTransformFeedback();
}

// A pass starts with nothing bound, so the bindings can stay.
void cSharing::SetBackendState() {
    sDrawState().Write(m_isCompatibility);
    m_backend.AdoptConventions();
}

void cSharing::EndWhatGameLeftRunning() {
    if (IntegerOf(GL_TRANSFORM_FEEDBACK_ACTIVE) != 0)
        glEndTransformFeedback();
    // No query tells whether rendering is conditional, so this ends it and drops the error if it was not.
    const bool hasDebugOutput = glIsEnabled(GL_DEBUG_OUTPUT) != GL_FALSE;
    glDisable(GL_DEBUG_OUTPUT);
    glEndConditionalRender();
    m_backend.Errors().Take();
    if (hasDebugOutput)
        glEnable(GL_DEBUG_OUTPUT);
}

void cSharing::DropGameErrors() {
    if (const GLenum error = m_backend.Errors().Take();
        error != GL_NO_ERROR && !std::exchange(m_hasWarnedOfErrors, true)) {
        UnlessOutOfMemory([&] {
            Log(eLogLevel::Warning,
                Concat("the game's own calls left OpenGL error ", error, "; Dihedral clears it, and any later ones"));
        });
    }
}

} // namespace dihedral::Internal::OpenGL
