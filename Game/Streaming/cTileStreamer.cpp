#include "cTileStreamer.h"

#include "Art/Art.h"

namespace mygame::streaming {

using namespace dihedral;

namespace {

// These are the calls that the frame's thread would make. On a worker they queue their uploads and return.
cResult MakeTile(const cEffect& groundEffect, sTile& tile) {
    const sLand land(tile.place);
    const std::vector<sProp> scattered = ScatterProps(land);
    const sTileMesh<sGroundVertex> ground = ShapeGround(land);
    const sTileMesh<sPropVertex> props = ShapeProps(land, scattered);
    const std::vector<std::uint32_t> pixels = PaintMap(land, scattered);

    const std::string name = Concat("Tile ", tile.place.x, ", ", tile.place.y);
    DIHEDRAL_TRY(tile.ground.Initialize(ground.Describe(name)));
    DIHEDRAL_TRY(tile.props.Initialize(props.Describe(name + " props")));
    cTexture map;
    DIHEDRAL_TRY(map.Initialize({.name = name,
                                 .width = mapSide,
                                 .height = mapSide,
                                 .format = eFormat::RGBA8,
                                 .mips = mapMips,
                                 .pixels = pixels}));
    tile.bytes = ground.Bytes() + props.Bytes() + static_cast<std::size_t>(map.Shape().Bytes());
    DIHEDRAL_TRY(tile.material.Initialize(groundEffect, name));
    return tile.material.SetTexture("tileMap", map, {.wrap = eWrap::Clamp, .mipBias = -1});
}

} // namespace

cResult sTile::Status() const {
    if (!isMade)
        return {};
    DIHEDRAL_TRY(making);
    DIHEDRAL_TRY(ground.Status());
    DIHEDRAL_TRY(props.Status());
    return material.Status();
}

cTileStreamer::cTileStreamer(const cEffect& groundEffect, std::uint32_t workers) : m_groundEffect(groundEffect) {
    for (std::uint32_t i = 0; i < workers; ++i)
        m_workers.emplace_back([this](const std::stop_token& stop) { Work(stop); });
}

std::shared_ptr<sTile> cTileStreamer::Request(glm::ivec2 place) {
    auto tile = std::make_shared<sTile>(place);
    {
        const std::scoped_lock lock(m_mutex);
        m_queue.push_back(tile);
    }
    m_hasWork.notify_one();
    return tile;
}

void cTileStreamer::Work(const std::stop_token& stop) {
    while (true) {
        std::unique_lock lock(m_mutex);
        m_hasWork.wait(lock, stop, [&] { return !m_queue.empty(); });
        if (stop.stop_requested())
            return;
        const std::shared_ptr<sTile> tile = m_queue.front().lock();
        m_queue.pop_front();
        lock.unlock();
        if (tile) {
            tile->making = CatchOutOfMemory([&] { return MakeTile(m_groundEffect, *tile); });
            tile->isMade = true;
        }
    }
}

} // namespace mygame::streaming
