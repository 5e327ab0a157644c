// GLFW's own gamepad code, with the test's pads in place of XInput's.

#include "../Graphics/Patching.d3d.h"
#include "Results.h"

#include <Dihedral/Platform/cGamepads.h>
#include <Dihedral/Platform/cWindow.h>

#include <dbt.h>
#include <xinput.h>

#include <glm/geometric.hpp>

namespace dihedral::tests {
namespace {

using enum eGamepadButton;

std::array<std::optional<XINPUT_GAMEPAD>, XUSER_MAX_COUNT> g_pads;
FARPROC(WINAPI* g_findFunction)(HMODULE, LPCSTR) = nullptr;

DWORD WINAPI GetCapabilities(DWORD index, DWORD, XINPUT_CAPABILITIES* capabilities) {
    *capabilities = {XINPUT_DEVTYPE_GAMEPAD, XINPUT_DEVSUBTYPE_GAMEPAD};
    return g_pads[index] ? ERROR_SUCCESS : ERROR_DEVICE_NOT_CONNECTED;
}

DWORD WINAPI GetState(DWORD index, XINPUT_STATE* state) {
    *state = {0, g_pads[index].value_or(XINPUT_GAMEPAD{})};
    return g_pads[index] ? ERROR_SUCCESS : ERROR_DEVICE_NOT_CONNECTED;
}

FARPROC WINAPI FindFunction(HMODULE library, LPCSTR name) {
    const std::string_view wanted = IS_INTRESOURCE(name) ? "" : name;
    if (wanted == "XInputGetCapabilities")
        return reinterpret_cast<FARPROC>(reinterpret_cast<void (*)()>(&GetCapabilities));
    if (wanted == "XInputGetState")
        return reinterpret_cast<FARPROC>(reinterpret_cast<void (*)()>(&GetState));
    return g_findFunction(library, name);
}

BOOL CALLBACK TellOfDevice(HWND window, LPARAM) {
    DEV_BROADCAST_DEVICEINTERFACE_W device{sizeof device, DBT_DEVTYP_DEVICEINTERFACE};
    SendMessageW(window, WM_DEVICECHANGE, DBT_DEVICEARRIVAL, reinterpret_cast<LPARAM>(&device));
    return TRUE;
}

class cXInputTest {
protected:
    cXInputTest() {
        g_findFunction = m_patch.Original();
        g_pads = {XINPUT_GAMEPAD{}};
        REQUIRE(window.Initialize({.width = 160, .height = 96}));
        Poll();
    }

    static void Connect(DWORD index) {
        g_pads[index].emplace();
        EnumThreadWindows(GetCurrentThreadId(), TellOfDevice, 0);
    }

    void Poll() {
        window.Poll();
        pads.Poll();
    }

private:
    cPatch<decltype(FindFunction)> m_patch{ImportOf(L"kernel32.dll", "GetProcAddress"), FindFunction};

protected:
    cWindow window;
    cGamepads pads;
};

} // namespace

TEST_CASE_METHOD(cXInputTest, "Each control of an XInput pad arrives under its name", "[gamepad][window]") {
    const cGamepad& pad = pads[0];
    REQUIRE(pad.WasConnected());
    CHECK(pad.Name().find("XInput") != std::string::npos);
    const std::pair<WORD, eGamepadButton> buttons[]{{XINPUT_GAMEPAD_A, A},
                                                    {XINPUT_GAMEPAD_B, B},
                                                    {XINPUT_GAMEPAD_X, X},
                                                    {XINPUT_GAMEPAD_Y, Y},
                                                    {XINPUT_GAMEPAD_LEFT_SHOULDER, LeftBumper},
                                                    {XINPUT_GAMEPAD_RIGHT_SHOULDER, RightBumper},
                                                    {XINPUT_GAMEPAD_BACK, Back},
                                                    {XINPUT_GAMEPAD_START, Start},
                                                    {XINPUT_GAMEPAD_LEFT_THUMB, LeftStick},
                                                    {XINPUT_GAMEPAD_RIGHT_THUMB, RightStick},
                                                    {XINPUT_GAMEPAD_DPAD_UP, Up},
                                                    {XINPUT_GAMEPAD_DPAD_RIGHT, Right},
                                                    {XINPUT_GAMEPAD_DPAD_DOWN, Down},
                                                    {XINPUT_GAMEPAD_DPAD_LEFT, Left}};
    for (const auto& pressed : buttons) {
        g_pads[0]->wButtons = pressed.first;
        Poll();
        for (const auto& other : buttons) {
            CAPTURE(pressed.second, other.second);
            REQUIRE(pad.WasPressed(other.second) == (&other == &pressed));
        }
    }

    g_pads[0] = {.bLeftTrigger = 255, .bRightTrigger = 25, .sThumbLY = 32767, .sThumbRX = -32768};
    Poll();
    CHECK(glm::distance(pad.LeftStick(), {0, 1}) < 1e-3f);
    CHECK(glm::distance(pad.RightStick(), {-1, 0}) < 1e-3f);
    CHECK((pad.LeftTrigger() == 1 && pad.RightTrigger() == 0));
    REQUIRE(pads.SetDeadZones({.trigger = 0}));
    Poll();
    CHECK(pad.RightTrigger() > 0.09f);
}

TEST_CASE_METHOD(cXInputTest, "Pads come and go in their own slots, and the one in use is active",
                 "[gamepad][window]") {
    Connect(2);
    Poll();
    CHECK((pads[1].WasConnected() && !pads[0].WasConnected() && &pads.Active() == &pads[0]));
    g_pads[2]->wButtons = XINPUT_GAMEPAD_A;
    Poll();
    CHECK((pads.Active().WasPressed(A) && !pads[0].IsDown(A)));
    g_pads[0]->wButtons = XINPUT_GAMEPAD_B;
    Poll();
    CHECK(&pads.Active() == &pads[1]);

    g_pads[2].reset();
    Poll();
    CHECK((pads.Active().WasDisconnected() && pads.Active().WasReleased(A)));
    Poll();
    CHECK(pads.Active().IsDown(B));
    Connect(2);
    Poll();
    CHECK((pads[1].WasConnected() && !pads[1].IsDown(A)));

    window.CleanUp();
    Poll();
    CHECK((pads[0].WasDisconnected() && pads[0].WasReleased(B)));
}

TEST_CASE_METHOD(cXInputTest, "A mapping renames a pad's buttons, and a trigger that it lacks rests",
                 "[gamepad][window]") {
    CheckFailure(cGamepads::AddMappings("abc,Short,a:b0,"), eResult::InvalidArgument, {"mapping"});
    REQUIRE(cGamepads::AddMappings("# A comment\n78696e70757401000000000000000000,Swapped,a:b1,b:b0,\n"));
    g_pads[0]->wButtons = XINPUT_GAMEPAD_A;
    Poll();
    CHECK(pads[0].Name() == "Swapped");
    CHECK((pads[0].IsDown(B) && !pads[0].IsDown(A)));
    CHECK(pads[0].LeftTrigger() == 0);
}

} // namespace dihedral::tests
