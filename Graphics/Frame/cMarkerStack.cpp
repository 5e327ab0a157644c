#include "cMarkerStack.h"

#include <Dihedral/Engine/Checks.h>

namespace dihedral::Internal {

void cMarkerStack::BeginSection(std::string_view name) {
    m_backend.BeginMarker(name);
    m_errors.Attempt([&] { return m_timer.Begin(name); });
}

void cMarkerStack::EndSection() {
    m_errors.Attempt([&] { return m_timer.End(); });
    m_backend.EndMarker();
}

cResult cMarkerStack::BeginScope(std::string_view name) {
    // OpenGL promises a stack of 64 markers, and passes and batches need a few.
    constexpr std::uint32_t deepestScopes = 56;
    if (m_scopes == deepestScopes)
        return cResult::Failure(Checks::limit, "'", name, "' would nest more than ", deepestScopes, " scopes");
    m_backend.BeginMarker(name);
    ++m_scopes;
    return {};
}

void cMarkerStack::EndScope() {
    m_backend.EndMarker();
    --m_scopes;
}

cResult cMarkerStack::EndScopesAbove(std::uint32_t depth) {
    const std::uint32_t open = m_scopes - depth;
    while (m_scopes > depth)
        EndScope();
    return open == 0 ? cResult{} : cResult::Failure(Checks::unbalanced, open, " Graphics::BeginScope without EndScope");
}

} // namespace dihedral::Internal
