#include "cCursor.h"

#include <utility>

namespace dihedral {
namespace {

// Null stands for the arrow, and is also what GLFW gives for a shape that the system's theme lacks.
GLFWcursor* CreatePicture(eCursor shape) {
    switch (shape) {
    case eCursor::Text: return glfwCreateStandardCursor(GLFW_IBEAM_CURSOR);
    case eCursor::Crosshair: return glfwCreateStandardCursor(GLFW_CROSSHAIR_CURSOR);
    case eCursor::Hand: return glfwCreateStandardCursor(GLFW_HAND_CURSOR);
    case eCursor::ResizeHorizontal: return glfwCreateStandardCursor(GLFW_HRESIZE_CURSOR);
    case eCursor::ResizeVertical: return glfwCreateStandardCursor(GLFW_VRESIZE_CURSOR);
#ifdef GLFW_RESIZE_ALL_CURSOR
    case eCursor::ResizeFalling: return glfwCreateStandardCursor(GLFW_RESIZE_NWSE_CURSOR);
    case eCursor::ResizeRising: return glfwCreateStandardCursor(GLFW_RESIZE_NESW_CURSOR);
    case eCursor::Move: return glfwCreateStandardCursor(GLFW_RESIZE_ALL_CURSOR);
    case eCursor::NotAllowed: return glfwCreateStandardCursor(GLFW_NOT_ALLOWED_CURSOR);
#endif
    default: return nullptr;
    }
}

} // namespace

cCursor::~cCursor() {
    if (m_picture != nullptr)
        glfwDestroyCursor(m_picture);
}

void cCursor::Attach(GLFWwindow* window) {
    m_window = window;
    if (m_shown == eCursor::Arrow)
        return;
    glfwSetCursor(m_window, m_picture);
    ApplyMode();
}

void cCursor::Set(eCursor shape) {
    m_own = shape;
    if (!m_isOverridden)
        Show(shape);
}

void cCursor::Override(eCursor shape) {
    m_isOverridden = m_wasOverriddenSincePoll = true;
    Show(shape);
}

void cCursor::OnPoll() {
    m_isOverridden = std::exchange(m_wasOverriddenSincePoll, false);
    Set(m_own);
}

void cCursor::SetCaptured(bool captured) {
    m_isCaptured = captured;
    ApplyMode();
    if (glfwRawMouseMotionSupported() == GLFW_TRUE)
        glfwSetInputMode(m_window, GLFW_RAW_MOUSE_MOTION, captured ? GLFW_TRUE : GLFW_FALSE);
}

void cCursor::Show(eCursor shape) {
    if (std::exchange(m_shown, shape) == shape)
        return;
    GLFWcursor* before = std::exchange(m_picture, CreatePicture(shape));
    glfwSetCursor(m_window, m_picture);
    glfwDestroyCursor(before);
    ApplyMode();
}

void cCursor::ApplyMode() const {
    const int freeMode = m_shown == eCursor::Hidden ? GLFW_CURSOR_HIDDEN : GLFW_CURSOR_NORMAL;
    glfwSetInputMode(m_window, GLFW_CURSOR, m_isCaptured ? GLFW_CURSOR_DISABLED : freeMode);
}

} // namespace dihedral
