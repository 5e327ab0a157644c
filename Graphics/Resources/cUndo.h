#pragma once

#include <utility>

namespace dihedral::Internal {

// Takes back the first half of a change if the second half returns a failure or runs out of memory.
template <typename Function>
class cUndo {
public:
    explicit cUndo(Function undo) : m_undo(std::move(undo)) {}
    cUndo(const cUndo&) = delete;
    cUndo& operator=(const cUndo&) = delete;
    ~cUndo() {
        if (!m_isCancelled)
            m_undo();
    }

    // The change is whole.
    void Cancel() { m_isCancelled = true; }

private:
    Function m_undo;
    bool m_isCancelled = false;
};

} // namespace dihedral::Internal
