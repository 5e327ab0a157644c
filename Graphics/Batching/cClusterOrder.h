#pragma once

#include "cCluster.h"

namespace dihedral::Internal {

// Clusters that follow one another in the order of drawing.
struct sClusterPage {
    std::uint64_t marks = 0; // a bit for each cluster
    bool hasDue = false;
    std::pair<sGroup::sKey, sMemberKey> firstKey; // of its first cluster, where a search finds it sooner
    std::vector<std::unique_ptr<cCluster>> clusters;
};

// Owns a retained list's clusters, and keeps them in the order in which they are drawn: by their groups, and then by
// their first keys. Culling finds clusters in another order. It marks them here, which spares each draw a sort.
class cClusterOrder {
public:
    // The group's cluster that takes `key`, if there is one.
    cCluster* Find(const sGroup::sKey& group, const sMemberKey& key) const;
    // If it runs out of memory, the order is as it was.
    cCluster& Insert(std::unique_ptr<cCluster> cluster);
    void Erase(cCluster& cluster);

    // A cluster's first mark starts it with nothing visible. No cluster may come or go until TakeMarked.
    static void Mark(cCluster& cluster) {
        const std::uint64_t bit = std::uint64_t{1} << cluster.slotInPage;
        if ((cluster.page->marks & bit) == 0)
            cluster.StartCulling(eOverlap::None);
        cluster.page->marks |= bit;
    }
    // In order, and good until a cluster comes or goes. It allocates nothing.
    std::span<cCluster*> TakeMarked();
    // The same for all of them.
    std::span<cCluster*> All();
    std::size_t Size() const { return m_size; }

    void SetDue(cCluster& cluster) { m_hasDue = cluster.page->hasDue = cluster.isDue = true; }
    // Hands each cluster that is due to `settle`, in order. Those that it does not succeed with stay due.
    template <typename Settle>
    cResult SettleDue(Settle settle) {
        for (std::size_t i = 0; m_hasDue && i < m_pages.size(); ++i) {
            if (!m_pages[i]->hasDue)
                continue;
            for (const auto& cluster : m_pages[i]->clusters) {
                if (cluster->isDue)
                    DIHEDRAL_TRY(settle(*cluster));
                cluster->isDue = false;
            }
            m_pages[i]->hasDue = false;
        }
        m_hasDue = false;
        return {};
    }

private:
    static constexpr std::size_t pageSize = 64;

    // Of the first cluster that comes after a key. It is in the first page, or else is not the first of its own.
    struct sPosition {
        std::size_t page;
        std::size_t slot;
    };

    sPosition After(const sGroup::sKey& group, const sMemberKey& key) const;
    void InsertPage(std::size_t number, std::size_t firstToTake);

    std::vector<std::unique_ptr<sClusterPage>> m_pages; // none is empty
    std::size_t m_size = 0;
    bool m_hasDue = false;
    std::vector<cCluster*> m_marked;
};

} // namespace dihedral::Internal
