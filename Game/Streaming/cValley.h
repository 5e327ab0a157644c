#pragma once

#include "cTileStreamer.h"

#include <optional>

namespace mygame::streaming {

struct sValleyDescriptor {
    std::uint32_t tiles = 250; ///< About how many are kept, which sets how far the view reaches.
    std::uint32_t workers = 1;
};

struct sValleyFigures {
    std::size_t unmadeTiles = 0;   ///< That the workers have yet to finish.
    std::uint64_t heldBytes = 0;   ///< Of the meshes and textures of the tiles that are ready.
    std::uint64_t loadedBytes = 0; ///< The same, with every tile that has been dropped since.
};

/// A flight along an endless valley. Its tiles are made on workers as they come into view, and dropped behind.
class cValley {
public:
    /// Also starts afresh after a lost device.
    dihedral::cResult Initialize(const sValleyDescriptor& descriptor);

    /// Puts the camera so many metres along the valley, asks for the tiles ahead of it and drops the rest. It fails if
    /// a tile has.
    dihedral::cResult MoveTo(double distance);
    /// Returns once all those tiles are ready. The picture then depends on the distance alone.
    dihedral::cResult WaitForTiles();
    /// Draws the tiles that are ready. The haze closes in to hide any that is not, and lifts again over some frames.
    /// Submesh 0 is one triangle of each mesh, which leaves a GPU little to do but the uploads.
    void Draw(float aspect, std::uint32_t submesh = dihedral::wholeMesh);

    float Reach() const { return m_reach; } ///< Of the view, in metres.
    const sValleyFigures& Figures() const { return m_figures; }

private:
    struct sHeldTile {
        std::shared_ptr<sTile> tile;
        glm::vec2 corner{0}; // from m_origin
        float distance = 0;  // from the camera to its nearest point
        bool isReady = false;
    };

    sHeldTile Locate(glm::ivec2 place) const;
    bool IsAhead(const sHeldTile& held, float margin) const;
    void RequestAndDrop();
    dihedral::cResult NoteArrivals();

    dihedral::cEffect m_groundEffect;
    dihedral::cEffect m_propsEffect;
    dihedral::cMaterial m_sky;
    dihedral::cTexture m_grain;
    std::optional<cTileStreamer> m_streamer;
    std::vector<sHeldTile> m_tiles; // nearest first
    std::vector<bool> m_isHeld;     // of each place in a square around m_origin

    // All is drawn relative to the camera's tile, so floats are as precise after a day as at the start.
    glm::ivec2 m_origin{0};
    dihedral::cCamera m_camera;
    float m_reach = 0;
    float m_clearReach = 0; // where the haze hides all
    sValleyFigures m_figures;
};

} // namespace mygame::streaming
