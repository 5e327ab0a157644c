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
