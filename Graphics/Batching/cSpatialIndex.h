#pragma once

#include "Prefetch.h"
#include "sBox.h"
#include "sZOrder.h"

#include <array>
#include <bit>
#include <memory>
#include <utility>
#include <vector>

namespace dihedral::Internal {

// Finds the items whose boxes touch a region. It is a B-tree in which each entry has a box around all that is below it.
// Items go by their size and then by Z-order, so neighbours share a node, and a large item does not swell the nodes of
// small ones. Each change takes logarithmic time, in whatever order the items come.
template <typename Item>
class cSpatialIndex {
public:
    // After this, the next two calls of Insert or Update cannot run out of memory. Neither may come without it.
    void Reserve() {
        while (m_spare.size() < SpareNodes())
            m_spare.push_back(std::make_unique<sNode>());
    }

    void Insert(const sBox& box, Item item) {
        const sKey key = KeyOf(box, item);
        ++m_size;
        if (!m_root)
            m_root = NewNode();
        if (m_root->count == fanOut) {
            std::unique_ptr<sNode> old = std::exchange(m_root, NewNode());
            m_root->InsertAt(0, {}, {}, std::move(old));
            Split(*m_root, 0);
            ++m_height;
        }
        sNode* node = m_root.get();
        for (std::uint32_t height = m_height; height != 0; --height) {
            std::uint32_t child = node->ChildFor(key);
            Prefetch(node->children[child].get());
            if (node->children[child]->count == fanOut) {
                Split(*node, child);
                child = node->ChildFor(key);
            }
            node->boxes[child].Include(box);
            node = node->children[child].get();
        }
        node->InsertAt(node->CountBelow(key), box, key, nullptr);
    }

    // `box` is the one that the item came with. It never allocates memory.
    void Remove(const sBox& box, Item item) {
        --m_size;
        RemoveBelow(*m_root, m_height, KeyOf(box, item));
        for (; m_height != 0 && m_root->count == 1; --m_height)
            Recycle(std::exchange(m_root, std::move(m_root->children[0])));
    }

    void Update(const sBox& from, const sBox& to, Item item) {
        Remove(from, item);
        Insert(to, item);
    }

    std::size_t Size() const { return m_size; }
    // Roughly how many items Find would give, from the upper levels alone.
    template <typename Region>
    float Estimate(const Region& region) const {
        return m_size != 0 ? static_cast<float>(m_size) * ShareBelow(*m_root, std::min(m_height, 2u), region) : 0;
    }

    // Calls `visit(item, overlap)` for each item that `region.Overlap(box)` does not rule out.
    template <typename Region, typename Visit>
    void Find(const Region& region, Visit visit) const {
        if (m_root)
            FindBelow(*m_root, m_height, region, visit);
    }

private:
    static constexpr std::uint32_t fanOut = 16;

    struct sKey {
        std::uint32_t sizeClass = 0;
        sZOrder place;
        Item item{};

        auto operator<=>(const sKey&) const = default; // NOLINT(modernize-use-nullptr): it mistakes the implied 0
    };

    // A leaf has items. In other nodes, each key but the first is the lowest that its child may hold.
    struct sNode {
        std::uint32_t count = 0;
        std::array<sBox, fanOut> boxes;
        std::array<sKey, fanOut> keys;
        std::array<std::unique_ptr<sNode>, fanOut> children;

        std::uint32_t CountBelow(const sKey& key) const {
            return static_cast<std::uint32_t>(std::lower_bound(keys.data(), keys.data() + count, key) - keys.data());
        }
        std::uint32_t ChildFor(const sKey& key) const {
            return static_cast<std::uint32_t>(std::upper_bound(keys.data() + 1, keys.data() + count, key) -
                                              keys.data() - 1);
        }
        sBox Bounds() const {
            sBox bounds;
            for (std::uint32_t i = 0; i < count; ++i)
                bounds.Include(boxes[i]);
            return bounds;
        }
        void InsertAt(std::uint32_t place, const sBox& box, const sKey& key, std::unique_ptr<sNode> child) {
            for (std::uint32_t i = count++; i > place; --i)
                MoveEntry(i - 1, i);
            boxes[place] = box;
            keys[place] = key;
            children[place] = std::move(child);
        }
        void EraseAt(std::uint32_t place) {
            for (--count; place < count; ++place)
                MoveEntry(place + 1, place);
        }
        void MoveEntry(std::uint32_t from, std::uint32_t to) {
            boxes[to] = boxes[from];
            keys[to] = keys[from];
            children[to].swap(children[from]);
        }
    };

    // Sizes within a factor of 16 may share a class.
    static sKey KeyOf(const sBox& box, Item item) {
        return {std::bit_cast<std::uint32_t>(box.HalfWidth() / 8) >> 25, sZOrder::Of(box.Center()), item};
    }

    std::size_t SpareNodes() const { return 2 * (std::size_t{m_height} + 2); }

    std::unique_ptr<sNode> NewNode() {
        std::unique_ptr<sNode> node = std::move(m_spare.back());
        m_spare.pop_back();
        node->count = 0;
        return node;
    }

    void Recycle(std::unique_ptr<sNode> node) {
        if (m_spare.size() < m_spare.capacity())
            m_spare.push_back(std::move(node));
    }

    void Split(sNode& parent, std::uint32_t child) {
        sNode& lower = *parent.children[child];
        std::unique_ptr<sNode> upper = NewNode();
        lower.count = fanOut / 2;
        for (std::uint32_t i = lower.count; i < fanOut; ++i)
            upper->InsertAt(upper->count, lower.boxes[i], lower.keys[i], std::move(lower.children[i]));
        parent.boxes[child] = lower.Bounds();
        const sNode& added = *upper;
        parent.InsertAt(child + 1, added.Bounds(), added.keys[0], std::move(upper));
    }

    void RemoveBelow(sNode& node, std::uint32_t height, const sKey& key) {
        if (height == 0)
            return node.EraseAt(node.CountBelow(key));
        const std::uint32_t child = node.ChildFor(key);
        Prefetch(node.children[child].get());
        RemoveBelow(*node.children[child], height - 1, key);
        node.boxes[child] = node.children[child]->Bounds();
        if (node.children[child]->count == 0) {
            Recycle(std::move(node.children[child]));
            node.EraseAt(child);
        }
    }

    template <typename Region, typename Visit>
    static void FindBelow(const sNode& node, std::uint32_t height, const Region& region, Visit& visit) {
        for (std::uint32_t i = 0; i < node.count; ++i) {
            const eOverlap overlap = region.Overlap(node.boxes[i]);
            if (overlap == eOverlap::None)
                continue;
            if (height == 0)
                visit(node.keys[i].item, overlap);
            else if (overlap == eOverlap::Whole)
                VisitAll(*node.children[i], height - 1, visit);
            else
                FindBelow(*node.children[i], height - 1, region, visit);
        }
    }

    template <typename Region>
    static float ShareBelow(const sNode& node, std::uint32_t levels, const Region& region) {
        float sum = 0;
        for (std::uint32_t i = 0; i < node.count; ++i) {
            if (const eOverlap overlap = region.Overlap(node.boxes[i]); overlap != eOverlap::Part)
                sum += overlap == eOverlap::Whole ? 1.0f : 0.0f;
            else
                sum += levels != 0 ? ShareBelow(*node.children[i], levels - 1, region) : 0.5f;
        }
        return sum / static_cast<float>(node.count);
    }

    template <typename Visit>
    static void VisitAll(const sNode& node, std::uint32_t height, Visit& visit) {
        for (std::uint32_t i = 0; i < node.count; ++i) {
            if (height == 0)
                visit(node.keys[i].item, eOverlap::Whole);
            else
                VisitAll(*node.children[i], height - 1, visit);
        }
    }

    std::unique_ptr<sNode> m_root;
    std::size_t m_size = 0;
    std::uint32_t m_height = 0; // 0 if the root is a leaf
    std::vector<std::unique_ptr<sNode>> m_spare;
};

} // namespace dihedral::Internal
