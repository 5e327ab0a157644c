#include "cDesktop.h"
#include "Results.h"

#include <Dihedral/Platform/sSurface.h>

#include <array>
#include <cstdlib>

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <X11/extensions/Xfixes.h>
#include <X11/extensions/Xrandr.h>
#include <X11/keysym.h>

namespace dihedral::tests {

// A connection of its own, as another program would have.
struct cDesktop::sNative {
    Display* display = XOpenDisplay(nullptr);
    Window window = 0;
    // GLFW drops a key event that is no later than the one before.
    Time time = 1;

    Window Root() const { return DefaultRootWindow(display); }
    Atom Named(const char* name) const { return XInternAtom(display, name, False); }

    XWindowAttributes Attributes() const {
        XWindowAttributes attributes{};
        Window child = 0;
        XGetWindowAttributes(display, window, &attributes);
        XTranslateCoordinates(display, window, Root(), 0, 0, &attributes.x, &attributes.y, &child);
        return attributes;
    }

    void Send(int type, XEvent event) const {
        event.xany.type = type;
        event.xany.window = window;
        XSendEvent(display, window, False, NoEventMask, &event);
        XSync(display, False);
    }

    void SendButton(unsigned button, bool isDown) const {
        XEvent event{};
        event.xbutton.button = button;
        Send(isDown ? ButtonPress : ButtonRelease, event);
    }

    void SetState(long state) const {
        const std::array<long, 2> property{state, 0};
        XChangeProperty(display, window, Named("WM_STATE"), Named("WM_STATE"), 32, PropModeReplace,
                        reinterpret_cast<const unsigned char*>(property.data()), 2);
    }
};

cDesktop::cDesktop(cWindow& window) : m_window(window), m_native(std::make_unique<sNative>()) {
    REQUIRE(m_native->display != nullptr);
    m_native->window = window.Surface()->handle;
    if (XGetSelectionOwner(m_native->display, m_native->Named("WM_S0")) == None)
        XSelectInput(m_native->display, m_native->Root(), SubstructureNotifyMask);
    XRaiseWindow(m_native->display, m_native->window);
    XSync(m_native->display, False);
}

cDesktop::~cDesktop() {
    XCloseDisplay(m_native->display);
}

// A window manager's part in minimising, from section 4.1.4 of the ICCCM.
void cDesktop::HandleEvents() {
    for (XEvent event{}; XPending(m_native->display) != 0;) {
        XNextEvent(m_native->display, &event);
        if (event.type == MapNotify && event.xmap.window == m_native->window)
            m_native->SetState(NormalState);
        if (event.type == ClientMessage && event.xclient.window == m_native->window &&
            event.xclient.message_type == m_native->Named("WM_CHANGE_STATE")) {
            XUnmapWindow(m_native->display, m_native->window);
            m_native->SetState(IconicState);
        }
    }
}

sImage cDesktop::Capture() const {
    const XWindowAttributes area = m_native->Attributes();
    XImage* pixels = XGetImage(m_native->display, m_native->window, 0, 0, area.width, area.height, AllPlanes, ZPixmap);
    REQUIRE(pixels != nullptr);
    REQUIRE((pixels->bits_per_pixel == 32 && pixels->blue_mask == 0xFF));
    sImage image = ImageFromScreenBytes({area.width, area.height}, pixels->data);
    XDestroyImage(pixels);
    return image;
}

glm::uvec2 cDesktop::MonitorSize() const {
    const XWindowAttributes area = m_native->Attributes();
    const glm::ivec2 centre(area.x + area.width / 2, area.y + area.height / 2);
    int count = 0;
    XRRMonitorInfo* monitors = XRRGetMonitors(m_native->display, m_native->Root(), True, &count);
    glm::uvec2 size(0);
    for (int i = 0; i < count; ++i) {
        const glm::ivec2 within = centre - glm::ivec2(monitors[i].x, monitors[i].y);
        if (within.x >= 0 && within.y >= 0 && within.x < monitors[i].width && within.y < monitors[i].height)
            size = {monitors[i].width, monitors[i].height};
    }
    XRRFreeMonitors(monitors);
    return size;
}

std::string cDesktop::Title() const {
    XTextProperty property{};
    REQUIRE(XGetTextProperty(m_native->display, m_native->window, &property, m_native->Named("_NET_WM_NAME")) != 0);
    std::string title(reinterpret_cast<const char*>(property.value), property.nitems);
    XFree(property.value);
    return title;
}

std::uint64_t cDesktop::CursorShown() const {
    XWarpPointer(m_native->display, None, m_native->window, 0, 0, 0, 0, 10, 10);
    XFixesCursorImage* cursor = XFixesGetCursorImage(m_native->display);
    REQUIRE(cursor != nullptr);
    std::uint64_t hash = 0;
    for (int i = 0; i < cursor->width * cursor->height; ++i)
        hash = 31 * hash + cursor->pixels[i];
    XFree(cursor);
    return hash;
}

void cDesktop::SendKey(eKey key, bool isDown) const {
    if (key <= eKey::MouseMiddle)
        return m_native->SendButton(key == eKey::MouseLeft     ? Button1
                                    : key == eKey::MouseMiddle ? Button2
                                                               : Button3,
                                    isDown);
    XEvent event{};
    event.xkey.keycode = XKeysymToKeycode(m_native->display, key == eKey::W      ? XK_w
                                                             : key == eKey::Left ? XK_Left
                                                                                 : XK_Escape);
    event.xkey.time = m_native->time += 100;
    m_native->Send(isDown ? KeyPress : KeyRelease, event);
}

void cDesktop::SendScroll() const {
    m_native->SendButton(Button4, true);
}

void cDesktop::SendMousePosition(glm::ivec2 position) const {
    XEvent event{};
    event.xmotion.x = position.x;
    event.xmotion.y = position.y;
    m_native->Send(MotionNotify, event);
}

void cDesktop::SendFocusLoss() const {
    m_native->Send(FocusOut, {});
}

void cDesktop::SendClose() const {
    XEvent event{};
    event.xclient.message_type = m_native->Named("WM_PROTOCOLS");
    event.xclient.format = 32;
    event.xclient.data.l[0] = static_cast<long>(m_native->Named("WM_DELETE_WINDOW"));
    m_native->Send(ClientMessage, event);
}

void cDesktop::MoveMouseBy(glm::ivec2 motion) const {
    REQUIRE(std::system(Concat("xdotool mousemove_relative -- ", motion.x, ' ', motion.y).c_str()) == 0);
}

} // namespace dihedral::tests
