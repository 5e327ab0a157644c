#include "cClusterOrder.h"

#include <tuple>

namespace dihedral::Internal {
namespace {

void NumberSlots(sClusterPage& page, std::size_t first) {
    for (std::size_t slot = first; slot < page.clusters.size(); ++slot) {
        page.clusters[slot]->page = &page;
        page.clusters[slot]->slotInPage = static_cast<std::uint8_t>(slot);
    }
    if (first == 0)
        page.firstKey = {page.clusters[0]->group.key, page.clusters[0]->FirstKey()};
}

} // namespace

cClusterOrder::sPosition cClusterOrder::After(const sGroup::sKey& group, const sMemberKey& key) const {
    const auto isNotAfter = [&](const std::unique_ptr<cCluster>& cluster) {
        return std::tie(cluster->group.key, cluster->FirstKey()) <= std::tie(group, key);
    };
    const auto page = std::prev(std::partition_point(m_pages.begin() + 1, m_pages.end(), [&](const auto& next) {
        return std::tie(next->firstKey.first, next->firstKey.second) <= std::tie(group, key);
    }));
    const auto& clusters = (*page)->clusters;
    for (const auto& cluster : clusters)
        Prefetch(&cluster->group.key);
    return {static_cast<std::size_t>(page - m_pages.begin()),
            static_cast<std::size_t>(std::partition_point(clusters.begin(), clusters.end(), isNotAfter) -
                                     clusters.begin())};
}

cCluster* cClusterOrder::Find(const sGroup::sKey& group, const sMemberKey& key) const {
    if (m_pages.empty())
        return nullptr;
    const auto [page, slot] = After(group, key);
    cCluster* before = slot != 0 ? m_pages[page]->clusters[slot - 1].get() : nullptr;
    return before != nullptr && before->group.key == group ? before : nullptr;
}

cCluster& cClusterOrder::Insert(std::unique_ptr<cCluster> cluster) {
    if (m_marked.capacity() == m_size)
        m_marked.reserve(2 * m_size + 1);
    sPosition at{0, 0};
    if (m_pages.empty())
        InsertPage(0, 0);
    else
        at = After(cluster->group.key, cluster->FirstKey());
    if (m_pages[at.page]->clusters.size() == pageSize) {
        InsertPage(at.page + 1, pageSize / 2);
        at = After(cluster->group.key, cluster->FirstKey());
    }
    sClusterPage& page = *m_pages[at.page];
    page.clusters.insert(page.clusters.begin() + static_cast<std::ptrdiff_t>(at.slot), std::move(cluster));
    NumberSlots(page, at.slot);
    ++m_size;
    return *page.clusters[at.slot];
}

// The page takes the clusters of the one before it, if there is one, from `firstToTake` on.
void cClusterOrder::InsertPage(std::size_t number, std::size_t firstToTake) {
    auto made = std::make_unique<sClusterPage>();
    made->clusters.reserve(pageSize);
    sClusterPage& page = **m_pages.insert(m_pages.begin() + static_cast<std::ptrdiff_t>(number), std::move(made));
    if (number == 0)
        return;
    sClusterPage& before = *m_pages[number - 1];
    std::move(before.clusters.begin() + static_cast<std::ptrdiff_t>(firstToTake), before.clusters.end(),
              std::back_inserter(page.clusters));
    before.clusters.resize(firstToTake);
    page.hasDue = before.hasDue;
    NumberSlots(page, 0);
}

void cClusterOrder::Erase(cCluster& cluster) {
    sClusterPage& page = *cluster.page;
    --m_size;
    if (page.clusters.size() == 1) {
        m_pages.erase(m_pages.begin() + static_cast<std::ptrdiff_t>(After(cluster.group.key, cluster.FirstKey()).page));
        return;
    }
    const std::uint8_t slot = cluster.slotInPage;
    page.clusters.erase(page.clusters.begin() + slot);
    NumberSlots(page, slot);
}

std::span<cCluster*> cClusterOrder::All() {
    m_marked.clear();
    for (const auto& page : m_pages) {
        for (const auto& cluster : page->clusters)
            m_marked.push_back(cluster.get());
    }
    return m_marked;
}

std::span<cCluster*> cClusterOrder::TakeMarked() {
    m_marked.clear();
    for (const auto& page : m_pages) {
        for (; page->marks != 0; page->marks &= page->marks - 1)
            m_marked.push_back(page->clusters[std::countr_zero(page->marks)].get());
    }
    return m_marked;
}

} // namespace dihedral::Internal
