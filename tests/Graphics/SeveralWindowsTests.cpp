#include "Scenes.h"
#include "cDesktop.h"

#include <catch2/generators/catch_generators.hpp>

#include <future>
#include <thread>

namespace dihedral::tests {
namespace {

// Two cameras stand back to back, and each sees a square of its own from 0 to 1, in a view that is 4 high. The squares
// and the clear colours have another shade in each frame, so that what is left of an earlier one cannot pass.
class cTwoCamerasTest : public cOwnDeviceTest {
protected:
    struct sView {
        cWindow& window;
        glm::uvec2 size;
        cCamera camera;
        glm::vec4 square;
        glm::vec4 background;
    };

    cTwoCamerasTest() {
        sGraphicsDescriptor settings = TestSettings();
        settings.vsync = true;
        Start(settings, {.width = 160, .height = 96});
        REQUIRE(second.Initialize({.width = 200, .height = 120}));
        REQUIRE(Graphics::AddWindow(second, {.samples = 4}));
        window.SetPosition({40, 60});
        second.SetPosition({440, 60});
        quad = MakeMesh();
        effect = MakeEffect();
    }
    ~cTwoCamerasTest() { log.AllowOutliving(); }

    void CheckScreen() {
        for (int frame = 0; frame < 3; ++frame) {
            m_shade = m_shade < 0.35f ? 1 : m_shade - 0.1f;
            for (const sView& view : views) {
                if (view.window.Size() != glm::uvec2(0))
                    CheckShows(view);
            }
        }
    }

    cWindow second;
    cMesh quad;
    cEffect effect;
    std::array<sView, 2> views{
        {{window, {160, 96}, cCamera().SetPerspective(glm::radians(90.0f), 1, 10), red, blue},
         {second, {200, 120}, cCamera().LookAt({0, 0, 0}, {0, 0, 1}).SetOrthographic(4, 1, 10), green, white}}};

private:
    glm::vec4 Shaded(const glm::vec4& color) const { return {glm::vec3(color) * m_shade, 1}; }

    void DrawFrame() const {
        const glm::mat4 ahead = glm::scale(glm::translate(glm::mat4(1), {0.5f, 0.5f, -2}), glm::vec3(0.5f));
        for (const sView& view : views) {
            if (!view.window.Poll())
                continue;
            REQUIRE(Graphics::SelectWindow(view.window));
            Graphics::SubmitClear(Shaded(view.background));
            Graphics::SubmitCamera(view.camera);
            effect.Bind();
            quad.Draw(ahead, Shaded(red));
            quad.Draw(glm::scale(glm::mat4(1), {-1, 1, -1}) * ahead, Shaded(green));
        }
        REQUIRE(Graphics::RenderFrame());
    }

    void CheckShows(const sView& view) const {
        const glm::ivec2 size = view.size;
        const int unit = size.y / 4;
        const Painter expected =
            Rectangles(Shaded(view.background), {{{size.x / 2, unit, unit, unit}, Shaded(view.square)}});
        cDesktop desktop(view.window);
        sImage shown;
        const bool appeared = desktop.Await([&] {
            DrawFrame();
            shown = desktop.Capture();
            return shown.shape == sImageShape{view.size.x, view.size.y} && IsPicture(shown, expected);
        });
        CheckPicture(shown, expected);
        REQUIRE(appeared);
        sImage frame;
        REQUIRE(Graphics::SelectWindow(view.window));
        REQUIRE(Graphics::ReadFrame(frame));
        CheckSamePicture(frame, shown);
    }

    float m_shade = 1;
};

cWindow AddHeadlessWindow(const sAddedWindowDescriptor& descriptor = {}) {
    cWindow added;
    REQUIRE(added.Initialize({.width = side, .height = side, .headless = true}));
    REQUIRE(Graphics::AddWindow(added, descriptor));
    return added;
}

sImage FrameOf(const cWindow& window) {
    sImage frame;
    REQUIRE(Graphics::SelectWindow(window));
    REQUIRE(Graphics::ReadFrame(frame));
    return frame;
}

// Only the main thread may assert.
void CheckWindowsGoUnderRenderThread(cWindow& first, bool isHeadless) {
    cWindow second;
    for (cWindow* window : {&first, &second})
        REQUIRE(window->Initialize({.width = side, .height = side, .headless = isHeadless}));
    const std::array ids{first.Id(), second.Id()};
    const sGraphicsDescriptor settings = TestSettings();
    std::promise<void> hasStarted, hasDrawnAlone;
    cResult started, alone, last;
    sImage frame;
    std::thread renderer([&] {
        if ((started = Graphics::Initialize(first, settings)))
            started = Graphics::AddWindow(second);
        hasStarted.set_value();
        while (alone && Graphics::SelectWindow(ids[0]))
            alone = Graphics::RenderFrame();
        if (alone && (alone = Graphics::SelectWindow(ids[1]))) {
            Graphics::SubmitClear(green);
            if ((alone = Graphics::RenderFrame()))
                alone = Graphics::ReadFrame(frame);
        }
        hasDrawnAlone.set_value();
        while ((last = Graphics::RenderFrame())) {
        }
    });
    hasStarted.get_future().wait();
    first.CleanUp();
    hasDrawnAlone.get_future().wait();
    second.CleanUp();
    renderer.join();
    first.CleanUp(); // destroys the two that were hidden
    REQUIRE(started);
    REQUIRE(alone);
    CheckPicture(frame, Plain(green));
    CheckFailure(last, eResult::InvalidState, {"another thread"});
    CHECK_FALSE(Graphics::IsInitialized());
}

} // namespace

TEST_CASE_METHOD(cTwoCamerasTest, "Two windows show different cameras, through resizing and closing in either order",
                 "[window][windows]") {
    const int closed = GENERATE(0, 1);
    CAPTURE(closed);
    sView& going = views[closed];
    sView& staying = views[1 - closed];
    const auto resize = [&](sView& view, glm::uvec2 size) {
        REQUIRE(view.window.SetSize(size.x, size.y));
        view.size = size;
        CheckScreen();
    };
    CheckScreen();
    resize(going, {170, 200});
    resize(staying, {322, 100});
    {
        cDesktop desktop(going.window);
        going.window.SetMinimized(true);
        REQUIRE(desktop.Await([&] { return going.window.Size() == glm::uvec2(0); }));
        CheckScreen();
        going.window.SetMinimized(false);
        REQUIRE(desktop.Await([&] { return going.window.Size() != glm::uvec2(0); }));
        CheckScreen();
        desktop.SendClose();
        REQUIRE(desktop.Await([&] { return !going.window.Poll(); }));
    }
    going.window.CleanUp();
    CHECK(staying.window.Poll());
    CheckScreen();
    resize(staying, {180, 160});

    REQUIRE(going.window.Initialize({.width = going.size.x, .height = going.size.y}));
    going.window.SetPosition({840, 60});
    REQUIRE(Graphics::AddWindow(going.window));
    staying.window.CleanUp();
    CheckScreen();
    going.window.CleanUp();
    CHECK_FALSE((Graphics::IsInitialized() || quad.IsInitialized()));
}

TEST_CASE_METHOD(cTwoCamerasTest, "Graphics can start again on the same windows, and outlast every real one",
                 "[window][windows]") {
    CheckScreen();
    quad.CleanUp();
    effect.CleanUp();
    Graphics::CleanUp();
    REQUIRE(Graphics::Initialize(second, TestSettings()));
    REQUIRE(Graphics::AddWindow(window));
    quad = MakeMesh();
    effect = MakeEffect();
    CheckScreen();

    const cWindow headless = AddHeadlessWindow();
    window.CleanUp();
    second.CleanUp();
    REQUIRE(Graphics::SelectWindow(headless));
    Graphics::SubmitCamera(glm::mat4(1), glm::mat4(1));
    quad.Draw(glm::mat4(1), yellow);
    CheckPicture(ShowFrame(), Plain(yellow));

    REQUIRE(window.Initialize({.width = 160, .height = 96}));
    REQUIRE(Graphics::AddWindow(window));
    CheckScreen();
}

TEST_CASE_METHOD(cOwnDeviceTest, "Each window has its own samples, depth and clear colour", "[windows]") {
    Start();
    const cWindow second = AddHeadlessWindow({.samples = 4, .depthFormat = eFormat::None});
    const cEffect effect = MakeEffect();
    const cMesh quad = MakeMesh();
    effect.Bind();
    for (const auto& [id, background] : {std::pair(window.Id(), blue), std::pair(second.Id(), black)}) {
        REQUIRE(Graphics::SelectWindow(id));
        Graphics::SubmitClear(background);
        quad.Draw(Covering(topHalf, 0.25f), green);
        quad.Draw(Covering(topHalf, 0.5f), red);
        // Its left edge is three quarters of the way through a pixel, so it covers one sample of four.
        quad.Draw(glm::translate(glm::mat4(1), {1.5f / side, 0, 0}) * Covering({8, 8, 8, 8}));
        Graphics::SetScissor(sRectangle{}); // which must not reach the next window
    }
    REQUIRE(Graphics::RenderFrame());
    CheckPicture(FrameOf(window), Rectangles(blue, {{topHalf, green}, {{9, 8, 7, 8}, white}}));
    CheckPicture(FrameOf(second),
                 Rectangles(black, {{topHalf, red}, {{8, 8, 8, 8}, white}, {{8, 8, 1, 8}, {0.25f, 0.25f, 0.25f, 1}}}));

    REQUIRE(Graphics::RenderFrame());
    CheckPicture(FrameOf(window), Plain(blue));
    CheckPicture(FrameOf(second), Plain(black));
}

TEST_CASE_METHOD(cOwnDeviceTest, "What was meant for a window that has gone lands in no other", "[windows]") {
    Start();
    const cEffect effect = MakeEffect();
    const cMesh quad = MakeMesh();
    effect.Bind();
    quad.Draw(Covering(topHalf), green);
    cWindow second = AddHeadlessWindow(); // in the middle of a frame
    const eWindowId id = second.Id();
    REQUIRE(Graphics::SelectWindow(second));
    quad.Draw(glm::mat4(1), red);
    second.CleanUp();
    REQUIRE(Graphics::RenderFrame());
    sImage frame;
    CheckFailure(Graphics::ReadFrame(frame), eResult::InvalidState, {"SelectWindow", "NoWindow"});
    CheckPicture(FrameOf(window), Rectangles(black, {{topHalf, green}}));

    CheckFailure(Graphics::SelectWindow(id), eResult::InvalidState, {"cleaned up", "NoWindow"});
    quad.Draw(glm::mat4(1), red);
    CheckFailure(Graphics::RenderFrame(), eResult::InvalidState, {"SelectWindow", "NoWindow"});
    CheckPicture(FrameOf(window), Plain(black));
}

TEST_CASE_METHOD(cOwnDeviceTest, "A window that cannot be added or selected is refused, and the rest go on",
                 "[windows]") {
    cWindow second;
    CheckFailure(Graphics::AddWindow(second), eResult::InvalidState, {"Graphics::Initialize"});
    Start();
    CheckFailure(Graphics::AddWindow(second), eResult::InvalidState, {"initialised window"});
    CheckFailure(Graphics::AddWindow(window), eResult::InvalidState, {"already"});
    REQUIRE(second.Initialize({.width = side, .height = side, .headless = true}));
    CHECK_FALSE(Graphics::AddWindow(second, {.samples = 3}));
    CheckFailure(Graphics::SelectWindow(second), eResult::InvalidState, {"AddWindow"});

    REQUIRE(Graphics::AddWindow(second));
    REQUIRE(Graphics::SelectWindow(second));
    Graphics::BeginPass({.clearColor = green});
    CheckFailure(Graphics::SelectWindow(window), eResult::InvalidState, {"EndPass"});
    Graphics::EndPass();
    CheckPicture(ShowFrame(), Plain(green));
}

TEST_CASE_METHOD(cOwnDeviceTest, "A real window can join a headless one, except through EGL", "[window][windows]") {
    Start();
    cWindow second;
    REQUIRE(second.Initialize({.width = 160, .height = 96}));
#ifdef _WIN32
    REQUIRE(Graphics::AddWindow(second));
    REQUIRE(Graphics::SelectWindow(second));
    Graphics::SubmitClear(green);
    cDesktop desktop(second);
    CHECK(desktop.Await([&] { return Graphics::RenderFrame() && IsPicture(desktop.Capture(), Plain(green)); }));
#else
    CheckFailure(Graphics::AddWindow(second), eResult::Unsupported, {"real window"});
    CheckPicture(ShowFrame(), Plain(black));
#endif
}

TEST_CASE_METHOD(cOwnDeviceTest, "A render thread goes on until its last window has gone", "[windows][threads]") {
    CheckWindowsGoUnderRenderThread(window, true);
}

TEST_CASE_METHOD(cOwnDeviceTest, "A render thread goes on until its last real window has gone", "[window][windows]") {
    CheckWindowsGoUnderRenderThread(window, false);
}

TEST_CASE_METHOD(cOwnDeviceTest, "Once the render thread has ended, the end of any window cleans up",
                 "[window][windows]") {
    cWindow second;
    for (cWindow* each : {&window, &second})
        REQUIRE(each->Initialize({.width = side, .height = side}));
    const sGraphicsDescriptor settings = TestSettings();
    bool hasDrawn = false;
    std::thread([&] {
        hasDrawn = Graphics::Initialize(window, settings) && Graphics::AddWindow(second) && Graphics::RenderFrame();
    }).join();
    REQUIRE(hasDrawn);
    second.CleanUp();
    CHECK_FALSE(Graphics::IsInitialized());
    REQUIRE(Graphics::Initialize(window, settings));
    CheckPicture(ShowFrame(), Plain(black));
}

} // namespace dihedral::tests
