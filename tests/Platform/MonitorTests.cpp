#include "Results.h"
#include "cDesktop.h"

#include <algorithm>

#ifndef _WIN32
#include <X11/Xlib.h>
#include <X11/extensions/Xrandr.h>
#endif

namespace dihedral::tests {
namespace {

std::vector<sMonitor> Monitors() {
    std::vector<sMonitor> monitors;
    REQUIRE(ListMonitors(monitors));
    return monitors;
}

class cMonitorTest {
protected:
    cMonitorTest() {
        REQUIRE(window.Initialize({.width = 160, .height = 96}));
        window.SetPosition(home);
        desktop.emplace(window);
        CheckIsAtHome();
    }

    void CheckIsAtHome() {
        CHECK_FALSE(window.IsFullScreen());
        CHECK(desktop->Await([&] { return window.Size() == glm::uvec2(160, 96) && window.Position() == home; }));
    }

    void CheckCovers(const sMonitor& monitor, const sDisplayMode& mode) {
        const glm::uvec2 size(mode.width, mode.height);
        CHECK(window.IsFullScreen());
        CHECK(window.Monitor() == monitor.id);
        CHECK(desktop->Await([&] { return window.Size() == size && window.Position() == monitor.position; }));
        CHECK(desktop->MonitorSize() == size);
    }

    const glm::ivec2 home{100, 120};
    cWindow window;
    std::optional<cDesktop> desktop;
};

} // namespace

TEST_CASE("Monitors are listed without a window, each with its modes in order", "[window][monitors]") {
    const std::vector<sMonitor> monitors = Monitors();
    REQUIRE_FALSE(monitors.empty());
    for (const sMonitor& monitor : monitors) {
        CAPTURE(monitor.id);
        CHECK((!monitor.id.empty() && !monitor.name.empty() && monitor.contentScale > 0));
        CHECK(std::count(monitor.modes.begin(), monitor.modes.end(), monitor.mode) == 1);
        CHECK(std::is_sorted(monitor.modes.begin(), monitor.modes.end(),
                             [](const auto& a, const auto& b) { return a.width * a.height < b.width * b.height; }));
    }
}

TEST_CASE_METHOD(cMonitorTest, "A window goes full screen on each monitor in turn, and back to its place",
                 "[window][monitors]") {
    for (const sMonitor& monitor : Monitors()) {
        CAPTURE(monitor.id);
        REQUIRE(window.SetFullScreenOn(monitor.id));
        CheckCovers(monitor, monitor.mode);
        REQUIRE(window.SetFullScreenOn(monitor.id, monitor.mode));
        CheckCovers(monitor, monitor.mode);
    }
    window.SetFullScreen(false);
    CheckIsAtHome();
}

TEST_CASE_METHOD(cMonitorTest, "A monitor or mode that is not there is refused, and nothing changes",
                 "[window][monitors]") {
    const sMonitor monitor = Monitors().front();
    CheckFailure(window.SetFullScreenOn("Attic"), eResult::Unsupported, {"'Attic' is not connected", monitor.id});
    CheckIsAtHome();
    REQUIRE(window.SetFullScreenOn(monitor.id));
    CheckFailure(window.SetFullScreenOn(monitor.id, sDisplayMode{123, 45}), eResult::Unsupported,
                 {monitor.id, "no mode 123x45"});
    CheckFailure(window.SetFullScreenOn(monitor.id, sDisplayMode{monitor.mode.width, monitor.mode.height, 7}),
                 eResult::Unsupported, {"at 7 Hz"});
    CheckCovers(monitor, monitor.mode);

    cWindow headless;
    REQUIRE(headless.Initialize({.headless = true}));
    CheckFailure(headless.SetFullScreenOn(monitor.id), eResult::InvalidState, {"real window"});
    CHECK(headless.Monitor().empty());
}

#ifndef _WIN32

namespace {

// Plays the hardware of the X server's last monitor. The tests that use it are hidden, and get a server of their own.
class cLastMonitor {
public:
    cLastMonitor() {
        REQUIRE(m_display != nullptr);
        XRRScreenResources* screen = XRRGetScreenResources(m_display, Root());
        for (int i = 0; i < screen->noutput; ++i) {
            XRROutputInfo* output = XRRGetOutputInfo(m_display, screen, screen->outputs[i]);
            if (output->crtc != None) {
                id = output->name;
                m_output = screen->outputs[i];
                m_controller = output->crtc;
            }
            XRRFreeOutputInfo(output);
        }
        m_atFirst = XRRGetCrtcInfo(m_display, screen, m_controller);
        XRRFreeScreenResources(screen);
    }
    cLastMonitor(const cLastMonitor&) = delete;
    cLastMonitor& operator=(const cLastMonitor&) = delete;
    ~cLastMonitor() {
        SetPlugged(true);
        XRRFreeCrtcInfo(m_atFirst);
        XCloseDisplay(m_display);
    }

    RRMode AddMode(const sDisplayMode& mode) const {
        std::string name = Concat("test ", mode.width, 'x', mode.height, ' ', mode.refreshRate);
        XRRModeInfo timing{.width = mode.width,
                           .height = mode.height,
                           .dotClock = 1'000'000ul * mode.refreshRate,
                           .hSyncStart = 900,
                           .hSyncEnd = 950,
                           .hTotal = 1000,
                           .vSyncStart = 900,
                           .vSyncEnd = 950,
                           .vTotal = 1000,
                           .name = name.data(),
                           .nameLength = static_cast<unsigned>(name.size())};
        const RRMode added = XRRCreateMode(m_display, Root(), &timing);
        XRRAddOutputMode(m_display, m_output, added);
        XSync(m_display, False);
        return added;
    }

    void SetPlugged(bool isPlugged) { Configure(m_atFirst->x, isPlugged ? m_atFirst->mode : None); }
    void MoveToRightEdge(const sDisplayMode& mode) {
        Configure(XDisplayWidth(m_display, XDefaultScreen(m_display)) - static_cast<int>(mode.width), AddMode(mode));
    }

    sMonitor Listed() const {
        const std::vector<sMonitor> monitors = Monitors();
        const auto found = std::find_if(monitors.begin(), monitors.end(), [&](const auto& of) { return of.id == id; });
        return found != monitors.end() ? *found : sMonitor{};
    }

    std::string id;

private:
    Window Root() const { return DefaultRootWindow(m_display); }

    void Configure(int x, RRMode mode) {
        XRRScreenResources* screen = XRRGetScreenResources(m_display, Root());
        XRRSetCrtcConfig(m_display, screen, m_controller, CurrentTime, x, m_atFirst->y, mode, RR_Rotate_0, &m_output,
                         mode != None ? 1 : 0);
        XRRFreeScreenResources(screen);
    }

    Display* m_display = XOpenDisplay(nullptr);
    RROutput m_output = None;
    RRCrtc m_controller = None;
    XRRCrtcInfo* m_atFirst = nullptr;
};

} // namespace

TEST_CASE_METHOD(cMonitorTest, "A display mode lasts for as long as the full screen that asked for it",
                 "[.changes-monitors]") {
    const cLastMonitor hardware;
    for (const sDisplayMode& mode : {sDisplayMode{648, 400, 50}, sDisplayMode{648, 400, 75}})
        hardware.AddMode(mode);
    const sMonitor monitor = hardware.Listed();
    const auto enter = [&](const std::optional<sDisplayMode>& asked, const sDisplayMode& expected) {
        REQUIRE(window.SetFullScreenOn(monitor.id, asked));
        CheckCovers(monitor, expected);
        CHECK(hardware.Listed().mode == expected);
    };
    enter(sDisplayMode{648, 400}, {648, 400, 75});
    enter(sDisplayMode{648, 400, 50}, {648, 400, 50});
    enter({}, monitor.mode);
    enter(sDisplayMode{648, 400}, {648, 400, 75});
    window.SetFullScreen(false);
    CheckIsAtHome();
    CHECK(hardware.Listed().mode == monitor.mode);

    enter(sDisplayMode{648, 400}, {648, 400, 75});
    window.CleanUp();
    CHECK(hardware.Listed().mode == monitor.mode);
}

TEST_CASE_METHOD(cMonitorTest, "A mode that would reach outside X11's desktop is refused", "[.changes-monitors]") {
    cLastMonitor hardware;
    const sMonitor monitor = hardware.Listed();
    hardware.MoveToRightEdge({328, 200, 60});
    CheckFailure(window.SetFullScreenOn(monitor.id, monitor.mode), eResult::Unsupported, {"no mode"});
}

TEST_CASE_METHOD(cMonitorTest, "A window whose monitor goes leaves full screen", "[.changes-monitors]") {
    cLastMonitor hardware;
    const sMonitor monitor = hardware.Listed();
    REQUIRE(window.SetFullScreenOn(monitor.id));
    CheckCovers(monitor, monitor.mode);
    hardware.SetPlugged(false);
    REQUIRE(desktop->Await([&] { return !window.IsFullScreen(); }));
    CheckIsAtHome();
    CHECK(hardware.Listed().id.empty());
    CheckFailure(window.SetFullScreenOn(monitor.id), eResult::Unsupported, {monitor.id, "not connected"});

    hardware.SetPlugged(true);
    REQUIRE(desktop->Await([&] { return static_cast<bool>(window.SetFullScreenOn(monitor.id)); }));
    CheckCovers(monitor, monitor.mode);
}

#endif

} // namespace dihedral::tests
