#pragma once

#include "Glfw.h"

#include <Dihedral/Platform/eCursor.h>

namespace dihedral {

// The cursor over one window: its shape, and whether it is captured.
class cCursor {
public:
    cCursor() = default;
    cCursor(const cCursor&) = delete;
    cCursor& operator=(const cCursor&) = delete;
    ~cCursor();

    // Comes before the calls that change anything, and again when another window takes this one's place.
    void Attach(GLFWwindow* window);
    void Set(eCursor shape);
    // Lasts until a poll finds that it has not been called since the poll before.
    void Override(eCursor shape);
    void OnPoll();
    void SetCaptured(bool captured);

    eCursor Shape() const { return m_shown; }
    bool IsCaptured() const { return m_isCaptured; }

private:
    void Show(eCursor shape);
    void ApplyMode() const;

    GLFWwindow* m_window = nullptr;
    GLFWcursor* m_picture = nullptr; // null for the arrow
    eCursor m_own = eCursor::Arrow;
    eCursor m_shown = eCursor::Arrow;
    bool m_isOverridden = false;
    bool m_wasOverriddenSincePoll = false;
    bool m_isCaptured = false;
};

} // namespace dihedral
