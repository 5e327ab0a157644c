#pragma once

#include "../Resources/cMaterialState.h"
#include "Prefetch.h"
#include "cFrustum.h"
#include "sZOrder.h"

#include <Dihedral/Graphics/eRetainedObject.h>

#include <array>
#include <bit>

namespace dihedral::Internal {

constexpr std::size_t mostRowsPerObject = ShaderLimits::objectRows + ShaderLimits::objectBlockBytes / sizeof(sRow);

// Of the record that starts with these rows.
inline glm::vec4 ColorOf(const sRow* rows) {
    return {rows[0].lanes[3], rows[1].lanes[3], rows[2].lanes[3], rows[3].lanes[3]};
}

// A material as one retained list uses it.
struct sRetainedMaterial {
    std::shared_ptr<cMaterialState> state;
    std::uint32_t objects = 0;
    // Its objects are copied to a queue for each draw, so that they can share a batch with those of other materials.
    bool isQueued = false;
};

// What retained objects must share to be one instanced command. The key gives the order in which groups are drawn.
struct sGroup {
    struct sKey {
        std::uint32_t turn = 0;  // what the render state has to come after
        std::uint32_t layer = 0; // from 1 for flat objects that can tie in depth
        std::uint32_t effect = 0;
        std::uint32_t material = 0;
        std::uint32_t kind = 0;
        eFacing facing = eFacing::Kept;
        std::uint64_t mesh = 0;

        auto operator<=>(const sKey&) const = default; // NOLINT(modernize-use-nullptr): it mistakes the implied 0
    };

    sRetainedMaterial* material = nullptr;
    std::uint32_t range = 0;
    std::uint32_t rowsPerObject = 0;
    sKey key;
};

// The order of a group's objects. Handles rise in the order of Add.
struct sMemberKey {
    sZOrder anchor;
    eRetainedObject handle = eRetainedObject::None;

    auto operator<=>(const sMemberKey&) const = default; // NOLINT(modernize-use-nullptr): it mistakes the implied 0
};

struct sMember {
    sMemberKey key;
    glm::vec3 anchor;     // where it was when it joined the cluster
    std::uint32_t object; // its number in the list
};

// A set of a cluster's places.
struct sPlaces {
    static constexpr std::uint32_t limit = 256;

    std::array<std::uint64_t, limit / 64> words{};

    bool IsEmpty() const { return (words[0] | words[1] | words[2] | words[3]) == 0; }
    bool Has(std::uint32_t place) const { return (words[place / 64] >> place % 64 & 1) != 0; }
    // `bits` stand for `first` and the places after it, within one word.
    void Add(std::uint32_t first, std::uint64_t bits = 1) { words[first / 64] |= bits << first % 64; }
    void AddAllBelow(std::uint32_t end) {
        for (std::uint32_t first = 0; first < end; first += 64)
            Add(first, ~std::uint64_t{0} >> (64 - std::min(end - first, 64u)));
    }

    // Calls `visit(first, count)` for each stretch of places below `end`. One that crosses a word comes in parts.
    template <typename Visit>
    void ForEachStretch(std::uint32_t end, Visit visit) const {
        for (std::uint32_t start = 0; start < end; start += 64) {
            for (std::uint64_t bits = words[start / 64]; bits != 0;) {
                const int first = std::countr_zero(bits);
                visit(start + static_cast<std::uint32_t>(first),
                      static_cast<std::uint32_t>(std::countr_one(bits >> first)));
                bits &= bits + (std::uint64_t{1} << first);
            }
        }
    }
};

struct sClusterPage;

// Up to 256 objects of one group, which are neighbours along the Z-order curve and in the GPU's buffer. So each stretch
// of visible ones is one command.
//
// A change touches one place: a new object goes at the end, and one that leaves is marked vacant. Tidy puts them in
// order again. That can wait until a draw would show the difference, or until there are enough changes to pay for it.
class cCluster {
public:
    static constexpr std::uint32_t runLength = 8;

    // It takes the group's objects from `firstKey` up to that of the next cluster.
    cCluster(const sGroup& shared, const sMemberKey& firstKey) : group(shared), m_firstKey(firstKey) {}

    const sMemberKey& FirstKey() const { return m_firstKey; }
    std::uint32_t Places() const { return m_places; }
    std::uint32_t Objects() const { return m_places - m_vacancies; }
    bool IsVacant(std::uint32_t place) const { return m_vacant.Has(place); }
    const sMember& Member(std::uint32_t place) const { return m_members[place]; }
    const sBox& Box(std::uint32_t place) const { return m_boxes[place]; }
    const sRow* Rows(std::uint32_t place) const { return &m_rows[std::size_t{place} * group.rowsPerObject]; }
    cTransform Transform(std::uint32_t place) const { return cTransform(Rows(place)); }
    // Around every place, vacant or not.
    const sBox& Bounds() const { return m_bounds; }
    // The same for each run of places. A cluster of one run has none.
    std::span<const sBox> Runs() const { return m_runs; }

    // After this, Append cannot run out of memory. There must be fewer places than the limit.
    void Reserve();
    // Returns the object's place.
    std::uint32_t Append(const sMember& member, const sBox& box, const sRow* rows);
    void Vacate(std::uint32_t place);
    // Whether an object may move to `box` and keep its place, without making the cluster much harder to cull.
    bool CanKeep(std::uint32_t place, const sBox& box) const;
    void Replace(std::uint32_t place, const sBox& box, const sObjectRecord& record);

    bool IsTidy() const { return m_sorted == m_places && m_vacancies == 0; }
    bool IsSorted(std::uint32_t place) const { return place < m_sorted; }
    bool HasManyChanges() const { return m_changes >= std::max(m_places / 4u, 8u); }
    // Returns the first place whose object is another than before.
    std::uint32_t Tidy(std::vector<std::byte>& scratch);
    // Gives back memory, if most of it is unused.
    void Shrink();
    // For a tidy cluster: copies about half of it, and once that is safe, Truncate drops the originals.
    std::unique_ptr<cCluster> CopyUpperPart() const;
    void Truncate(std::uint32_t places);

    // For a loop over clusters, which lie all over memory: fetches what it will read of those that come next.
    static void FetchAhead(std::span<cCluster* const> clusters, std::size_t current) {
        if (constexpr std::size_t lead = 12; current + lead < clusters.size())
            Prefetch(clusters[current + lead], 256);
    }

    // `whole` is how much of Bounds is in view.
    void StartCulling(eOverlap whole) {
        overlap = whole;
        visible = {};
        if (whole == eOverlap::Whole)
            visible.AddAllBelow(m_places);
    }
    // Takes the vacant places out of `visible`. It returns false if what is visible calls for Tidy instead.
    bool DropVacant();

    // The rest is for cClusterSet and its parts. What a draw reads comes first.
    sPlaces visible;
    sClusterPage* page = nullptr;
    std::uint8_t slotInPage = 0;
    eOverlap overlap = eOverlap::None; // if Part, cPlaceCuller adds to `visible`
    bool isIndexedWhole = false;       // otherwise the spatial index has each of its objects
    bool isDue = false;                // to be tidied and stored before the next draw
    bool isStale = true;               // the GPU's copy is not of the sorted places as they are now
    std::uint32_t storedIn = 0;        // the generation of the buffer in which it has a ticket
    std::uint32_t firstStored = 0;
    std::uint32_t ticket = 0;
    const sGroup group;

private:
    static std::size_t RunCount(std::size_t places) { return places > runLength ? (places - 1) / runLength + 1 : 0; }
    void Include(std::uint32_t place);

    std::uint16_t m_places = 0;
    std::uint16_t m_sorted = 0; // places from here on are new
    std::uint16_t m_vacancies = 0;
    std::uint32_t m_changes = 0;
    sBox m_bounds;
    std::vector<sBox> m_runs;
    std::vector<sBox> m_boxes;
    std::vector<sRow> m_rows;
    std::vector<sMember> m_members;
    sMemberKey m_firstKey;
    sPlaces m_vacant;
};

} // namespace dihedral::Internal
