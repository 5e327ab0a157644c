#include "cRetainedObjects.h"

#include "../Types/Arithmetic.h"

#include <glm/common.hpp>

#include <bit>
#include <cmath>
#include <limits>

namespace dihedral::Internal {
namespace {

constexpr std::size_t mostRowsPerObject = ShaderLimits::objectRows + ShaderLimits::objectBlockBytes / sizeof(sRow);

// A handle is the object's index, under a number that no other object of any list has had.
constexpr int handleIndexBits = 24;
constexpr std::uint32_t mostRetainedObjects = 1u << handleIndexBits;
std::uint64_t g_retainedObjectsAdded = 0;

glm::vec3 Xyz(const sRow& row) {
    return {row.lanes[0], row.lanes[1], row.lanes[2]};
}

glm::vec3 CenterOf(const sRow* rows, const glm::vec4& sphere) {
    return Xyz(rows[0]) * sphere.x + Xyz(rows[1]) * sphere.y + Xyz(rows[2]) * sphere.z + Xyz(rows[3]);
}

void StoreRecord(const glm::mat4& transform, const glm::vec4& color, sRow* rows) {
    sObjectRecord record;
    cTransform(transform).Store(color, record);
    std::memcpy(rows, &record, sizeof record);
}

eFacing FacingOf(const sRow* rows) {
    return cTransform(sObjectRecord{{rows[0], rows[1], rows[2], rows[3]}}).Facing();
}

using GridPoint = std::array<std::uint64_t, 3>;

GridPoint OnFineGrid(const glm::vec3& point) {
    const auto step = [](double value) {
        const auto steps =
            static_cast<std::int64_t>(std::isnan(value) ? 0 : std::clamp(value * 0x1p20, -0x1p61, 0x1p61));
        return static_cast<std::uint64_t>(steps + (std::int64_t{1} << 62));
    };
    return {step(point.x), step(point.y), step(point.z)};
}

struct sPlacedObject {
    GridPoint anchor;
    std::uint64_t serial;
    std::uint32_t place;

    // The axis along which the two anchors differ in the highest bit, and the bits that differ there.
    std::pair<std::size_t, std::uint64_t> WidestDifference(const sPlacedObject& other) const {
        std::size_t axis = 0;
        std::uint64_t highest = 0;
        for (std::size_t i = 0; i < anchor.size(); ++i) {
            if (const std::uint64_t bits = anchor[i] ^ other.anchor[i]; highest < bits && highest < (highest ^ bits)) {
                axis = i;
                highest = bits;
            }
        }
        return {axis, highest};
    }

    // Along the Z-order curve, which finishes each cell of an octree before it enters the next.
    bool operator<(const sPlacedObject& other) const {
        const auto [axis, bits] = WidestDifference(other);
        return bits != 0 ? anchor[axis] < other.anchor[axis] : serial < other.serial;
    }
};

// Halves the cell around sorted objects until each part is one cluster, and gives `add` the size of each in turn.
template <typename Add>
void SplitIntoClusters(std::span<const sPlacedObject> objects, std::size_t clusterSize, const Add& add) {
    if (objects.size() <= clusterSize)
        return add(static_cast<std::uint32_t>(objects.size()));
    const auto difference = objects.front().WidestDifference(objects.back());
    const auto isInLowerHalf = [&](const sPlacedObject& object) {
        return (object.anchor[difference.first] & std::bit_floor(difference.second)) == 0;
    };
    const auto lower = std::partition_point(objects.begin(), objects.end(), isInLowerHalf) - objects.begin();
    const std::size_t half = difference.second != 0 ? static_cast<std::size_t>(lower) : objects.size() / 2;
    SplitIntoClusters(objects.first(half), clusterSize, add);
    SplitIntoClusters(objects.subspan(half), clusterSize, add);
}

} // namespace

cResult cRetainedObjects::Add(const std::shared_ptr<cMaterialState>& material, const cMeshState* mesh,
                              const sDraw& draw, eRetainedObject& added) {
    sCheckedDraw checked;
    DIHEDRAL_TRY(CheckUsable(material.get(), "effect or material"));
    DIHEDRAL_TRY(CheckDraw(material->Binding(), mesh, draw, checked));
    if (!material->Current().effect->renderState.IsOrderIndependent())
        return cResult::Failure(Checks::retainedObject, material->Label(),
                                " depends on the order of draws, which the list does not keep");
    if (draw.instances != 1)
        return cResult::Failure(Checks::retainedObject, "an object has 1 instance, not ", draw.instances);

    std::array<sRow, mostRowsPerObject> rows;
    StoreRecord(draw.transform, draw.color, rows.data());
    if (checked.constants != nullptr)
        std::memcpy(&rows[ShaderLimits::objectRows], checked.constants,
                    material->Binding().key.ConstantRows() * sizeof(sRow));
    if (Size() == mostRetainedObjects)
        return cResult::Failure(Checks::limit, "it has ", mostRetainedObjects, " objects already");
    if (m_freeObjects.empty()) {
        m_freeObjects.reserve(1);
        m_objects.emplace_back();
        m_freeObjects.push_back(static_cast<std::uint32_t>(m_objects.size() - 1));
    }
    const std::uint32_t index = m_freeObjects.back();
    const sMeshRange& range = m_meshes.Range(checked.range);
    const bool isFlat = sMeshSpan::IsFlat(range.kind);
    Insert(index, material, checked.range, isFlat ? 1 : 0, rows.data());
    m_objects[index].serial = m_objectsAdded++;
    m_objects[index].anchor = OnFineGrid(CenterOf(rows.data(), range.sphere));
    m_needsLayers = m_needsLayers || isFlat;
    m_freeObjects.pop_back();
    added = m_objects[index].handle = static_cast<eRetainedObject>(++g_retainedObjectsAdded << handleIndexBits | index);
    return {};
}

void cRetainedObjects::Insert(std::uint32_t index, const std::shared_ptr<cMaterialState>& material, std::uint32_t range,
                              std::uint32_t layer, const sRow* rows) {
    m_needsRebuild = true;
    const eFacing facing = FacingOf(rows);
    sGroup*& group = m_groupsByKey[{material.get(), range, facing, layer}];
    if (group == nullptr) {
        const std::uint32_t rowsPerObject = ShaderLimits::objectRows + material->Binding().key.ConstantRows();
        group = m_groups.emplace_back(std::make_unique<sGroup>(sGroup{material, range, facing, layer, rowsPerObject}))
                    .get();
        m_meshes.Ranges().AddReference(range);
    }
    const auto place = static_cast<std::uint32_t>(group->objects.size());
    group->rows.resize((std::size_t{place} + 1) * group->rowsPerObject);
    group->objects.push_back(index);
    std::copy_n(rows, group->rowsPerObject, group->RowsAt(place));
    ++group->count;
    m_objects[index].group = group;
    m_objects[index].place = place;
}

cResult cRetainedObjects::Find(eRetainedObject object, std::uint32_t& index) const {
    index = static_cast<std::uint32_t>(static_cast<std::uint64_t>(object) % mostRetainedObjects);
    if (index >= m_objects.size() || m_objects[index].handle != object || m_objects[index].group == nullptr)
        return cResult::Failure(Checks::retainedObject, "object ", index, " was removed, or never added to this list");
    return {};
}

cResult cRetainedObjects::Move(eRetainedObject object, const glm::mat4& transform) {
    std::uint32_t index = 0;
    DIHEDRAL_TRY(Find(object, index));
    DIHEDRAL_TRY(CheckTransform(transform));
    const sObject old = m_objects[index];
    sGroup& group = *old.group;
    std::array<sRow, mostRowsPerObject> rows{};
    std::copy_n(group.RowsAt(old.place), group.rowsPerObject, rows.data());
    StoreRecord(transform, {rows[0].lanes[3], rows[1].lanes[3], rows[2].lanes[3], rows[3].lanes[3]}, rows.data());
    m_needsLayers = m_needsLayers || group.layer != 0;
    if (FacingOf(rows.data()) != group.facing) {
        Insert(index, group.material, group.range, group.layer, rows.data());
        Vacate(old);
    } else {
        std::copy_n(rows.data(), group.rowsPerObject, group.RowsAt(old.place));
        Refresh(group, old.place, 1);
    }
    return {};
}

cResult cRetainedObjects::Remove(eRetainedObject object) {
    std::uint32_t index = 0;
    DIHEDRAL_TRY(Find(object, index));
    m_freeObjects.push_back(index);
    Vacate(std::exchange(m_objects[index], {}));
    return {};
}

void cRetainedObjects::Vacate(sObject object) {
    sGroup& group = *object.group;
    group.objects[object.place] = vacant;
    if (--group.count == 0) {
        m_groupsByKey.erase({group.material.get(), group.range, group.facing, group.layer});
        m_meshes.Ranges().Release(group.range);
        group = {};
    } else if (!m_needsRebuild) {
        // The cluster's later objects close the gap, in their order.
        sCluster& cluster = group.ClusterAt(object.place);
        const std::uint32_t last = cluster.first + --cluster.count;
        for (std::uint32_t place = object.place; place < last; ++place) {
            std::copy_n(group.RowsAt(place + 1), group.rowsPerObject, group.RowsAt(place));
            std::swap(group.objects[place], group.objects[place + 1]);
            m_objects[group.objects[place]].place = place;
        }
        if (last != object.place)
            Refresh(group, object.place, last - object.place);
    }
}

void cRetainedObjects::Refresh(sGroup& group, std::uint32_t place, std::size_t count) {
    if (m_needsRebuild)
        return;
    m_storage.Write((std::size_t{group.firstObject} + place) * group.rowsPerObject * sizeof(sRow),
                    std::as_bytes(std::span(group.RowsAt(place), count * group.rowsPerObject)));
    Bound(group, group.ClusterAt(place), m_meshes.Range(group.range).sphere);
}

cRetainedObjects::sCluster& cRetainedObjects::sGroup::ClusterAt(std::uint32_t place) {
    return *std::prev(std::partition_point(clusters.begin(), clusters.end(),
                                           [&](const sCluster& cluster) { return cluster.first <= place; }));
}

void cRetainedObjects::Bound(sGroup& group, sCluster& cluster, const glm::vec4& sphere) {
    glm::vec3 lowest(std::numeric_limits<float>::infinity());
    glm::vec3 highest = -lowest;
    for (std::size_t i = 0; i < cluster.count; ++i) {
        const sRow* rows = group.RowsAt(cluster.first + i);
        const glm::vec3 center = CenterOf(rows, sphere);
        const glm::vec3 reach =
            glm::sqrt(Xyz(rows[0]) * Xyz(rows[0]) + Xyz(rows[1]) * Xyz(rows[1]) + Xyz(rows[2]) * Xyz(rows[2])) *
            sphere.w;
        lowest = glm::min(lowest, center - reach);
        highest = glm::max(highest, center + reach);
    }
    // Without finite bounds the centre is NaN, and the cluster is never culled.
    const glm::vec3 center = lowest / 2.0f + highest / 2.0f;
    const glm::vec3 half = highest / 2.0f - lowest / 2.0f;
    cluster.bounds = {{{center.x, center.y, center.z, 0}}, {{half.x, half.y, half.z, 0}}};
}

void cRetainedObjects::Arrange(sGroup& group, const glm::vec4& sphere) {
    std::vector<sPlacedObject> placed;
    placed.reserve(group.count);
    for (std::uint32_t place = 0; place < group.objects.size(); ++place) {
        if (const std::uint32_t index = group.objects[place]; index != vacant)
            placed.push_back({m_objects[index].anchor, m_objects[index].serial, place});
    }
    std::sort(placed.begin(), placed.end());

    std::vector<sRow> rows(placed.size() * group.rowsPerObject);
    std::vector<std::uint32_t> objects(placed.size());
    for (std::uint32_t place = 0; place < placed.size(); ++place) {
        std::copy_n(group.RowsAt(placed[place].place), group.rowsPerObject,
                    &rows[std::size_t{place} * group.rowsPerObject]);
        objects[place] = group.objects[placed[place].place];
        m_objects[objects[place]].place = place;
    }
    group.rows = std::move(rows);
    group.objects = std::move(objects);
    group.clusters.clear();
    std::uint32_t first = 0;
    SplitIntoClusters(placed, clusterSize, [&](std::uint32_t count) {
        group.clusters.push_back({.bounds = {}, .first = first, .count = count});
        Bound(group, group.clusters.back(), sphere);
        first += count;
    });
}

void cRetainedObjects::AssignLayers() {
    m_flatObjects.clear();
    for (const auto& group : m_groups) {
        if (group->layer != 0)
            std::remove_copy(group->objects.begin(), group->objects.end(), std::back_inserter(m_flatObjects), vacant);
    }
    m_sorter.Sort(m_flatObjects, [&](std::uint32_t index) { return m_objects[index].serial; });
    m_layers.Clear();
    for (const std::uint32_t index : m_flatObjects) {
        const sObject& object = m_objects[index];
        m_layers.Add(m_meshes.Range(object.group->range).outline, object.group->RowsAt(object.place), object.serial);
    }
    const std::span<const std::uint32_t> layers = m_layers.Assign();
    for (std::size_t i = 0; i < layers.size(); ++i) {
        const sObject old = m_objects[m_flatObjects[i]];
        if (old.group->layer != 1 + layers[i]) {
            Insert(m_flatObjects[i], old.group->material, old.group->range, 1 + layers[i],
                   old.group->RowsAt(old.place));
            Vacate(old);
        }
    }
    m_needsLayers = false;
}

cResult cRetainedObjects::Rebuild() {
    if (m_needsLayers)
        AssignLayers();
    if (!m_needsRebuild)
        return {};
    std::erase_if(m_groups, [](const auto& group) { return !group->material; });
    const auto orderOf = [&](const auto& group) {
        return std::tuple(group->layer, group->material->Current().Rank(), m_meshes.Span(group->range).kind,
                          group->facing, m_meshes.Order().Rank(group->range));
    };
    std::sort(m_groups.begin(), m_groups.end(), [&](const auto& a, const auto& b) { return orderOf(a) < orderOf(b); });

    std::uint64_t rowCount = 0;
    for (const auto& group : m_groups) {
        Arrange(*group, m_meshes.Range(group->range).sphere);
        rowCount = RoundUp<std::uint64_t>(rowCount, group->rowsPerObject);
        group->firstObject = static_cast<std::uint32_t>(rowCount / group->rowsPerObject);
        rowCount += group->rows.size();
    }
    const std::uint64_t bytes = rowCount * sizeof(sRow);
    if (bytes > cMeshBuilder::largestBuffer)
        return cResult::Failure(Checks::limit, "its objects take ", bytes, " bytes, and the limit is ",
                                cMeshBuilder::largestBuffer);
    DIHEDRAL_TRY(m_storage.Reserve(static_cast<std::size_t>(bytes)));
    for (const auto& group : m_groups) {
        if (!group->rows.empty())
            m_storage.Write(std::size_t{group->firstObject} * group->rowsPerObject * sizeof(sRow),
                            std::as_bytes(std::span(group->rows)));
    }
    m_needsRebuild = false;
    return {};
}

cResult cRetainedObjects::ListVisible(const cFrustum& frustum, const cMaterialState* replacement,
                                      std::uint64_t& culled) {
    m_batches.clear();
    m_commands.clear();
    for (const auto& group : m_groups) {
        if (group->count == 0)
            continue;
        const sBinding& own = group->material->Binding();
        const sBinding& binding = replacement != nullptr ? replacement->Binding() : own;
        if (binding.objectBlock != nullptr &&
            (own.objectBlock == nullptr || own.objectBlock->layout != binding.objectBlock->layout))
            return cResult::Failure(Checks::constantsMismatch, replacement->Label(),
                                    " reads another Object block than ", group->material->Label());

        const sMeshRange& range = m_meshes.Range(group->range);
        const std::size_t firstCommand = m_commands.size();
        std::uint32_t visible = 0;
        for (const sCluster& cluster : group->clusters) {
            if (cluster.count == 0 ||
                (binding.isCullable && frustum.Excludes(cluster.bounds.center, cluster.bounds.halfSize)))
                continue;
            const std::uint32_t first = group->firstObject + cluster.first;
            if (visible != 0 && m_commands.back().baseInstance + m_commands.back().instanceCount == first)
                m_commands.back().instanceCount += cluster.count;
            else
                m_commands.push_back(range.Command(first, cluster.count));
            visible += cluster.count;
        }
        culled += group->count - visible;
        if (visible == 0)
            continue;

        // The stride is the group's, even if the replacement reads none of its constants.
        const cDrawKey material(binding.key.Material(), own.key.ConstantRows());
        const cBatchKey key(material.With(group->range, FacingToDraw(group->facing, group->layer != 0)),
                            range.geometryKey);
        if (m_batches.empty() || m_batches.back().key.Bits() != key.Bits())
            m_batches.push_back({.key = key, .firstCommand = static_cast<std::uint32_t>(firstCommand)});
        m_batches.back().commandCount += static_cast<std::uint32_t>(m_commands.size() - firstCommand);
        m_batches.back().objects += visible;
    }
    return {};
}

void cRetainedObjects::Release() {
    for (const auto& group : m_groups) {
        if (group->material)
            m_meshes.Ranges().Release(group->range);
    }
    m_groupsByKey.clear();
    m_groups.clear();
}

} // namespace dihedral::Internal
