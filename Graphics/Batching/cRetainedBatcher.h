#pragma once

#include "cCluster.h"
#include "sBatch.h"

namespace dihedral::Internal {

// What draws a retained list's objects, at once.
class iRetainedOutput {
public:
    // The commands' base instances count from the start of the list's buffer.
    virtual void Draw(const sBatches& work) = 0;
    virtual void Draw(const cDrawQueue& queue) = 0;

protected:
    ~iRetainedOutput() = default;
};

// Turns the visible places of clusters into batches that read the list's own buffer. Such a batch has one material, so
// the objects of rare materials go into a queue instead, after the others of their effect.
class cRetainedBatcher {
public:
    explicit cRetainedBatcher(const cMeshPool& meshes) : m_meshes(meshes) {}

    // `replacement`, if given, takes the place of every material. Returns the number of objects.
    std::size_t Draw(std::span<cCluster* const> clusters, const sBinding* replacement, bool mayQueue,
                     iRetainedOutput& output);

private:
    std::uint32_t AddCommands(const cCluster& cluster, const sBinding& binding);
    std::size_t QueueRare();
    void Queue(cDrawKey key, const sRow* rows);
    void Send(iRetainedOutput& output);
    void Clear();

    const cMeshPool& m_meshes;
    std::vector<sBatch> m_batches;
    std::vector<sDrawCommand> m_commands;
    cDrawQueue m_queue;                  // drawn after the batches
    std::vector<const cCluster*> m_rare; // of one effect and layer, until those are over
};

} // namespace dihedral::Internal
