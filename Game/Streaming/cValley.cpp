#include "cValley.h"

#include "../Scenery/Materials.h"
#include "Art/Art.h"

#include <Shaders/ValleyGround.h>
#include <Shaders/ValleyProps.h>
#include <Shaders/ValleySky.h>

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <cmath>
#include <tuple>

namespace mygame::streaming {

using namespace dihedral;

namespace {

// The tangents of half of the widest view, across and upwards.
constexpr glm::vec2 widestView{0.8f, 0.45f};
// Tiles are kept this far to each side of the heading, in radians, which allows for the camera's pitch and roll.
constexpr float keptAngle = 0.85f;
// A tile is asked for this many metres before it can show, and is dropped twice as far from where it can.
constexpr float lead = 100;
// Trees lean this far over their tile's edge.
constexpr float overhang = 8;

glm::dvec3 FlightPath(double distance) {
    return {ValleyMiddle(-distance), 135 + 45 * std::sin(distance / 730), -distance};
}

glm::vec2 OnGround(glm::vec3 point) {
    return {point.x, point.z};
}

} // namespace

cResult cValley::Initialize(const sValleyDescriptor& descriptor) {
    m_streamer.reset();
    m_tiles.clear();
    m_figures = {};
    m_reach = tileSide * std::max(std::sqrt(static_cast<float>(descriptor.tiles) / keptAngle) - 2, 1.0f);
    m_clearReach = m_reach;

    DIHEDRAL_TRY(m_groundEffect.Initialize({.shader = Shaders::ValleyGround}));
    DIHEDRAL_TRY(m_propsEffect.Initialize({.shader = Shaders::ValleyProps}));
    DIHEDRAL_TRY(InitializeMaterial(m_sky, Shaders::ValleySky, cRenderState::Background()));
    const std::vector<std::uint8_t> grain = PaintGrain();
    DIHEDRAL_TRY(m_grain.Initialize({.name = "Grain",
                                     .width = grainSide,
                                     .height = grainSide,
                                     .format = eFormat::R8,
                                     .mips = allMips,
                                     .pixels = grain}));
    m_streamer.emplace(m_groundEffect, descriptor.workers);
    return {};
}

cResult cValley::MoveTo(double distance) {
    const glm::dvec3 position = FlightPath(distance);
    const glm::vec3 ahead(FlightPath(distance + 900) - position);
    const glm::vec3 behind(FlightPath(distance - 900) - position);
    m_origin = glm::floor(glm::dvec2(position.x, position.z) / double{tileSide});
    const glm::vec3 eye(position - glm::dvec3(m_origin.x, 0, m_origin.y) * double{tileSide});
    // It banks into the bends.
    m_camera.LookAt(eye, eye + glm::vec3(ahead.x, -75, ahead.z), {(ahead.x + behind.x) / 4000, 1, 0});
    RequestAndDrop();
    return NoteArrivals();
}

cValley::sHeldTile cValley::Locate(glm::ivec2 place) const {
    const glm::vec2 corner((place - m_origin) * tileSide);
    const glm::vec2 eye = OnGround(m_camera.Position());
    return {.corner = corner, .distance = glm::distance(eye, glm::clamp(eye, corner, corner + float{tileSide}))};
}

bool cValley::IsAhead(const sHeldTile& held, float margin) const {
    const glm::vec2 heading = glm::normalize(OnGround(m_camera.Forward()));
    const glm::vec2 offset = held.corner + tileSide / 2.0f - OnGround(m_camera.Position());
    const float aside = std::abs(offset.x * heading.y - offset.y * heading.x);
    const float outside = aside * std::cos(keptAngle) - glm::dot(offset, heading) * std::sin(keptAngle);
    return held.distance < m_reach + margin && outside < 0.71f * tileSide + margin;
}

void cValley::RequestAndDrop() {
    const int radius = static_cast<int>((m_reach + 2 * lead) / tileSide) + 2;
    const int side = 2 * radius + 1;
    m_isHeld.assign(std::size_t(side) * side, false);
    for (sHeldTile& held : m_tiles) {
        const sHeldTile located = Locate(held.tile->place);
        held.corner = located.corner;
        held.distance = located.distance;
        const glm::ivec2 cell = held.tile->place - m_origin + radius;
        if (IsAhead(held, 2 * lead))
            m_isHeld[cell.y * side + cell.x] = true;
        else
            held.tile.reset();
    }
    std::erase_if(m_tiles, [](const sHeldTile& held) { return !held.tile; });
    for (int cell = 0; cell < side * side; ++cell) {
        if (m_isHeld[cell])
            continue;
        if (const sHeldTile located = Locate(m_origin + glm::ivec2(cell % side, cell / side) - radius);
            IsAhead(located, lead))
            m_tiles.push_back(located);
    }

    std::ranges::sort(m_tiles, {},
                      [](const sHeldTile& held) { return std::tuple(held.distance, held.corner.x, held.corner.y); });
    for (sHeldTile& held : m_tiles) {
        if (!held.tile)
            held.tile = m_streamer->Request(m_origin + glm::ivec2(held.corner) / tileSide);
    }
}

cResult cValley::NoteArrivals() {
    m_figures.unmadeTiles = 0;
    m_figures.heldBytes = 0;
    for (sHeldTile& held : m_tiles) {
        if (!held.isReady) {
            DIHEDRAL_TRY(held.tile->Status());
            held.isReady = held.tile->IsReady();
            m_figures.loadedBytes += held.isReady ? held.tile->bytes : 0;
        }
        m_figures.unmadeTiles += held.tile->isMade ? 0 : 1;
        m_figures.heldBytes += held.isReady ? held.tile->bytes : 0;
    }
    return {};
}

cResult cValley::WaitForTiles() {
    // Uploading meanwhile keeps the queue short, so that no worker is held back.
    while (!std::ranges::all_of(m_tiles, &sHeldTile::isReady)) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
        DIHEDRAL_TRY(Graphics::FinishUploads());
        DIHEDRAL_TRY(NoteArrivals());
    }
    m_clearReach = m_reach;
    return {};
}

void cValley::Draw(float aspect, std::uint32_t submesh) {
    m_clearReach = std::min(m_clearReach + m_reach / 200, m_reach);
    for (const sHeldTile& held : m_tiles) {
        if (!held.isReady && IsAhead(held, overhang))
            m_clearReach = std::min(m_clearReach, std::max(held.distance - overhang, 1.0f));
    }

    const float halfHeight = std::min(widestView.y, widestView.x / aspect);
    Graphics::SubmitCamera(m_camera.SetPerspective(2 * std::atan(halfHeight), 10, m_reach + 1000));
    Graphics::SubmitConstants(
        Shaders::ValleySkyAir{.toSun = glm::normalize(glm::vec3(-1, sunSlope, 0)), .reach = m_clearReach});
    Graphics::SubmitTexture("grain", m_grain);

    // Batched draws settle ties in depth by which mesh was made first, and that is up to the workers.
    Graphics::BeginPass({.name = "Valley", .order = eDrawOrder::Submission});
    m_propsEffect.Bind();
    for (const bool isGround : {false, true}) {
        for (const sHeldTile& held : m_tiles) {
            if (!held.isReady || held.distance > m_clearReach + overhang)
                continue;
            if (isGround)
                held.tile->material.Bind();
            const cMesh& mesh = isGround ? held.tile->ground : held.tile->props;
            const glm::mat4 transform = glm::translate(glm::mat4(1), {held.corner.x, 0, held.corner.y});
            if (submesh == wholeMesh)
                mesh.Draw(transform);
            else
                mesh.Draw({.transform = transform, .submesh = submesh});
        }
    }
    Graphics::DrawFullScreen(m_sky);
    Graphics::EndPass();
}

} // namespace mygame::streaming
