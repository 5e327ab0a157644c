// Graphics on a thread of its own, with the window on the main one. Only the main thread may assert.

#include "Scenes.h"

#include <catch2/generators/catch_generators.hpp>

#include <future>
#include <thread>

namespace dihedral::tests {
namespace {

class cRenderThreadTest : public cOwnDeviceTest {
protected:
    cRenderThreadTest() { settings.debug = false; }

    void OpenWindow(bool isHeadless) {
        REQUIRE(window.Initialize({.width = side, .height = side, .headless = isHeadless}));
    }

    cResult StartAndDraw() {
        DIHEDRAL_TRY(Graphics::Initialize(window, settings));
        DIHEDRAL_TRY(effect.Initialize({.shader = Shaders::Unlit}));
        DIHEDRAL_TRY(quad.Initialize(GeometryFactory::GenerateFullscreenQuad()));
        effect.Bind();
        quad.Draw(glm::mat4(1), green);
        DIHEDRAL_TRY(Graphics::RenderFrame());
        return Graphics::ReadFrame(frame);
    }

    void CheckStartsAgain() {
        frame = {};
        REQUIRE(StartAndDraw());
        CheckPicture(frame, Plain(green));
    }

    void CheckCleanUpAfterThreadEnds(bool isHeadless) {
        OpenWindow(isHeadless);
        cResult started, ofSuccessor;
        std::thread([&] { started = StartAndDraw(); }).join();
        REQUIRE(started);
        // The system gives a new thread the identity of the one that has just ended.
        std::thread([&] { ofSuccessor = Graphics::RenderFrame(); }).join();
        CheckFailure(ofSuccessor, eResult::InvalidState, {"has ended", "WrongThread"});
        quad.CleanUp();

        SECTION("by Graphics::CleanUp") {
            Graphics::CleanUp();
            CHECK_FALSE((Graphics::IsInitialized() || effect.IsInitialized()));
        }
        SECTION("by the window") {
            window.CleanUp();
            CHECK_FALSE((Graphics::IsInitialized() || effect.IsInitialized()));
            OpenWindow(isHeadless);
        }
        SECTION("by Graphics::Initialize") {
            CHECK(Graphics::IsInitialized());
        }
        CheckStartsAgain();
    }

    void CheckWindowGoesFirst(bool isHeadless) {
        OpenWindow(isHeadless);
        std::promise<void> hasStarted, windowIsGone;
        cResult started, afterwards;
        bool isStillInitialized = true;
        std::thread renderer([&] {
            started = StartAndDraw();
            hasStarted.set_value();
            windowIsGone.get_future().wait();
            quad.Draw(); // which asks for the window's size
            afterwards = Graphics::RenderFrame();
            isStillInitialized = Graphics::IsInitialized();
        });
        hasStarted.get_future().wait();
        window.CleanUp();
        windowIsGone.set_value();
        renderer.join();
        REQUIRE(started);
        CheckFailure(afterwards, eResult::InvalidState, {"window", "another thread"});
        CHECK_FALSE(isStillInitialized);
        OpenWindow(isHeadless);
        CheckStartsAgain();
    }

    sGraphicsDescriptor settings = TestSettings();
    cEffect effect;
    cMesh quad;
    sImage frame;
};

} // namespace

TEST_CASE_METHOD(cRenderThreadTest, "Once the render thread has ended, another can clean up and start again",
                 "[render-thread][threads]") {
    CheckCleanUpAfterThreadEnds(true);
}

TEST_CASE_METHOD(cRenderThreadTest, "A window that goes away under a render thread ends Graphics at its next frame",
                 "[render-thread][threads]") {
    CheckWindowGoesFirst(true);
}

TEST_CASE_METHOD(cRenderThreadTest, "A window can resize and go away at any point of the render thread's frames",
                 "[render-thread][threads]") {
    OpenWindow(true);
    const bool cleansUpItself = GENERATE(false, true);
    std::promise<void> hasStarted;
    cResult started;
    std::thread renderer([&] {
        started = StartAndDraw();
        hasStarted.set_value();
        while (!cleansUpItself && Graphics::RenderFrame())
            quad.Draw();
        Graphics::CleanUp();
    });
    hasStarted.get_future().wait();
    CHECK(window.SetSize(2 * side, side));
    window.CleanUp();
    renderer.join();
    CHECK(started);
    CHECK_FALSE(Graphics::IsInitialized());
}

TEST_CASE_METHOD(cRenderThreadTest, "A real window outlasts its render thread", "[render-thread]") {
    CheckCleanUpAfterThreadEnds(false);
}

TEST_CASE_METHOD(cRenderThreadTest, "A render thread outlasts its real window", "[render-thread]") {
    CheckWindowGoesFirst(false);
}

} // namespace dihedral::tests
