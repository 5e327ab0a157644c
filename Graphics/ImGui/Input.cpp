#include "Input.h"

#include <Dihedral/Engine/Log.h>

#include <algorithm>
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

// In the order of eGamepadButton, up to the triggers.
constexpr std::array<ImGuiKey, static_cast<std::size_t>(eGamepadButton::LeftTrigger)> gamepadKeys{
    ImGuiKey_GamepadFaceDown,  ImGuiKey_GamepadFaceRight, ImGuiKey_GamepadFaceLeft,
    ImGuiKey_GamepadFaceUp,    ImGuiKey_GamepadL1,        ImGuiKey_GamepadR1,
    ImGuiKey_GamepadBack,      ImGuiKey_GamepadStart,     ImGuiKey_None,
    ImGuiKey_GamepadL3,        ImGuiKey_GamepadR3,        ImGuiKey_GamepadDpadUp,
    ImGuiKey_GamepadDpadRight, ImGuiKey_GamepadDpadDown,  ImGuiKey_GamepadDpadLeft};

eCursor ShapeOf(ImGuiMouseCursor cursor) {
    switch (cursor) {
    case ImGuiMouseCursor_None: return eCursor::Hidden;
    case ImGuiMouseCursor_TextInput: return eCursor::Text;
    case ImGuiMouseCursor_ResizeAll: return eCursor::Move;
    case ImGuiMouseCursor_ResizeNS: return eCursor::ResizeVertical;
    case ImGuiMouseCursor_ResizeEW: return eCursor::ResizeHorizontal;
    case ImGuiMouseCursor_ResizeNESW: return eCursor::ResizeRising;
    case ImGuiMouseCursor_ResizeNWSE: return eCursor::ResizeFalling;
    case ImGuiMouseCursor_Hand: return eCursor::Hand;
    case ImGuiMouseCursor_NotAllowed: return eCursor::NotAllowed;
    default: return eCursor::Arrow;
    }
}

// Dear ImGui's clipboard has no way to fail.
bool SucceedsOrWarns(const cResult& result) {
    if (!result)
        Log(eLogLevel::Warning, result.Message());
    return static_cast<bool>(result);
}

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

void PassGamepad(const cGamepad* gamepad, ImGuiIO& io) {
    io.BackendFlags &= ~ImGuiBackendFlags_HasGamepad;
    if (gamepad == nullptr || !gamepad->IsConnected())
        return; // without the flag, Dear ImGui releases the pad's keys
    const cGamepad& pad = *gamepad;
    io.BackendFlags |= ImGuiBackendFlags_HasGamepad;
    io.ConfigFlags |= ImGuiConfigFlags_NavEnableGamepad;
    for (std::size_t button = 0; button < gamepadKeys.size(); ++button)
        io.AddKeyEvent(gamepadKeys[button], pad.IsDown(static_cast<eGamepadButton>(button)));
    const auto passAxis = [&](ImGuiKey key, float value) {
        io.AddKeyAnalogEvent(key, value > 0, std::max(value, 0.0f));
    };
    passAxis(ImGuiKey_GamepadL2, pad.LeftTrigger());
    passAxis(ImGuiKey_GamepadR2, pad.RightTrigger());
    // Each stick has four keys in a row: left, right, up and down.
    for (const auto& [first, stick] : {std::pair(ImGuiKey_GamepadLStickLeft, pad.LeftStick()),
                                       std::pair(ImGuiKey_GamepadRStickLeft, pad.RightStick())}) {
        int key = first;
        for (const float value : {-stick.x, stick.x, stick.y, -stick.y})
            passAxis(static_cast<ImGuiKey>(key++), value);
    }
}

void ShowCursor(const cWindow& window) {
    const ImGuiIO& io = ImGui::GetIO();
    const eCursor shape = io.MouseDrawCursor ? eCursor::Hidden : ShapeOf(ImGui::GetMouseCursor());
    if (shape != eCursor::Arrow && (io.ConfigFlags & ImGuiConfigFlags_NoMouseCursorChange) == 0)
        window.OverrideCursor(shape);
}

void ConnectClipboard(std::string& text, ImGuiIO& io) {
    // ClipboardUserData is left for a game that replaces one of the two.
    io.BackendPlatformUserData = &text;
    io.GetClipboardTextFn = [](void*) {
        auto& kept = *static_cast<std::string*>(ImGui::GetIO().BackendPlatformUserData);
        return SucceedsOrWarns(cWindow::ReadClipboard(kept)) ? kept.c_str() : "";
    };
    io.SetClipboardTextFn = [](void*, const char* copied) { SucceedsOrWarns(cWindow::WriteClipboard(copied)); };
}

} // namespace dihedral::Internal
