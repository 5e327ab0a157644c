#include "Input.h"

#include <array>

namespace dihedral::Internal {
namespace {

// Keys that are consecutive in both enumerations.
struct sKeyRun {
    eKey first;
    ImGuiKey translated;
    int count = 1;
};

constexpr std::array<sKeyRun, 26> keyRuns{{
    {eKey::A, ImGuiKey_A, 26},
    {eKey::Digit0, ImGuiKey_0, 10},
    {eKey::F1, ImGuiKey_F1, 12},
    {eKey::Keypad0, ImGuiKey_Keypad0, 16},
    {eKey::Comma, ImGuiKey_Comma, 4},
    {eKey::LeftBracket, ImGuiKey_LeftBracket, 3},
    {eKey::PageUp, ImGuiKey_PageUp, 4},
    {eKey::Insert, ImGuiKey_Insert, 2},
    {eKey::CapsLock, ImGuiKey_CapsLock, 5},
    {eKey::Space, ImGuiKey_Space},
    {eKey::Apostrophe, ImGuiKey_Apostrophe},
    {eKey::Semicolon, ImGuiKey_Semicolon},
    {eKey::Equal, ImGuiKey_Equal},
    {eKey::GraveAccent, ImGuiKey_GraveAccent},
    {eKey::Escape, ImGuiKey_Escape},
    {eKey::Enter, ImGuiKey_Enter},
    {eKey::Tab, ImGuiKey_Tab},
    {eKey::Backspace, ImGuiKey_Backspace},
    {eKey::Right, ImGuiKey_RightArrow},
    {eKey::Left, ImGuiKey_LeftArrow},
    {eKey::Down, ImGuiKey_DownArrow},
    {eKey::Up, ImGuiKey_UpArrow},
    {eKey::LeftShift, ImGuiKey_LeftShift},
    {eKey::RightShift, ImGuiKey_RightShift},
    {eKey::LeftControl, ImGuiKey_LeftCtrl},
    {eKey::RightControl, ImGuiKey_RightCtrl},
}};

// A tap within one poll has to arrive as a press and a release.
template <typename Send>
void PassKey(const cInput& input, eKey key, Send send) {
    if (input.WasPressed(key) && input.WasReleased(key))
        send(!input.IsDown(key));
    send(input.IsDown(key));
}

} // namespace

void PassInput(const cInput& input, ImGuiIO& io) {
    io.AddKeyEvent(ImGuiMod_Ctrl, input.IsDown(eKey::LeftControl) || input.IsDown(eKey::RightControl));
    io.AddKeyEvent(ImGuiMod_Shift, input.IsDown(eKey::LeftShift) || input.IsDown(eKey::RightShift));
    io.AddKeyEvent(ImGuiMod_Alt, input.IsDown(eKey::LeftAlt) || input.IsDown(eKey::RightAlt));
    io.AddKeyEvent(ImGuiMod_Super, input.IsDown(eKey::LeftSuper) || input.IsDown(eKey::RightSuper));
    io.AddMousePosEvent(input.MousePosition().x, input.MousePosition().y);
    io.AddMouseWheelEvent(input.Scroll().x, input.Scroll().y);
    for (int button = 0; button < ImGuiMouseButton_COUNT; ++button)
        PassKey(input, static_cast<eKey>(button), [&](bool isDown) { io.AddMouseButtonEvent(button, isDown); });
    for (const sKeyRun& run : keyRuns) {
        for (int i = 0; i < run.count; ++i)
            PassKey(input, static_cast<eKey>(static_cast<int>(run.first) + i),
                    [&](bool isDown) { io.AddKeyEvent(static_cast<ImGuiKey>(run.translated + i), isDown); });
    }
    for (const char32_t letter : input.TypedText())
        io.AddInputCharacter(letter);
}

} // namespace dihedral::Internal
