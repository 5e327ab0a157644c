#include "cRecordedTest.h"

namespace dihedral::tests {

TEST_CASE_METHOD(cRecordedTest,
                 "One window waits for the display, and none waits for room until all have their frame") {
    std::array<cWindow, 3> added; // the last stays headless
    for (std::size_t i = 0; i < added.size(); ++i) {
        REQUIRE(added[i].Initialize({.width = 8, .height = 8, .headless = true}));
        added[i].Surface()->handle = (i + 1) % added.size();
        REQUIRE(Graphics::AddWindow(added[i]));
    }
    const auto showFrame = [&] {
        StartAfresh();
        REQUIRE(Graphics::RenderFrame());
        return recording.pacing;
    };
    CHECK(showFrame() == Calls{"2 follow", "1 follow", "0 vsync", "0 waits", "1 waits", "2 waits"});
    surface.isMinimized = true;
    CHECK(showFrame() == Calls{"2 follow", "1 vsync", "1 waits", "2 waits"});
    added[0].CleanUp();
    CHECK(showFrame() == Calls{"2 vsync", "2 waits"});
    surface.isMinimized = false;
    Graphics::SetVsync(false);
    CHECK(showFrame() == Calls{"2 immediate", "0 immediate", "0 waits", "2 waits"});
}

} // namespace dihedral::tests
