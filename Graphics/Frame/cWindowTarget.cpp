#include "cWindowTarget.h"

#include "../Backend/Scopes.h"

#include <glm/common.hpp>

namespace dihedral::Internal {

cWindowTarget::~cWindowTarget() {
    m_target.reset();
    m_swapChain.reset();
    m_surface.beforeCleanUp = nullptr; // from here on the window's thread may destroy it
}

cResult cWindowTarget::Initialize() {
    return Resize(glm::max(m_surface.Size(), glm::uvec2(1)));
}

void cWindowTarget::BeginFrame() {
    m_frameSize = m_surface.Size();
    m_isOpen = false;
}

cResult cWindowTarget::Open(const sTargetState*& target) {
    target = nullptr;
    if (!HasPixels())
        return {};
    if (!m_isOpen) {
        m_holdsShownFrame = false;
        DIHEDRAL_TRY(Resize(m_frameSize));
        ClearTarget(m_backend, *m_target->native, m_clear);
        m_isOpen = true;
    }
    target = m_target.get();
    return {};
}

cResult cWindowTarget::Present(ePacing pacing) {
    const sTargetState* target = nullptr;
    DIHEDRAL_TRY(Open(target));
    m_holdsShownFrame = target != nullptr;
    if (target == nullptr)
        return {};
    target->Resolve(m_backend);
    if (m_swapChain) {
        DIHEDRAL_TRY(m_swapChain->Present(target->colors[0]->native.Get(), pacing));
        m_needsRoom = true;
    }
    return {};
}

void cWindowTarget::WaitForRoom() {
    if (std::exchange(m_needsRoom, false))
        m_swapChain->WaitForRoom();
}

cResult cWindowTarget::ShownFrame(sTextureState*& texture) const {
    if (!m_holdsShownFrame)
        return cResult::Failure(
            Checks::noFrame, "there is no frame to read: ask right after a RenderFrame with a window that has pixels");
    texture = m_target->colors[0].get();
    return {};
}

cResult cWindowTarget::Resize(glm::uvec2 size) {
    if (m_target && m_target->size == size)
        return {};
    m_target.reset(); // first, so that the two never need memory together
    auto target = m_resources.Make<sTargetState>("render target", "Window");
    DIHEDRAL_TRY(target->Initialize(m_backend, m_textures, {size, {{eFormat::RGBA8Srgb}}, {m_depthFormat}, m_samples}));
    m_target = std::move(target);
    return {};
}

} // namespace dihedral::Internal
