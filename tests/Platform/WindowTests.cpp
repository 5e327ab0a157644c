#include "Results.h"
#include "cDesktop.h"

#include <algorithm>

namespace dihedral::tests {
namespace {

cWindow OpenWindow(const sWindowDescriptor& descriptor = {.width = 160, .height = 96}) {
    cWindow window;
    REQUIRE(window.Initialize(descriptor));
    return window;
}

class cWindowTest {
public:
    cWindow window = OpenWindow();
    cDesktop desktop{window};
    const cInput& input = window.Input();
};

} // namespace

TEST_CASE("A headless window has a size and nothing else") {
    cWindow window = OpenWindow({.width = 3, .height = 5, .headless = true});
    CHECK(window.Size() == glm::uvec2(3, 5));
    REQUIRE(window.SetSize(16384, 1));
    window.SetFullScreen(true);
    window.SetCursorCaptured(true);
    CHECK(window.Poll());
    CHECK(window.Size() == glm::uvec2(16384, 1));
    CHECK_FALSE((window.IsFullScreen() || window.IsCursorCaptured()));
    window.Close();
    CHECK_FALSE(window.Poll());
}

TEST_CASE("A bad size or handle is refused, and a window without contents is safe") {
    cWindow window = OpenWindow({.headless = true});
    CheckFailure(window.SetSize(0, 7), eResult::InvalidArgument, {"0x7", "16384"});
    CHECK(window.Size() == glm::uvec2(1280, 720));
    CheckFailure(window.Initialize({.width = 16385}), eResult::InvalidArgument, {"16385x720", "16384"});
    CheckFailure(window.Initialize({.win32Window = &window}), eResult::InvalidArgument, {"win32Window"});
    CheckFailure(window.Initialize({.x11Window = 1}), eResult::InvalidArgument, {"x11Window"});

    CheckFailure(window.SetSize(1, 1), eResult::InvalidState, {"not initialised"});
    window.SetTitle("Nothing");
    window.SetMinimized(true);
    window.SetFullScreen(true);
    window.SetCursorCaptured(true);
    window.Close();
    CHECK_FALSE(window.Poll());
    CHECK(window.Size() == glm::uvec2(0));
    CHECK(window.ContentScale() == 1);
    CHECK(window.Surface() == nullptr);
    CHECK_FALSE((window.Input().IsDown(eKey::W) || window.Input().IsDown(eKey::Count)));
}

TEST_CASE_METHOD(cWindowTest, "A window has its size and title, and closes when the user asks", "[window]") {
    CHECK(window.Size() == glm::uvec2(160, 96));
    CHECK(window.ContentScale() > 0);
    window.SetTitle("Prüfung ж");
    CHECK(desktop.Await([&] { return desktop.Title() == "Prüfung ж"; }));

    // Another window's end must not take this one along.
    OpenWindow().CleanUp();
    CHECK(window.Poll());
    desktop.SendClose();
    CHECK(desktop.Await([&] { return !window.Poll(); }));
}

TEST_CASE_METHOD(cWindowTest, "Poll asks for no frame while the window is left alone", "[window]") {
    int frames = 0;
    REQUIRE(window.SetSize(200, 100));
    CHECK(desktop.Await([&] { return window.Poll([&] { ++frames; }) && window.Size() == glm::uvec2(200, 100); }));
    CHECK(frames == 0);
}

#ifdef _WIN32
TEST_CASE_METHOD(cWindowTest, "Poll asks for frames during a drag, and keeps the input for afterwards", "[window]") {
    constexpr int framesWanted = 5;
    int frames = 0;
    bool sawScroll = false;
    desktop.SendScroll();
    desktop.BeginDrag();
    window.Poll([&] {
        window.Poll(); // does nothing here
        sawScroll |= input.Scroll().y != 0;
        if (++frames == framesWanted)
            desktop.EndDrag();
    });
    CHECK(frames >= framesWanted);
    CHECK_FALSE(sawScroll);
    CHECK(input.Scroll().y == 1);

    desktop.BeginDrag();
    const auto throwingFrame = [&] {
        desktop.EndDrag();
        throw std::runtime_error("the game's own");
    };
    CHECK_THROWS_AS(window.Poll(throwingFrame), std::runtime_error);
    frames = 0;
    window.Poll([&] { ++frames; });
    CHECK(frames == 0);
}

TEST_CASE_METHOD(cWindowTest, "Another window's drag asks for frames too, and takes no press from either", "[window]") {
    cWindow other = OpenWindow();
    const cDesktop otherDesktop(other);
    desktop.SendKey(eKey::MouseMiddle, true);
    REQUIRE(desktop.Await([&] { return input.WasPressed(eKey::MouseMiddle); }));
    cWindow polled = OpenWindow();
    int frames = 0;
    otherDesktop.BeginDrag();
    polled.Poll([&] {
        window.Poll(); // does nothing here
        CHECK_FALSE(input.WasPressed(eKey::MouseMiddle));
        if (++frames == 3)
            otherDesktop.EndDrag();
    });
    CHECK(frames >= 3);
    CHECK(input.WasPressed(eKey::MouseMiddle));
}
#endif

TEST_CASE("A window can start in full screen, and leave it for its own size", "[window]") {
    cWindow window = OpenWindow({.width = 160, .height = 96, .fullScreen = true});
    cDesktop desktop(window);
    CHECK(desktop.Await([&] { return window.Size() == desktop.MonitorSize(); }));
    window.SetFullScreen(false);
    CHECK(desktop.Await([&] { return window.Size() == glm::uvec2(160, 96); }));
}

TEST_CASE_METHOD(cWindowTest, "A key or button is pressed once, held, then released", "[window]") {
    for (const eKey key : {eKey::W, eKey::Escape, eKey::Left, eKey::MouseLeft, eKey::MouseRight, eKey::MouseMiddle}) {
        CAPTURE(key);
        desktop.SendKey(key, true);
        REQUIRE(desktop.Await([&] { return input.WasPressed(key); }));
        CHECK((input.IsDown(key) && !input.WasReleased(key)));
        window.Poll();
        CHECK((input.IsDown(key) && !input.WasPressed(key)));
        desktop.SendKey(key, false);
        REQUIRE(desktop.Await([&] { return input.WasReleased(key); }));
        CHECK_FALSE(input.IsDown(key));
        window.Poll();
        CHECK_FALSE(input.WasReleased(key));
    }
}

TEST_CASE_METHOD(cWindowTest, "Losing the focus is reported once, and releases the keys", "[window]") {
    desktop.SendKey(eKey::W, true);
    REQUIRE(desktop.Await([&] { return input.IsDown(eKey::W); }));
    desktop.SendFocusLoss();
    REQUIRE(desktop.Await([&] { return input.LostFocus(); }));
    CHECK_FALSE(input.IsDown(eKey::W));
    window.Poll();
    CHECK_FALSE(input.LostFocus());
}

TEST_CASE_METHOD(cWindowTest, "A key that arrives while another window polls is not lost", "[window]") {
    cWindow other = OpenWindow();
    cDesktop otherDesktop(other);
    // Events arrive in order, so the first window's has come by the time that the other sees its own.
    desktop.SendKey(eKey::MouseLeft, true);
    otherDesktop.SendKey(eKey::MouseRight, true);
    REQUIRE(otherDesktop.Await([&] { return other.Input().IsDown(eKey::MouseRight); }));
    CHECK_FALSE(input.IsDown(eKey::MouseLeft));
    CHECK(desktop.Await([&] { return input.WasPressed(eKey::MouseLeft); }));
}

TEST_CASE_METHOD(cWindowTest, "A tap between two polls counts, and a repeat only types", "[window]") {
    std::u32string typed;
    int presses = 0;
    const auto awaitText = [&](std::u32string_view text) {
        return desktop.Await([&] {
            typed += input.TypedText();
            presses += input.WasPressed(eKey::W) ? 1 : 0;
            return typed == text;
        });
    };
    desktop.SendKey(eKey::W, true);
    desktop.SendKey(eKey::W, false);
    REQUIRE(awaitText(U"w"));
    CHECK(presses == 1);
    desktop.SendKey(eKey::W, true);
    REQUIRE(awaitText(U"ww"));
    desktop.SendKey(eKey::W, true);
    REQUIRE(awaitText(U"www"));
    CHECK(presses == 2);
}

TEST_CASE_METHOD(cWindowTest, "The mouse has a position from the top left, a motion and a wheel", "[window]") {
    desktop.SendMousePosition({30, 20});
    REQUIRE(desktop.Await([&] { return input.MousePosition() == glm::vec2(30, 20); }));
    desktop.SendMousePosition({25, 27});
    REQUIRE(desktop.Await([&] { return input.MousePosition() == glm::vec2(25, 27); }));
    CHECK(input.MouseMotion() == glm::vec2(-5, 7));
    desktop.SendScroll();
    REQUIRE(desktop.Await([&] { return input.Scroll() != glm::vec2(0); }));
    CHECK(input.Scroll() == glm::vec2(0, 1));
    window.Poll();
    CHECK(input.Scroll() + input.MouseMotion() == glm::vec2(0));
}

TEST_CASE_METHOD(cWindowTest, "A drag leaves out the motion after the release", "[window]") {
    desktop.SendMousePosition({30, 20});
    REQUIRE(desktop.Await([&] { return input.MousePosition() == glm::vec2(30, 20); }));
    desktop.SendKey(eKey::MouseRight, true);
    REQUIRE(desktop.Await([&] { return input.IsDown(eKey::MouseRight); }));
    desktop.SendMousePosition({25, 27});
    REQUIRE(desktop.Await([&] { return input.MousePosition() == glm::vec2(25, 27); }));
    CHECK(input.MouseDrag(eKey::MouseRight) == glm::vec2(-5, 7));
    CHECK(input.MouseDrag(eKey::MouseLeft) + input.MouseDrag(eKey::W) == glm::vec2(0));
    desktop.SendKey(eKey::MouseRight, false);
    desktop.SendMousePosition({10, 10});
    REQUIRE(desktop.Await([&] { return input.MousePosition() == glm::vec2(10, 10); }));
    CHECK(input.MouseDrag(eKey::MouseRight) == glm::vec2(0));
}

TEST_CASE_METHOD(cWindowTest, "The cursor takes shapes, and an override ends when it is not renewed", "[window]") {
    // Not every system has the other four.
    std::vector<std::uint64_t> seen;
    for (const eCursor shape : {eCursor::Text, eCursor::Crosshair, eCursor::Hand, eCursor::ResizeHorizontal,
                                eCursor::ResizeVertical, eCursor::Hidden, eCursor::Arrow}) {
        CAPTURE(shape);
        window.SetCursor(shape);
        // The first call brings the mouse, and the window hears of that in a poll.
        desktop.CursorShown();
        REQUIRE(desktop.Await([&] {
            return input.MousePosition() == glm::vec2(10) &&
                   std::find(seen.begin(), seen.end(), desktop.CursorShown()) == seen.end();
        }));
        seen.push_back(desktop.CursorShown());
    }

    window.SetCursor(eCursor::Crosshair);
    CHECK(desktop.Await([&] {
        const bool isShown = window.Cursor() == eCursor::Text && desktop.CursorShown() == seen[0];
        window.OverrideCursor(eCursor::Text);
        return isShown;
    }));
    CHECK(desktop.Await([&] { return desktop.CursorShown() == seen[1]; }));
    CHECK(window.Cursor() == eCursor::Crosshair);
}

TEST_CASE_METHOD(cWindowTest, "A captured cursor moves without bounds", "[window]") {
    window.SetCursorCaptured(true);
    CHECK(window.IsCursorCaptured());
    // Further than any screen is wide. The system may scale each step, so only the direction is known.
    glm::vec2 travelled(0);
    CHECK(desktop.Await([&] {
        desktop.MoveMouseBy({1000, -500});
        travelled += input.MouseMotion();
        return travelled.x > 20000 && travelled.y < -10000;
    }));
    window.SetCursorCaptured(false);
    CHECK_FALSE(window.IsCursorCaptured());
    desktop.SendMousePosition({30, 20});
    CHECK(desktop.Await([&] { return input.MousePosition() == glm::vec2(30, 20); }));
}

} // namespace dihedral::tests
