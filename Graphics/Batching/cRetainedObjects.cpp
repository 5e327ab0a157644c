#include "cRetainedObjects.h"

#include "../Types/Arithmetic.h"

#include <glm/common.hpp>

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

bool RowsMirror(const sRow* rows) {
    return cTransform(sObjectRecord{{rows[0], rows[1], rows[2], rows[3]}}).Mirrors();
}

struct sPlacedObject {
    glm::vec3 center;
    std::uint32_t place;
};

// Halves the objects across their longest extent until each part is one cluster.
void SplitIntoClusters(std::span<sPlacedObject> objects, std::size_t clusterSize) {
    if (objects.size() <= clusterSize)
        return;
    glm::vec3 lowest = objects[0].center;
    glm::vec3 highest = lowest;
    for (const sPlacedObject& object : objects) {
        lowest = glm::min(lowest, object.center);
        highest = glm::max(highest, object.center);
    }
    const glm::vec3 extent = highest - lowest;
    const int axis = extent.x >= extent.y && extent.x >= extent.z ? 0 : extent.y >= extent.z ? 1 : 2;
    const std::size_t half = RoundUp(objects.size() / 2, clusterSize);
    std::nth_element(objects.begin(), objects.begin() + static_cast<std::ptrdiff_t>(half), objects.end(),
                     [&](const sPlacedObject& a, const sPlacedObject& b) {
                         return std::pair(a.center[axis], a.place) < std::pair(b.center[axis], b.place);
                     });
    SplitIntoClusters(objects.first(half), clusterSize);
    SplitIntoClusters(objects.subspan(half), clusterSize);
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
    Insert(index, material, checked.range, rows.data());
    m_freeObjects.pop_back();
    added = m_objects[index].handle = static_cast<eRetainedObject>(++g_retainedObjectsAdded << handleIndexBits | index);
    return {};
}

void cRetainedObjects::Insert(std::uint32_t index, const std::shared_ptr<cMaterialState>& material, std::uint32_t range,
                              const sRow* rows) {
    m_needsRebuild = true;
    const bool isMirrored = RowsMirror(rows);
    sGroup*& group = m_groupsByKey[{material.get(), range, isMirrored}];
    if (group == nullptr) {
        const std::uint32_t rowsPerObject = ShaderLimits::objectRows + material->Binding().key.ConstantRows();
        group =
            m_groups.emplace_back(std::make_unique<sGroup>(sGroup{material, range, isMirrored, rowsPerObject})).get();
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
    if (RowsMirror(rows.data()) != group.isMirrored) {
        Insert(index, group.material, group.range, rows.data());
        Vacate(old);
    } else {
        std::copy_n(rows.data(), group.rowsPerObject, group.RowsAt(old.place));
        Refresh(group, old.place);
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
        m_groupsByKey.erase({group.material.get(), group.range, group.isMirrored});
        m_meshes.Ranges().Release(group.range);
        group = {};
    } else if (!m_needsRebuild) {
        // The cluster's last object fills the gap.
        const std::uint32_t last =
            object.place / clusterSize * clusterSize + --group.clusters[object.place / clusterSize].count;
        if (last == object.place)
            return;
        std::copy_n(group.RowsAt(last), group.rowsPerObject, group.RowsAt(object.place));
        std::swap(group.objects[object.place], group.objects[last]);
        m_objects[group.objects[object.place]].place = object.place;
        Refresh(group, object.place);
    }
}

void cRetainedObjects::Refresh(sGroup& group, std::uint32_t place) {
    if (m_needsRebuild)
        return;
    const std::span<const std::byte> bytes = std::as_bytes(std::span(group.RowsAt(place), group.rowsPerObject));
    m_storage.Write((std::size_t{group.firstObject} + place) * bytes.size(), bytes);
    Bound(group, place / clusterSize, m_meshes.Range(group.range).sphere);
}

void cRetainedObjects::Bound(sGroup& group, std::size_t cluster, const glm::vec4& sphere) {
    glm::vec3 lowest(std::numeric_limits<float>::infinity());
    glm::vec3 highest = -lowest;
    for (std::size_t i = 0; i < group.clusters[cluster].count; ++i) {
        const sRow* rows = group.RowsAt(cluster * clusterSize + i);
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
    group.clusters[cluster].bounds = {{{center.x, center.y, center.z, 0}}, {{half.x, half.y, half.z, 0}}};
}

void cRetainedObjects::Arrange(sGroup& group, const glm::vec4& sphere) {
    std::vector<sPlacedObject> placed;
    placed.reserve(group.count);
    for (std::uint32_t place = 0; place < group.objects.size(); ++place) {
        const glm::vec3 center = CenterOf(group.RowsAt(place), sphere);
        if (group.objects[place] != vacant)
            placed.push_back({std::isnan(center.x + center.y + center.z) ? glm::vec3(0) : center, place});
    }
    SplitIntoClusters(placed, clusterSize);

    std::vector<sRow> rows(placed.size() * group.rowsPerObject);
    std::vector<std::uint32_t> objects(placed.size());
    group.clusters.resize((placed.size() + clusterSize - 1) / clusterSize);
    for (std::uint32_t place = 0; place < placed.size(); ++place) {
        std::copy_n(group.RowsAt(placed[place].place), group.rowsPerObject,
                    &rows[std::size_t{place} * group.rowsPerObject]);
        objects[place] = group.objects[placed[place].place];
        m_objects[objects[place]].place = place;
    }
    group.rows = std::move(rows);
    group.objects = std::move(objects);
    for (std::uint32_t cluster = 0; cluster < group.clusters.size(); ++cluster) {
        group.clusters[cluster].count = std::min(clusterSize, group.count - cluster * clusterSize);
        Bound(group, cluster, sphere);
    }
}

cResult cRetainedObjects::Rebuild() {
    if (!m_needsRebuild)
        return {};
    std::erase_if(m_groups, [](const auto& group) { return !group->material; });
    // Materials stay in the order in which they were first added, which does not depend on addresses.
    std::map<const cMaterialState*, std::size_t> materialOrder;
    for (const auto& group : m_groups)
        materialOrder.emplace(group->material.get(), materialOrder.size());
    const auto orderOf = [&](const auto& group) {
        return std::tuple(materialOrder.at(group->material.get()), m_meshes.Range(group->range).geometryKey,
                          group->isMirrored);
    };
    std::stable_sort(m_groups.begin(), m_groups.end(),
                     [&](const auto& a, const auto& b) { return orderOf(a) < orderOf(b); });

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
        for (std::uint32_t i = 0; i < group->clusters.size(); ++i) {
            const sCluster& cluster = group->clusters[i];
            if (cluster.count == 0 ||
                (binding.isCullable && frustum.Excludes(cluster.bounds.center, cluster.bounds.halfSize)))
                continue;
            const std::uint32_t first = group->firstObject + i * clusterSize;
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
        const cBatchKey key(material.With(group->range, group->isMirrored), range.geometryKey);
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
