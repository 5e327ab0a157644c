#include "GlfwMonitors.h"
#include "sWindowState.h"

namespace dihedral {
namespace {

constexpr std::uint32_t largestWindowSide = 16384;

std::atomic<std::uint32_t> g_lastWindowId = 0;

cResult CheckWindowSize(std::uint32_t width, std::uint32_t height) {
    if (width == 0 || height == 0 || width > largestWindowSide || height > largestWindowSide)
        return cResult::Failure(eResult::InvalidArgument, "a window of ", width, 'x', height, " needs sides from 1 to ",
                                largestWindowSide);
    return {};
}

} // namespace

cWindow::cWindow() = default;
cWindow::cWindow(cWindow&& other) noexcept = default;

cWindow& cWindow::operator=(cWindow&& other) noexcept {
    if (this != &other) {
        CleanUp();
        m_state = std::move(other.m_state);
    }
    return *this;
}

cWindow::~cWindow() {
    CleanUp();
}

cResult cWindow::Initialize(const sWindowDescriptor& descriptor) {
    cResult result = CatchOutOfMemory([&]() -> cResult {
        CleanUp();
        DIHEDRAL_TRY(CheckWindowSize(descriptor.width, descriptor.height));
        m_state = std::make_unique<sState>();
        m_state->surface.id = static_cast<eWindowId>(++g_lastWindowId);
        if (descriptor.win32Window != nullptr) {
            if (!m_state->surface.TakeWin32Handle(descriptor.win32Window))
                return cResult::Failure(eResult::InvalidArgument, "win32Window is not the handle of a Win32 window");
            return {};
        }
        if (descriptor.x11Display != nullptr || descriptor.x11Window != 0) {
            if (!m_state->surface.TakeX11Handle(descriptor.x11Display, descriptor.x11Window))
                return cResult::Failure(eResult::InvalidArgument, "x11Window is not a window of x11Display");
            return {};
        }
        m_state->surface.knownSize = glm::uvec2(descriptor.width, descriptor.height);
        return descriptor.headless ? cResult{} : m_state->Open(descriptor);
    });
    if (!result)
        CleanUp();
    return result;
}

void cWindow::CleanUp() {
    if (m_state) {
        if (const auto letGo = m_state->surface.beforeCleanUp.load())
            letGo(m_state->surface);
        if (m_state->surface.beforeCleanUp != nullptr)
            sState::Abandon(std::move(m_state));
        m_state.reset();
    }
    sState::DestroyAbandoned();
}

eWindowId cWindow::Id() const {
    return m_state ? m_state->surface.id : eWindowId::None;
}

bool cWindow::Poll(const std::function<void()>& drawFrame) {
    if (!m_state)
        return false;
    if (m_state->window != nullptr)
        m_state->Poll(drawFrame);
    return !m_state->isClosing;
}

void cWindow::Close() {
    if (m_state)
        m_state->isClosing = true;
}

const cInput& cWindow::Input() const {
    static const cInput none;
    return m_state ? m_state->input : none;
}

glm::uvec2 cWindow::Size() const {
    return m_state ? m_state->surface.Size() : glm::uvec2(0);
}

cResult cWindow::SetSize(std::uint32_t width, std::uint32_t height) {
    DIHEDRAL_TRY(CheckWindowSize(width, height));
    if (!m_state)
        return cResult::Failure(eResult::InvalidState, "the window is not initialised");
    if (m_state->fullScreen)
        m_state->fullScreen->before.size = {width, height};
    else if (m_state->window != nullptr)
        glfwSetWindowSize(m_state->window, static_cast<int>(width), static_cast<int>(height));
    else if (m_state->surface.handle == 0)
        m_state->surface.knownSize = glm::uvec2(width, height);
    else
        return cResult::Failure(eResult::InvalidState, "the game owns this window, and resizes it itself");
    return {};
}

glm::ivec2 cWindow::Position() const {
    return m_state && m_state->window != nullptr ? m_state->Placement().position : glm::ivec2(0);
}

void cWindow::SetPosition(glm::ivec2 position) {
    if (m_state && m_state->fullScreen)
        m_state->fullScreen->before.position = position;
    else if (m_state && m_state->window != nullptr)
        glfwSetWindowPos(m_state->window, position.x, position.y);
}

float cWindow::ContentScale() const {
    float scale = 1;
    if (m_state && m_state->window != nullptr)
        glfwGetWindowContentScale(m_state->window, &scale, nullptr);
    return scale;
}

void cWindow::SetTitle(const std::string& title) {
    if (m_state && m_state->window != nullptr)
        m_state->SetTitle(title);
}

void cWindow::SetMinimized(bool minimized) {
    if (m_state && m_state->window != nullptr)
        (minimized ? glfwIconifyWindow : glfwRestoreWindow)(m_state->window);
    else if (m_state && m_state->surface.handle == 0)
        m_state->surface.isMinimized = minimized;
}

void cWindow::SetFullScreen(bool fullScreen) {
    if (m_state && m_state->window != nullptr)
        m_state->SetFullScreen(fullScreen);
}

cResult cWindow::SetFullScreenOn(std::string_view monitor, const std::optional<sDisplayMode>& mode) {
    if (!m_state || m_state->window == nullptr)
        return cResult::Failure(eResult::InvalidState, "only a real window that a cWindow opened can go full screen");
    return CatchOutOfMemory([&] { return m_state->SetFullScreenOn(monitor, mode); });
}

bool cWindow::IsFullScreen() const {
    return m_state && m_state->fullScreen;
}

std::string cWindow::Monitor() const {
    GLFWmonitor* monitor = m_state && m_state->window != nullptr ? m_state->Monitor() : nullptr;
    return std::string(monitor != nullptr ? IdOf(monitor) : "");
}

void cWindow::SetCursorCaptured(bool captured) {
    if (m_state && m_state->window != nullptr)
        m_state->SetCursorCaptured(captured);
}

bool cWindow::IsCursorCaptured() const {
    return m_state && m_state->cursor.IsCaptured();
}

void cWindow::SetCursor(eCursor shape) {
    if (m_state && m_state->window != nullptr)
        m_state->cursor.Set(shape);
}

void cWindow::OverrideCursor(eCursor shape) const {
    if (m_state && m_state->window != nullptr)
        m_state->cursor.Override(shape);
}

eCursor cWindow::Cursor() const {
    return m_state ? m_state->cursor.Shape() : eCursor::Arrow;
}

sSurface* cWindow::Surface() const {
    return m_state ? &m_state->surface : nullptr;
}

} // namespace dihedral
