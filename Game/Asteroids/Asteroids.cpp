// The game as a scene: it joins the player, the rules and the picture.

#include "../PrintLine.h"
#include "../Scenes/Scenes.h"
#include "../WithCommas.h"
#include "Hud.h"
#include "cPilot.h"
#include "cWorldView.h"

#include <Dihedral/Platform/cGamepads.h>

#include <imgui.h>

namespace mygame {
namespace asteroids {
namespace {

using namespace dihedral;

constexpr std::uint32_t mostRocks = 1'000'000;
// The first picture is from the thick of the demonstration.
constexpr float demonstrationLead = 2;

class cAsteroidsScene final : public iScene {
public:
    cResult Initialize(const sOptions& options) override {
        if (options.objects > mostRocks)
            return cResult::Failure(eResult::InvalidArgument, "--objects takes at most ", mostRocks,
                                    " in the scene asteroids, not ", *options.objects);
        // After a lost device, only the picture's resources are made again.
        if (!m_lastTime) {
            m_askedRocks = options.objects;
            // A run that is counted or frozen is being measured or compared, so it keeps its quality.
            m_watchesFrameTimes = !options.frames && !options.time;
            // Nobody plays a frozen game, and its picture must not depend on the device.
            m_quality = cQualityChoice(!options.time && Graphics::Device().isSoftware);
            NoteQuality();
        }
        DIHEDRAL_TRY(m_overlay.Initialize());
        return m_view.Initialize(m_quality.Current());
    }

    cResult Interact(const cWindow& window, const sMoment& moment) override {
        if (!m_lastTime)
            Demonstrate(moment.time);
        const float seconds = moment.time - m_lastTime.value_or(moment.time);
        m_lastTime = moment.time;
        const cInput& input = window.Input();
        m_gamepads.Poll();
        const cGamepad& pad = m_gamepads.Active();
        const bool hasMouse = !ImGui::GetIO().WantCaptureMouse;

        DIHEDRAL_TRY(ChooseQuality(input, seconds, moment.time));
        const sControls controls = m_pilot.Read(input, pad, moment.size, hasMouse);
        const bool isInterrupted = input.LostFocus() || pad.WasDisconnected();
        if (input.WasPressed(eKey::P) || pad.WasPressed(eGamepadButton::Start) || (isInterrupted && !m_isPaused))
            m_isPaused = !m_isPaused && m_world.Phase() == ePhase::Flying;
        if (AsksToFly(input, pad, hasMouse))
            Fly();
        else if (!m_isPaused)
            Play(seconds, controls);
        return {};
    }

    cResult Draw(const sMoment& moment) override {
        DIHEDRAL_TRY(m_view.Draw(m_world, {m_worldTime, moment.size}));
        DrawHud(m_world,
                {.size = moment.size,
                 .camera = ChaseCamera(m_world, moment.size),
                 .pointer = m_pilot.Pointer(),
                 .isPaused = m_isPaused,
                 .hasGamepad = m_gamepads.Active().IsConnected(),
                 .qualityNote = m_qualityNote},
                m_overlay);
        return {};
    }

private:
    std::uint32_t RockCount() const { return m_askedRocks.value_or(m_quality.Current().rocks); }

    void Demonstrate(float time) {
        m_worldTime = time;
        m_world.Start(ePhase::Demonstration, RockCount());
        m_world.Advance(demonstrationLead + std::fmod(std::abs(time), 60.0f), {});
    }

    bool AsksToFly(const cInput& input, const cGamepad& pad, bool hasMouse) const {
        const bool isWaiting = m_world.Phase() == ePhase::Demonstration ||
                               (m_world.Phase() == ePhase::Crashed && m_world.SecondsInPhase() >= secondsBeforeRestart);
        return input.WasPressed(eKey::R) || pad.WasPressed(eGamepadButton::Back) ||
               (isWaiting &&
                (input.WasPressed(eKey::Space) || input.WasPressed(eKey::Enter) || pad.WasPressed(eGamepadButton::A) ||
                 pad.WasPressed(eGamepadButton::Start) || (hasMouse && input.WasPressed(eKey::MouseLeft))));
    }

    void Fly() {
        m_world.Start(ePhase::Flying, RockCount());
        m_pilot.ReleasePointer();
        m_isPaused = false;
    }

    void Play(float seconds, const sControls& controls) {
        // The game waits out a stall, which the player could not steer through.
        seconds = std::min(seconds, 0.25f);
        const ePhase before = m_world.Phase();
        m_world.Advance(seconds, controls);
        m_worldTime += seconds;
        if (m_world.Phase() != before)
            PrintLine(Concat("Crashed with ", WithCommas(m_world.Score()), " points"));
    }

    cResult ChooseQuality(const cInput& input, float seconds, float time) {
        if (input.WasPressed(eKey::Q) || m_gamepads.Active().WasPressed(eGamepadButton::Y))
            m_quality.Cycle();
        else if (!m_watchesFrameTimes || !m_quality.CountFrame(seconds))
            return {};
        NoteQuality();
        // A flight keeps its field, so the new count waits for the next one.
        if (m_world.Phase() == ePhase::Demonstration && RockCount() != m_world.Field().Rocks().size())
            Demonstrate(time);
        return m_view.SetQuality(m_quality.Current());
    }

    void NoteQuality() {
        m_qualityNote.clear();
        if (m_quality.Reason().empty())
            return;
        m_qualityNote = Concat(m_quality.Reason(), ": ", m_quality.Current().name, " quality");
        PrintLine(Concat("Asteroids: ", m_qualityNote, ", with ", CountOfRocks(RockCount()),
                         ". Q changes the quality, and --objects sets the count."));
    }

    cWorld m_world;
    cGamepads m_gamepads;
    cPilot m_pilot;
    cWorldView m_view;
    cOverlayArt m_overlay;
    cQualityChoice m_quality;
    std::string m_qualityNote;
    std::optional<std::uint32_t> m_askedRocks;
    std::optional<float> m_lastTime;
    float m_worldTime = 0; // stands still in a pause
    bool m_isPaused = false;
    bool m_watchesFrameTimes = false;
};

} // namespace
} // namespace asteroids

std::unique_ptr<iScene> CreateAsteroidsScene() {
    return std::make_unique<asteroids::cAsteroidsScene>();
}

} // namespace mygame
