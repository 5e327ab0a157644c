// The game's own calls to Direct3D or OpenGL, in the middle of a frame.

#include "cPassEncoder.h"

namespace dihedral::Internal {

cResult cPassEncoder::BeginGameCalls(const void* scope, bool bindsTarget, bool& hasBegun) {
    cContextSharing* sharing = m_backend.Sharing();
    if (sharing == nullptr)
        return cResult::Failure(Checks::wrongApi, "this back end has no API that the game could call");
    if (m_gameScope != nullptr)
        return cResult::Failure(Checks::unbalanced, "another has not ended yet");
    sGameCallTarget bound;
    if (bindsTarget) {
        const sTargetState* target = nullptr;
        DIHEDRAL_TRY(OpenTarget(target));
        if (target == nullptr || m_status.IsLost())
            return {};
        const sPassView view = View(target);
        bound = {&target->Native(view.colorSpace), target->mirror.get(), view.colorSpace == eColorSpace::Linear,
                 view.viewport, view.scissor};
    }
    StoreMirror();
    DIHEDRAL_TRY(sharing->BeginGameCalls(bound));
    m_gameScope = scope;
    hasBegun = true;
    return {};
}

void cPassEncoder::EndGameCalls(const void* scope) {
    if (m_gameScope != scope)
        return;
    m_gameScope = nullptr;
    m_backend.Sharing()->EndGameCalls();
    LoadMirror();
}

void cPassEncoder::EndOpenGameCalls() {
    if (m_gameScope == nullptr)
        return;
    EndGameCalls(m_gameScope);
    m_status.Errors().Report(
        cResult::Failure(Checks::unbalanced, "a cNativeScope must end in the pass and frame in which it began"));
}

void cPassEncoder::LoadMirror() const {
    if (m_pass.target && m_pass.target->mirror)
        m_pass.target->mirror->Load();
}

void cPassEncoder::StoreMirror() const {
    if (m_pass.target && m_pass.target->mirror)
        m_pass.target->mirror->Store();
}

} // namespace dihedral::Internal
