#include "Hud.h"

#include "../Scenery/Maths.h"
#include "../WithCommas.h"

#include <Dihedral/Engine/Text.h>

#include <imgui.h>

namespace mygame::asteroids {

using namespace dihedral;

namespace {

// As 0xRRGGBB.
constexpr std::uint32_t hudWhite = 0xF0F6FF;
constexpr std::uint32_t hudBlue = 0x8CCDF5;
constexpr std::uint32_t hudAmber = 0xFFBE50;
constexpr std::uint32_t hudShade = 0x02060E;
constexpr std::uint32_t hudRed = 0xFF5040;
constexpr float shadeAlpha = 0.6f;

struct sLettering {
    float height = 12; // of capitals
    std::uint32_t color = hudWhite;
    float anchor = 0; // the share of the text that lies left of its position
};

// Lengths are in the pixels of a 1280x720 window, and scale with the real one.
class cHudPainter {
public:
    cHudPainter(const cWorld& world, const sHud& hud, const cOverlayArt& art)
        : m_world(world), m_hud(hud), m_art(art), m_list(*ImGui::GetBackgroundDrawList()),
          m_scale(std::min(hud.size.x / 1280, hud.size.y / 720)),
          m_viewProjection(hud.camera.Projection(hud.size.x / hud.size.y) * hud.camera.View()) {}

    void ShowScore() const {
        Text("Score", {0, 0}, {28, 26}, {10, hudBlue});
        const bool isRecord = m_world.Score() > 0 && m_world.Score() == m_world.BestScore();
        Text(WithCommas(m_world.Score()), {0, 0}, {28, 44}, {26, isRecord ? hudAmber : hudWhite});
        Text(Concat("Best ", WithCommas(m_world.BestScore())), {0, 0}, {28, 82}, {10, hudBlue});
        if (m_world.Chain() > 1) {
            Text(Concat("Chain x", m_world.Chain()), {0, 0}, {28, 106}, {14, hudAmber});
            const float length = 120 * m_world.ChainSecondsLeft() / cWorld::chainSeconds;
            Box({0, 0}, {28, 128}, {28 + length, 131}, Paint(hudAmber));
        }
        for (const sBlast& blast : m_world.Blasts()) {
            if (const auto place = OnScreen(blast.position); place && blast.points > 0 && blast.age < 1)
                Text(Concat('+', blast.points), *place / m_hud.size, {0, -40 - 40 * blast.age}, {13, hudAmber, 0.5f});
        }
    }

    void ShowFigures() const {
        Text(CountOfRocks(m_world.Field().Rocks().size()), {1, 0}, {-28, 26}, {14, hudWhite, 1});
        Text(m_hud.qualityNote, {1, 0}, {-28, 50}, {10, hudAmber, 1});
    }

    void ShowControls() const {
        constexpr std::array<std::array<std::string_view, 3>, 6> controls{
            {{"Steer", "Mouse/WASD/arrows", "Left stick"},
             {"Fire", "Space/left click", "A/right trigger"},
             {"Boost", "Shift/right click", "B/left trigger"},
             {"Pause", "P", "Start"},
             {"Restart", "R", "Back"},
             {"Quality", "Q", "Y"}}};
        Box({0, 1}, {16, -142}, {m_hud.hasGamepad ? 410 : 282, -14}, Paint(hudShade, shadeAlpha));
        for (std::size_t i = 0; i < controls.size(); ++i) {
            const float y = -19 * static_cast<float>(controls.size() - i) - 16;
            Text(controls[i][0], {0, 1}, {28, y}, {10, hudBlue});
            Text(controls[i][1], {0, 1}, {120, y}, {10, hudWhite});
            if (m_hud.hasGamepad)
                Text(controls[i][2], {0, 1}, {286, y}, {10, hudWhite});
        }
    }

    void ShowSights() const {
        const sShip& ship = m_world.Ship();
        if (const auto ahead = OnScreen(ship.position + 120.0f * ship.Forward()))
            Brackets(*ahead, 9 * m_scale, hudBlue);
        if (const std::optional<sContact> target = m_world.Target()) {
            const float radius = 1.3f * m_world.Field().Rocks()[target->rock].radius;
            const auto centre = OnScreen(target->centre);
            const auto top = OnScreen(target->centre + radius * m_hud.camera.Up());
            if (centre && top)
                Brackets(*centre, std::clamp(centre->y - top->y, 14 * m_scale, 90 * m_scale), hudAmber);
        }
        if (m_hud.pointer)
            m_list.AddCircle(ToImGui(*m_hud.pointer), 7 * m_scale, ToImGui(hudWhite), 0, 1.5f * m_scale);
    }

    void ShowBanner(std::string_view title, std::uint32_t color, std::string_view advice) const {
        Box({0.5f, 0.07f}, {-250, -20}, {250, 96}, Paint(hudShade, shadeAlpha));
        Text(title, {0.5f, 0.07f}, {0, 0}, {46, color, 0.5f});
        Text(advice, {0.5f, 0.07f}, {0, 66}, {13, hudAmber, 0.5f});
    }

private:
    static ImVec2 ToImGui(glm::vec2 point) { return {point.x, point.y}; }
    static ImU32 ToImGui(std::uint32_t rgb) { return IM_COL32(rgb >> 16, rgb >> 8 & 255, rgb & 255, 255); }

    // `corner` is a share of the window. A dark copy keeps the text legible over the sun.
    void Text(std::string_view text, glm::vec2 corner, glm::vec2 offset, sLettering lettering) const {
        const float height = m_scale * lettering.height;
        const glm::vec2 middle = corner * m_hud.size + m_scale * offset + glm::vec2(0, height / 2);
        sTextStyle style{.size = 1.35f * height,
                         .color = Paint(0, 0.6f),
                         .anchor = {lettering.anchor, 0.5f},
                         .letterSpacing = 0.06f * height};
        m_art.Font().Draw(text, middle + 1.0f, style);
        style.color = Paint(lettering.color);
        m_art.Font().Draw(text, middle, style);
    }

    void Box(glm::vec2 corner, glm::vec2 from, glm::vec2 to, const glm::vec4& color) const {
        m_art.DrawPanel(corner * m_hud.size + m_scale * from, corner * m_hud.size + m_scale * to, 6 * m_scale, color);
    }

    void Brackets(glm::vec2 centre, float radius, std::uint32_t color) const {
        for (const float middle : {0.125f, 0.375f, 0.625f, 0.875f}) {
            m_list.PathArcTo(ToImGui(centre), radius, fullTurn * (middle - 0.06f), fullTurn * (middle + 0.06f));
            m_list.PathStroke(ToImGui(color), ImDrawFlags_None, 1.5f * m_scale);
        }
    }

    std::optional<glm::vec2> OnScreen(glm::vec3 position) const {
        const glm::vec4 clip = m_viewProjection * glm::vec4(position, 1);
        if (clip.w < 1)
            return {};
        return (glm::vec2(clip.x, -clip.y) / clip.w + 1.0f) / 2.0f * m_hud.size;
    }

    const cWorld& m_world;
    const sHud& m_hud;
    const cOverlayArt& m_art;
    ImDrawList& m_list;
    float m_scale;
    glm::mat4 m_viewProjection;
};

} // namespace

std::string CountOfRocks(std::uint64_t count) {
    return Concat(WithCommas(count), count == 1 ? " rock" : " rocks");
}

void DrawHud(const cWorld& world, const sHud& hud, const cOverlayArt& art) {
    Graphics::BeginPass({.name = "HUD", .colorSpace = eColorSpace::Display});
    Graphics::SubmitPixelCamera();
    const cHudPainter painter(world, hud, art);
    painter.ShowFigures();
    painter.ShowControls();
    if (world.Phase() != ePhase::Demonstration)
        painter.ShowScore();

    const std::string_view toFly = hud.hasGamepad ? "Press A or space to fly" : "Press space or click to fly";
    if (world.Phase() == ePhase::Demonstration)
        painter.ShowBanner("Asteroids", hudWhite, toFly);
    else if (world.Phase() == ePhase::Crashed)
        painter.ShowBanner("Crashed", hudRed,
                           world.SecondsInPhase() < secondsBeforeRestart ? "" : Concat(toFly, " again"));
    else if (hud.isPaused)
        painter.ShowBanner("Paused", hudWhite, hud.hasGamepad ? "Press Start or P to fly on" : "Press P to fly on");
    else
        painter.ShowSights();
    Graphics::EndPass();
}

} // namespace mygame::asteroids
