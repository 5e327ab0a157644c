#pragma once

#include <Dihedral/Dihedral.h>

#include <atomic>
#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

namespace mygame::streaming {

/// One square of the valley. A worker has it to itself until `isMade`, and the frame's thread from then on.
struct sTile {
    explicit sTile(glm::ivec2 where) : place(where) {}

    /// Whether drawing it would cost the frame no upload.
    bool IsReady() const { return isMade && ground.IsReady() && props.IsReady() && material.IsReady(); }
    /// The failure of making it or of uploading it, if there has been one.
    dihedral::cResult Status() const;

    const glm::ivec2 place;
    std::atomic<bool> isMade = false;
    dihedral::cResult making;
    dihedral::cMesh ground;
    dihedral::cMesh props;
    dihedral::cMaterial material; ///< Of the ground, with the tile's map.
    std::size_t bytes = 0;        ///< Of the meshes and the map.
};

/// Threads that generate tiles and create their resources.
class cTileStreamer {
public:
    /// The effect must outlive this, and stay as it is.
    cTileStreamer(const dihedral::cEffect& groundEffect, std::uint32_t workers);
    cTileStreamer(const cTileStreamer&) = delete;
    cTileStreamer& operator=(const cTileStreamer&) = delete;
    /// Waits only for the tiles that have been begun.
    ~cTileStreamer() = default;

    /// Adds a new tile to those to be made, in order. One that nobody holds when its turn comes is skipped.
    std::shared_ptr<sTile> Request(glm::ivec2 place);

private:
    void Work(const std::stop_token& stop);

    const dihedral::cEffect& m_groundEffect;
    std::mutex m_mutex;
    std::condition_variable_any m_hasWork;
    std::deque<std::weak_ptr<sTile>> m_queue;
    std::vector<std::jthread> m_workers; // last, so that they end first
};

} // namespace mygame::streaming
