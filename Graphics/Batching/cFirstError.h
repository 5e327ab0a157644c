#pragma once

#include <Dihedral/Engine/cResult.h>

namespace dihedral::Internal {

// Calls that return nothing leave their failure here. The first is kept, since later ones tend to follow from it.
class cFirstError {
public:
    void Report(cResult result) {
        if (!result && m_result)
            m_result = std::move(result);
    }
    // Runs one step of work that must go on whether or not the step fails, and reports it if it does.
    template <typename Step>
    void Attempt(Step step) {
        Report(CatchOutOfMemory(step));
    }
    const cResult& Peek() const { return m_result; }
    cResult Take() { return std::exchange(m_result, {}); }

private:
    cResult m_result;
};

} // namespace dihedral::Internal
