#include "cWindowTarget.h"

#include "../Backend/Scopes.h"

#include <glm/common.hpp>

namespace dihedral::Internal {

cResult cWindowTarget::Initialize() {
    return Resize(glm::max(m_surface.Size(), glm::uvec2(1)));
}

void cWindowTarget::BeginFrame() {
    m_frameSize = m_surface.Size();
    m_isOpen = false;
}

cResult cWindowTarget::Open(const sClear& clear, const sTargetState*& target) {
    target = nullptr;
    if (m_frameSize.x == 0 || m_frameSize.y == 0)
        return {};
    if (!m_isOpen) {
        m_holdsShownFrame = false;
        DIHEDRAL_TRY(Resize(m_frameSize));
        ClearTarget(m_backend, *m_target->native, clear);
        m_isOpen = true;
    }
    target = m_target.get();
    return {};
}

cResult cWindowTarget::Present(const sClear& clear) {
    const sTargetState* target = nullptr;
    DIHEDRAL_TRY(Open(clear, target));
    m_holdsShownFrame = target != nullptr;
    if (target == nullptr)
        return {};
    target->Resolve(m_backend);
    return m_swapChain ? m_swapChain->Present(target->colors[0]->native.Get(), m_settings.vsync) : cResult{};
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
    DIHEDRAL_TRY(target->Initialize(m_backend, m_textures,
                                    {size, {{eFormat::RGBA8Srgb}}, {m_settings.depthFormat}, m_settings.samples}));
    m_target = std::move(target);
    return {};
}

} // namespace dihedral::Internal
