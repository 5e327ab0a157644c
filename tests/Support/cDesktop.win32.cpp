#include "cDesktop.h"
#include "Results.h"

#include <Dihedral/Platform/sSurface.h>

#include <windows.h>

#include <array>

namespace dihedral::tests {
namespace {

// Windows 11 rounds a window's corners off, and its pixels with them. Older systems refuse the attribute.
void SquareCorners(HWND window) {
    constexpr DWORD cornerPreference = 33; // DWMWA_WINDOW_CORNER_PREFERENCE
    constexpr DWORD doNotRound = 1;
    static const FARPROC found = GetProcAddress(LoadLibraryW(L"dwmapi.dll"), "DwmSetWindowAttribute");
    const auto setAttribute =
        reinterpret_cast<HRESULT(WINAPI*)(HWND, DWORD, const void*, DWORD)>(reinterpret_cast<void (*)()>(found));
    REQUIRE(setAttribute != nullptr);
    setAttribute(window, cornerPreference, &doNotRound, sizeof doNotRound);
}

// Wine ends a drag as soon as the thread sees the button up.
void HoldLeftButton(bool isDown) {
    std::array<BYTE, 256> keys{};
    GetKeyboardState(keys.data());
    keys[VK_LBUTTON] = isDown ? 0x80 : 0;
    SetKeyboardState(keys.data());
}

void CALLBACK FinishDrag(HWND window, UINT, UINT_PTR timer, DWORD) {
    KillTimer(window, timer);
    HoldLeftButton(false);
    PostMessageW(window, WM_KEYDOWN, VK_RETURN, 0);
}

constexpr UINT_PTR dragPatienceTimer = 1;

} // namespace

struct cDesktop::sNative {
    HWND window;
};

cDesktop::cDesktop(cWindow& window)
    : m_window(window), m_native(std::make_unique<sNative>(sNative{reinterpret_cast<HWND>(window.Surface()->handle)})) {
    SetWindowPos(m_native->window, HWND_TOPMOST, 0, 0, 0, 0, SWP_NOMOVE | SWP_NOSIZE);
    SquareCorners(m_native->window);
}

cDesktop::~cDesktop() = default;

// Only a game's own window needs this: cWindow::Poll handles the messages of the rest.
void cDesktop::HandleEvents() {
    if (GetPropW(m_native->window, L"GLFW") != nullptr)
        return;
    for (MSG message{}; PeekMessageW(&message, nullptr, 0, 0, PM_REMOVE) != FALSE;)
        DispatchMessageW(&message);
}

// From the screen, since a window's own device context does not hold what a swap chain presents.
sImage cDesktop::Capture() const {
    RECT client{};
    POINT corner{};
    GetClientRect(m_native->window, &client);
    ClientToScreen(m_native->window, &corner);
    const BITMAPINFO topDown{{sizeof(BITMAPINFOHEADER), client.right, -client.bottom, 1, 32, BI_RGB}};
    HDC screen = GetDC(nullptr);
    HDC memory = CreateCompatibleDC(screen);
    void* pixels = nullptr;
    HBITMAP bitmap = CreateDIBSection(screen, &topDown, DIB_RGB_COLORS, &pixels, nullptr, 0);
    REQUIRE(bitmap != nullptr);
    SelectObject(memory, bitmap);
    BitBlt(memory, 0, 0, client.right, client.bottom, screen, corner.x, corner.y, SRCCOPY);
    GdiFlush();
    sImage image = ImageFromScreenBytes({client.right, client.bottom}, pixels);
    DeleteDC(memory);
    DeleteObject(bitmap);
    ReleaseDC(nullptr, screen);
    return image;
}

glm::uvec2 cDesktop::MonitorSize() const {
    MONITORINFO monitor{sizeof(MONITORINFO)};
    GetMonitorInfoW(MonitorFromWindow(m_native->window, MONITOR_DEFAULTTONEAREST), &monitor);
    return {monitor.rcMonitor.right - monitor.rcMonitor.left, monitor.rcMonitor.bottom - monitor.rcMonitor.top};
}

std::string cDesktop::Title() const {
    std::array<wchar_t, 256> title{};
    GetWindowTextW(m_native->window, title.data(), static_cast<int>(title.size()));
    return ToUtf8(title.data());
}

// The system has one handle for each of its shapes.
std::uint64_t cDesktop::CursorShown() const {
    SendMousePosition({10, 10});
    return reinterpret_cast<std::uintptr_t>(GetCursor());
}

void cDesktop::SendKey(eKey key, bool isDown) const {
    // Each message for a release follows the one for its press.
    const UINT release = isDown ? 0 : 1;
    if (key <= eKey::MouseMiddle) {
        const UINT press = key == eKey::MouseLeft     ? WM_LBUTTONDOWN
                           : key == eKey::MouseMiddle ? WM_MBUTTONDOWN
                                                      : WM_RBUTTONDOWN;
        PostMessageW(m_native->window, press + release, 0, 0);
        return;
    }
    const UINT code = key == eKey::W ? 'W' : key == eKey::Left ? VK_LEFT : VK_ESCAPE;
    const UINT flags =
        MapVirtualKeyW(code, MAPVK_VK_TO_VSC) | (key == eKey::Left ? KF_EXTENDED : 0) | (isDown ? 0 : KF_UP);
    PostMessageW(m_native->window, WM_KEYDOWN + release, code, MAKELPARAM(1, flags));
}

void cDesktop::SendScroll() const {
    PostMessageW(m_native->window, WM_MOUSEWHEEL, MAKEWPARAM(0, WHEEL_DELTA), 0);
}

void cDesktop::SendMousePosition(glm::ivec2 position) const {
    POINT point{position.x, position.y};
    ClientToScreen(m_native->window, &point);
    SetCursorPos(point.x, point.y);
}

void cDesktop::SendFocusLoss() const {
    PostMessageW(m_native->window, WM_KILLFOCUS, 0, 0);
}

void cDesktop::SendClose() const {
    PostMessageW(m_native->window, WM_CLOSE, 0, 0);
}

void cDesktop::MoveMouseBy(glm::ivec2 motion) const {
    mouse_event(MOUSEEVENTF_MOVE, motion.x, motion.y, 0, 0);
}

void cDesktop::BeginDrag() const {
    SetTimer(m_native->window, dragPatienceTimer, static_cast<UINT>(patience * 1000), FinishDrag);
    HoldLeftButton(true);
    PostMessageW(m_native->window, WM_SYSCOMMAND, SC_MOVE, 0);
}

void cDesktop::EndDrag() const {
    FinishDrag(m_native->window, 0, dragPatienceTimer, 0);
}

cWin32Window::cWin32Window(glm::ivec2 size) {
    WNDCLASSW kind{};
    kind.lpfnWndProc = DefWindowProcW;
    kind.lpszClassName = L"Game";
    RegisterClassW(&kind);
    m_handle = CreateWindowW(L"Game", L"Game", WS_POPUP | WS_VISIBLE, 50, 60, size.x, size.y, nullptr, nullptr, nullptr,
                             nullptr);
    REQUIRE(m_handle != nullptr);
}

cWin32Window::~cWin32Window() {
    DestroyWindow(static_cast<HWND>(m_handle));
}

void cWin32Window::Resize(glm::ivec2 size) const {
    SetWindowPos(static_cast<HWND>(m_handle), nullptr, 0, 0, size.x, size.y, SWP_NOMOVE | SWP_NOZORDER);
}

void cWin32Window::SetMinimized(bool minimized) const {
    ShowWindow(static_cast<HWND>(m_handle), minimized ? SW_MINIMIZE : SW_RESTORE);
}

} // namespace dihedral::tests
