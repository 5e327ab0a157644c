#include "cRetainedObjects.h"

#include "../Resources/cUndo.h"
#include "RetainedTurns.h"

namespace dihedral::Internal {
namespace {

// A handle is the object's number, under a count that no other object of any list has had.
constexpr int objectNumberBits = 24;
constexpr std::uint32_t mostRetainedObjects = 1u << objectNumberBits;
std::uint64_t g_retainedObjectsAdded = 0;

// A batch takes about as long as the plain loop needs to cull this many objects. A material with fewer is queued,
// unless it is among its effect's first few. It changes sides once at most, since that can change who wins a tie.
constexpr std::uint32_t objectsWorthABatch = 64;
constexpr std::uint32_t materialsNeverQueued = 8;

} // namespace

cResult cRetainedObjects::Add(const std::shared_ptr<cMaterialState>& material, const cMeshState* mesh,
                              const sDraw& draw, eRetainedObject& added) {
    sCheckedDraw checked;
    // An object keeps the contents that its mesh has now.
    for (const cResourceState* resource : std::initializer_list<const cResourceState*>{material.get(), mesh}) {
        if (resource != nullptr)
            resource->FinishUploads();
    }
    DIHEDRAL_TRY(CheckUsable(material.get(), "effect or material"));
    DIHEDRAL_TRY(CheckDraw(material->Binding(), mesh, draw, checked));
    const sMaterialVersion& version = material->Current();
    const std::optional<std::uint32_t> turn = RetainedTurnOf(version.effect->renderState);
    if (!turn)
        return cResult::Failure(Checks::retainedObject, material->Label(),
                                " depends on the order of draws, which the list does not keep");
    if (draw.instances != 1)
        return cResult::Failure(Checks::retainedObject, "an object has 1 instance, not ", draw.instances);
    if (Size() == mostRetainedObjects)
        return cResult::Failure(Checks::limit, "it has ", mostRetainedObjects, " objects already");

    const cTransform transform(draw.transform);
    const std::uint32_t constantRows = material->Binding().key.ConstantRows();
    sObjectRecord record;
    transform.Store(draw.color, record);
    std::array<sRow, mostRowsPerObject> rows;
    std::copy_n(record.columns, ShaderLimits::objectRows, rows.data());
    if (checked.constants != nullptr)
        std::memcpy(&rows[ShaderLimits::objectRows], checked.constants, constantRows * sizeof(sRow));

    if (m_freeNumbers.empty()) {
        m_freeNumbers.push_back(m_numbersMade);
        ++m_numbersMade;
    }
    const std::uint32_t number = m_freeNumbers.back();
    const auto handle = static_cast<eRetainedObject>(++g_retainedObjectsAdded << objectNumberBits | number);
    const std::uint32_t kind = m_meshes.Span(checked.range).kind;
    // A sum is the same in any order.
    const bool isLayered = sMeshSpan::IsFlat(kind) && !version.effect->renderState.blend.IsEnabled();
    if (isLayered)
        m_layers.Reserve(number);
    sRetainedMaterial& used = Use(material);
    cUndo dropMaterial([&] { DropIfUnused(used); });
    const sGroup::sKey key{*turn,
                           isLayered ? 1u : 0u,
                           version.effect->serial,
                           version.serial,
                           kind,
                           transform.Facing(),
                           m_meshes.Order().Rank(checked.range)};
    DIHEDRAL_TRY(m_clusters.Add(number, handle, {&used, checked.range, ShaderLimits::objectRows + constantRows, key},
                                rows.data()));
    dropMaterial.Cancel();
    if (isLayered)
        m_layers.Note(number);
    if (++used.objects == objectsWorthABatch)
        used.isQueued = false;
    m_freeNumbers.pop_back();
    added = handle;
    return {};
}

sRetainedMaterial& cRetainedObjects::Use(const std::shared_ptr<cMaterialState>& material) {
    if (const auto known = m_materials.find(material.get()); known != m_materials.end())
        return known->second;
    std::uint32_t& others = m_materialsOfEffect[material->Current().effect->serial];
    sRetainedMaterial& used = m_materials[material.get()] = {material, 0, others >= materialsNeverQueued};
    ++others;
    m_clampingMaterials += material->Binding().clampsDepth ? 1 : 0;
    return used;
}

void cRetainedObjects::DropIfUnused(const sRetainedMaterial& material) {
    if (material.objects != 0)
        return;
    if (const auto count = m_materialsOfEffect.find(material.state->Current().effect->serial); --count->second == 0)
        m_materialsOfEffect.erase(count);
    m_clampingMaterials -= material.state->Binding().clampsDepth ? 1 : 0;
    m_materials.erase(material.state.get());
}

cResult cRetainedObjects::Find(eRetainedObject object, std::uint32_t& number) const {
    number = static_cast<std::uint32_t>(static_cast<std::uint64_t>(object) % mostRetainedObjects);
    if (number >= m_clusters.NumberCount() || m_clusters.Locate(number).cluster == nullptr ||
        m_clusters.Member(number).key.handle != object)
        return cResult::Failure(Checks::retainedObject, "object ", number, " was removed, or never added to this list");
    return {};
}

cResult cRetainedObjects::Move(eRetainedObject object, const glm::mat4& transform) {
    std::uint32_t number = 0;
    DIHEDRAL_TRY(Find(object, number));
    DIHEDRAL_TRY(CheckTransform(transform));
    const cTransform columns(transform);
    sObjectRecord record;
    columns.Store(ColorOf(m_clusters.Rows(number)), record);
    sGroup::sKey key = m_clusters.Group(number).key;
    key.facing = columns.Facing();
    const sBox from = m_clusters.Box(number);
    if (key.layer != 0)
        m_layers.Reserve(number);
    m_clusters.Change(number, key, record);
    if (key.layer != 0)
        m_layers.NoteMove(number, from);
    return {};
}

cResult cRetainedObjects::Remove(eRetainedObject object) {
    std::uint32_t number = 0;
    DIHEDRAL_TRY(Find(object, number));
    m_freeNumbers.push_back(number);
    sRetainedMaterial& material = *m_clusters.Group(number).material;
    if (m_clusters.Group(number).key.layer != 0)
        m_layers.Forget(number);
    m_clusters.Remove(number);
    --material.objects;
    DropIfUnused(material);
    return {};
}

cResult cRetainedObjects::CheckReplacement(const cMaterialState& replacement) const {
    const sShaderBlock* block = replacement.Binding().objectBlock;
    if (block == nullptr)
        return {};
    for (const auto& [material, use] : m_materials) {
        if (const sShaderBlock* own = material->Binding().objectBlock; own == nullptr || own->layout != block->layout)
            return cResult::Failure(Checks::constantsMismatch, replacement.Label(), " reads another Object block than ",
                                    material->Label());
    }
    return {};
}

cResult cRetainedObjects::Draw(const cFrustum& frustum, const cMaterialState* replacement, bool mayQueue,
                               iRetainedOutput& output, std::uint64_t& culled) {
    if (replacement != nullptr)
        DIHEDRAL_TRY(CheckReplacement(*replacement));
    const sBinding* binding = replacement != nullptr ? &replacement->Binding() : nullptr;
    const bool clampsDepth = binding != nullptr ? binding->clampsDepth : m_clampingMaterials != 0;
    m_layers.Assign();
    std::span<cCluster* const> visible;
    DIHEDRAL_TRY(m_clusters.FindVisible(clampsDepth ? frustum.WithoutEnds() : frustum, binding, visible));
    culled += Size() - m_batcher.Draw(visible, binding, mayQueue, output);
    return {};
}

} // namespace dihedral::Internal
