#include "Harness.h"

#include <Dihedral/Graphics/ImGui/DebugWindow.h>
#include <Dihedral/Graphics/ImGui/cImGui.h>

namespace dihedral::tests {

TEST_CASE_METHOD(cGraphicsTest, "Dear ImGui's colours, clipping and images land on their pixels, whatever the camera") {
    cImGui gui;
    REQUIRE(gui.Initialize(window));
    const std::array<std::uint8_t, 8> redOverGreen{255, 0, 0, 255, 0, 255, 0, 255};
    const cTexture image = MakeTexture({.width = 1, .height = 2, .pixels = redOverGreen});
    Graphics::SubmitCamera(cCamera().LookAt({5, 5, 5}, {0, 0, 0}));

    REQUIRE(gui.BeginFrame(window));
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    list.AddImage(cImGui::Id(image), {10, 12}, {14, 14});
    list.PushClipRect({0, 0}, {6, 5});
    list.AddRectFilled({2, 1}, {9, 9}, IM_COL32(200, 100, 5, 255));
    list.PopClipRect();
    REQUIRE(gui.EndFrame());
    CheckPicture(ShowFrame(), Rectangles(black, {{{2, 1, 4, 4}, DecodeSrgb(glm::vec4(200, 100, 5, 255) / 255.0f)},
                                                 {{10, 12, 4, 1}, red},
                                                 {{10, 13, 4, 1}, green}}));
}

TEST_CASE_METHOD(cOwnDeviceTest, "Dear ImGui copies and pastes through the system, and shows its cursors", "[window]") {
    Start(TestSettings(), {.width = 160, .height = 96});
    cImGui gui;
    REQUIRE(gui.Initialize(window));
    REQUIRE(cWindow::WriteClipboard("ж from outside"));
    CHECK(std::string(ImGui::GetClipboardText()) == "ж from outside");
    ImGui::SetClipboardText("€ from inside");
    std::string text;
    REQUIRE(cWindow::ReadClipboard(text));
    CHECK(text == "€ from inside");

    const auto cursorAfter = [&](ImGuiMouseCursor wanted) {
        for (int frame = 0; frame < 3; ++frame) {
            window.Poll();
            REQUIRE(gui.BeginFrame(window));
            ImGui::SetMouseCursor(wanted);
            REQUIRE(gui.EndFrame());
        }
        return window.Cursor();
    };
    window.SetCursor(eCursor::Crosshair);
    CHECK(cursorAfter(ImGuiMouseCursor_TextInput) == eCursor::Text);
    CHECK(cursorAfter(ImGuiMouseCursor_ResizeNWSE) == eCursor::ResizeFalling);
    CHECK(cursorAfter(ImGuiMouseCursor_Arrow) == eCursor::Crosshair);
    ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_NoMouseCursorChange;
    CHECK(cursorAfter(ImGuiMouseCursor_Hand) == eCursor::Crosshair);
}

TEST_CASE_METHOD(cGraphicsTest, "A gamepad moves through Dear ImGui's buttons, and presses one") {
    cImGui gui;
    REQUIRE(gui.Initialize(window));
    cGamepad pad;
    std::string pressed;
    const auto showFrames = [&](const sGamepadReading::Buttons& buttons) {
        for (int frame = 0; frame < 3; ++frame) {
            // Each tap lasts for one frame, so that no slow frame can make it repeat.
            pad.Update(sGamepadReading{.buttons = frame == 0 ? buttons : 0});
            REQUIRE(gui.BeginFrame(window, &pad));
            ImGui::SetNextWindowSize({200, 200});
            ImGui::Begin("Menu");
            for (const char* name : {"Play", "Options", "Quit"})
                pressed += ImGui::Button(name) ? name : "";
            ImGui::End();
            REQUIRE(gui.EndFrame());
        }
    };
    showFrames({});
    for (const eGamepadButton button : {eGamepadButton::Down, eGamepadButton::A})
        showFrames(sGamepadReading::Buttons().set(static_cast<std::size_t>(button)));
    CHECK(pressed == "Options");
}

TEST_CASE_METHOD(cGraphicsTest, "The debug window shows the last frame's figures") {
    cImGui gui;
    REQUIRE(gui.Initialize(window));
    const cEffect effect = MakeEffect();
    const cMesh quad = MakeMesh();
    effect.Bind();
    for (int i = 0; i < 1234; ++i)
        quad.Draw(Covering({0, 0, 1, 1}));
    REQUIRE(Graphics::RenderFrame());

    std::string text;
    ImGui::GetIO().ClipboardUserData = &text;
    ImGui::GetIO().SetClipboardTextFn = [](void* copy, const char* logged) {
        *static_cast<std::string*>(copy) = logged;
    };
    REQUIRE(gui.BeginFrame(window));
    // Begin appends to a window that is open, so this logs its text.
    ImGui::Begin("Dihedral", nullptr, ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::LogToClipboard();
    ShowDebugWindow();
    ImGui::LogFinish();
    ImGui::End();
    REQUIRE(gui.EndFrame());
    INFO(text);
    for (const char* words : {"1234", "API draw calls", "Why batches began", "GPU time", "Textures"})
        CHECK(text.find(words) != std::string::npos);
}

} // namespace dihedral::tests
