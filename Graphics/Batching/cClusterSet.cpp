#include "cClusterSet.h"

#include "../Resources/cUndo.h"

namespace dihedral::Internal {
namespace {

// In rough nanoseconds: to find an object through the index, and to test a cluster or an object in passing.
constexpr float costOfFinding = 50;
constexpr float costOfCluster = 12;
constexpr float costOfObject = 6;

} // namespace

cClusterSet::~cClusterSet() {
    for (const cCluster* cluster : m_order.All())
        m_meshes.Ranges().Release(cluster->group.range);
}

cResult cClusterSet::Add(std::uint32_t object, eRetainedObject handle, const sGroup& group, const sRow* rows) {
    DIHEDRAL_TRY(m_store.CheckRoomFor(group.rowsPerObject));
    m_locations.GrowTo(object + std::size_t{1});
    Put(object, handle, group, rows);
    m_store.CountObjects(group, 1);
    return {};
}

void cClusterSet::Change(std::uint32_t object, sGroup::sKey key, sObjectRecord record) {
    cCluster& cluster = *Locate(object).cluster;
    const std::uint32_t place = Locate(object).place;
    const sBox box = sBox::Around(cTransform(record), m_meshes.Range(cluster.group.range).sphere);
    if (key != cluster.group.key || (cluster.isIndexedWhole && !cluster.CanKeep(place, box))) {
        std::array<sRow, mostRowsPerObject> rows;
        std::copy_n(cluster.Rows(place), cluster.group.rowsPerObject, rows.data());
        std::copy_n(record.columns, ShaderLimits::objectRows, rows.data());
        sGroup group = cluster.group;
        group.key = key;
        return Put(object, cluster.Member(place).key.handle, group, rows.data());
    }

    if (cluster.isIndexedWhole) {
        m_wholeClusters.Reserve();
    } else {
        m_loneObjects.Reserve();
        m_loneObjects.Update(cluster.Box(place), box, object);
    }
    const sBox oldBounds = cluster.Bounds();
    cluster.Replace(place, box, record);
    Reindex(cluster, oldBounds);
    NoteChange(cluster);
    if (cluster.isDue)
        cluster.isStale = true;
    else if (m_store.Has(cluster))
        m_store.Rewrite(cluster, place);
}

void cClusterSet::Remove(std::uint32_t object) {
    cCluster& cluster = *Locate(object).cluster;
    m_store.CountObjects(cluster.group, -1);
    Vacate(object);
    DropIfEmpty(cluster);
}

// Takes the object from where it was, if anywhere.
void cClusterSet::Put(std::uint32_t object, eRetainedObject handle, const sGroup& group, const sRow* rows) {
    const sBox box = sBox::Around(cTransform(rows), m_meshes.Range(group.range).sphere);
    const sMember member{{sZOrder::Of(box.Center()), handle}, box.Center(), object};
    cCluster& cluster = MakeRoom(group, member.key);

    cCluster* former = Locate(object).cluster;
    if (former != nullptr)
        Vacate(object);
    const sBox oldBounds = cluster.Bounds();
    m_locations[object] = {&cluster, cluster.Append(member, box, rows)};
    if (!cluster.isIndexedWhole)
        m_loneObjects.Insert(box, object);
    Reindex(cluster, oldBounds);
    NoteChange(cluster);
    if (former != nullptr)
        DropIfEmpty(*former);
}

// Does all of Put that can run out of memory.
cCluster& cClusterSet::MakeRoom(const sGroup& group, const sMemberKey& key) {
    cCluster* cluster = m_order.Find(group.key, key);
    if (cluster == nullptr) {
        m_loneObjects.Reserve();
        auto first = std::make_unique<cCluster>(group, sMemberKey{});
        first->Reserve();
        return Adopt(std::move(first));
    }
    if (!cluster->isIndexedWhole && cluster->Objects() == largestSmallCluster)
        IndexWhole(*cluster);
    if (cluster->Places() == sPlaces::limit) {
        Tidy(*cluster);
        m_order.SetDue(*cluster);
        if (cluster->Places() > sPlaces::limit / 8 * 7) {
            cCluster& upper = Split(*cluster);
            cluster = key < upper.FirstKey() ? cluster : &upper;
        }
    }
    cluster->Reserve();
    if (cluster->isIndexedWhole)
        m_wholeClusters.Reserve();
    else
        m_loneObjects.Reserve();
    return *cluster;
}

cCluster& cClusterSet::Adopt(std::unique_ptr<cCluster> cluster) {
    cCluster& adopted = *cluster;
    if (!adopted.group.material->state->Binding().isCullable)
        m_unbounded.insert(&adopted);
    cUndo forget([&, address = &adopted] { m_unbounded.erase(address); });
    m_order.Insert(std::move(cluster));
    forget.Cancel();
    m_order.SetDue(adopted);
    m_store.CountClusters(adopted.group, 1);
    m_meshes.Ranges().AddReference(adopted.group.range);
    return adopted;
}

void cClusterSet::DropIfEmpty(cCluster& cluster) {
    if (cluster.Objects() != 0)
        return;
    if (cluster.isIndexedWhole)
        m_wholeClusters.Remove(cluster.Bounds(), &cluster);
    m_unbounded.erase(&cluster);
    m_store.Release(cluster);
    m_store.CountClusters(cluster.group, -1);
    m_meshes.Ranges().Release(cluster.group.range);
    m_order.Erase(cluster);
}

void cClusterSet::Vacate(std::uint32_t object) {
    const auto [cluster, place] = std::exchange(m_locations[object], {});
    if (!cluster->isIndexedWhole)
        m_loneObjects.Remove(cluster->Box(place), object);
    cluster->Vacate(place);
    NoteChange(*cluster);
}

void cClusterSet::IndexWhole(cCluster& cluster) {
    m_wholeClusters.Reserve();
    m_wholeClusters.Insert(cluster.Bounds(), &cluster);
    cluster.isIndexedWhole = true;
    for (std::uint32_t place = 0; place < cluster.Places(); ++place) {
        if (!cluster.IsVacant(place))
            m_loneObjects.Remove(cluster.Box(place), cluster.Member(place).object);
    }
}

void cClusterSet::Reindex(cCluster& cluster, const sBox& oldBounds) {
    if (cluster.isIndexedWhole && !oldBounds.IsSameAs(cluster.Bounds()))
        m_wholeClusters.Update(oldBounds, cluster.Bounds(), &cluster);
}

void cClusterSet::NoteChange(cCluster& cluster) {
    if (cluster.HasManyChanges())
        m_order.SetDue(cluster);
}

void cClusterSet::NotePlaces(cCluster& cluster, std::uint32_t first) {
    for (std::uint32_t place = first; place < cluster.Places(); ++place)
        m_locations[cluster.Member(place).object] = {&cluster, place};
}

void cClusterSet::Tidy(cCluster& cluster) {
    if (cluster.isIndexedWhole)
        m_wholeClusters.Reserve();
    const sBox oldBounds = cluster.Bounds();
    NotePlaces(cluster, cluster.Tidy(m_scratch));
    Reindex(cluster, oldBounds);
}

// Returns the upper part.
cCluster& cClusterSet::Split(cCluster& cluster) {
    m_wholeClusters.Reserve();
    cCluster& upper = Adopt(cluster.CopyUpperPart());
    const sBox oldBounds = cluster.Bounds();
    cluster.Truncate(cluster.Places() - upper.Places());
    Reindex(cluster, oldBounds);
    upper.isIndexedWhole = true;
    m_wholeClusters.Insert(upper.Bounds(), &upper);
    NotePlaces(upper, 0);
    return upper;
}

cResult cClusterSet::Settle(cCluster& cluster) {
    Tidy(cluster);
    cluster.Shrink();
    return m_store.Store(cluster);
}

eOverlap cClusterSet::OverlapOf(const cCluster& cluster, const cFrustum& frustum, const sBinding* replacement) const {
    const bool isCullable = replacement != nullptr
                                ? replacement->isCullable
                                : m_unbounded.empty() || cluster.group.material->state->Binding().isCullable;
    return isCullable ? frustum.Overlap(cluster.Bounds()) : eOverlap::Whole;
}

std::span<cCluster*> cClusterSet::CullByIndex(const cFrustum& frustum, const sBinding* replacement, sWorkLeft& left) {
    m_loneObjects.Find(frustum, [&](std::uint32_t object, eOverlap overlap) {
        const auto [cluster, place] = Locate(object);
        if (overlap == eOverlap::Part &&
            frustum.Excludes(cluster->Transform(place), m_meshes.Range(cluster->group.range).sphere))
            return;
        cClusterOrder::Mark(*cluster);
        cluster->visible.Add(place);
        NoteWork(*cluster, left);
    });
    const auto mark = [&](cCluster* cluster, eOverlap overlap) {
        cClusterOrder::Mark(*cluster);
        cluster->StartCulling(overlap);
        NoteWork(*cluster, left);
    };
    m_wholeClusters.Find(frustum, mark);
    if (replacement == nullptr) {
        for (cCluster* cluster : m_unbounded)
            mark(cluster, eOverlap::Whole);
    }
    return m_order.TakeMarked();
}

std::span<cCluster*> cClusterSet::CullInOrder(const cFrustum& frustum, const sBinding* replacement, sWorkLeft& left) {
    const std::span<cCluster*> clusters = m_order.All();
    std::size_t kept = 0;
    for (std::size_t i = 0; i < clusters.size(); ++i) {
        cCluster::FetchAhead(clusters, i);
        cCluster& cluster = *clusters[i];
        if (const eOverlap overlap = OverlapOf(cluster, frustum, replacement); overlap != eOverlap::None) {
            cluster.StartCulling(overlap);
            NoteWork(cluster, left);
            clusters[kept++] = &cluster;
        }
    }
    return clusters.first(kept);
}

cResult cClusterSet::MakeDrawable(cCluster& cluster, const cFrustum& frustum, const sBinding* replacement) {
    if ((cluster.IsTidy() || cluster.DropVacant()) && (m_store.Has(cluster) || cluster.visible.IsEmpty()))
        return {};
    DIHEDRAL_TRY(Settle(cluster));
    cluster.StartCulling(OverlapOf(cluster, frustum, replacement));
    m_culler.Cull(std::array{&cluster}, frustum);
    return {};
}

cResult cClusterSet::FindVisible(const cFrustum& frustum, const sBinding* replacement,
                                 std::span<cCluster* const>& visible) {
    DIHEDRAL_TRY(m_store.Fit());
    DIHEDRAL_TRY(m_order.SettleDue([&](cCluster& cluster) { return Settle(cluster); }));
    const float costInOrder =
        costOfCluster * static_cast<float>(m_order.Size()) + costOfObject * static_cast<float>(m_loneObjects.Size());
    const bool usesIndex = (replacement == nullptr || replacement->isCullable) &&
                           costOfFinding * m_loneObjects.Estimate(frustum) < costInOrder;
    sWorkLeft left;
    visible = usesIndex ? CullByIndex(frustum, replacement, left) : CullInOrder(frustum, replacement, left);
    if (left.culling)
        m_culler.Cull(visible, frustum);
    // Storing one cluster may replace the buffer that has the others.
    while (left.settling) {
        const std::uint32_t generation = m_store.Generation();
        for (cCluster* cluster : visible)
            DIHEDRAL_TRY(MakeDrawable(*cluster, frustum, replacement));
        left.settling = generation != m_store.Generation();
    }
    return {};
}

} // namespace dihedral::Internal
