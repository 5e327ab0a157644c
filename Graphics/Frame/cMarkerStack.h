#pragma once

#include "../Backend/iBackend.h"
#include "../Batching/cFirstError.h"

namespace dihedral::Internal {

// The name of the section for draws outside any pass.
constexpr std::string_view windowSectionName = "Window";

// Is told where sections begin and end. A section is a pass, a dispatch, or draws outside any pass.
class iSectionTimer {
public:
    // Each Begin has its End, even if it fails. They may nest.
    virtual cResult Begin(std::string_view name) = 0;
    virtual cResult End() = 0;

protected:
    ~iSectionTimer() = default;
};

// Keeps the markers that capture tools show balanced: the library's sections, and the game's scopes.
class cMarkerStack {
public:
    cMarkerStack(iBackend& backend, iSectionTimer& timer, cFirstError& errors)
        : m_backend(backend), m_timer(timer), m_errors(errors) {}

    void BeginSection(std::string_view name);
    void EndSection();

    cResult BeginScope(std::string_view name);
    void EndScope();
    std::uint32_t Scopes() const { return m_scopes; }
    // Ends the scopes that the game has left open beyond `depth`, and fails if there were any.
    cResult EndScopesAbove(std::uint32_t depth);

private:
    iBackend& m_backend;
    iSectionTimer& m_timer;
    cFirstError& m_errors;
    std::uint32_t m_scopes = 0;
};

} // namespace dihedral::Internal
