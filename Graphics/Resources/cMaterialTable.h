#pragma once

#include "cDrawKey.h"
#include "cFamilies.h"
#include "cSlotTable.h"
#include "cTexturePages.h"
#include "sEffect.h"

namespace dihedral::Internal {

// All of a material but its constants, which the versions that differ only in those share.
struct sMaterialInputs {
    std::shared_ptr<sEffect> effect;
    std::vector<sResourceBinding> resources; // in the package's order
    bool hasUncheckedResources = false;      // since ReplaceResource

    // What follows from those.
    std::shared_ptr<const sFamily> family;
    std::array<std::uint16_t, ShaderLimits::headerHalves> header{};
};

// One version of a material. Setting anything makes a new one, and leaves this as it is.
struct sMaterialVersion {
    std::uint32_t inputs = 0; // it holds a reference to them
    sConstants constants;
    const std::string* name = nullptr; // while the cMaterial lives
    bool isCullable = false;
    std::uint32_t serial = 0;   // as sEffect::serial, and the same in every version
    std::uint32_t revision = 0; // counts the material's versions

    // Views of its inputs. The effect is null in a free slot, and the family if it can share no batch.
    sEffect* effect = nullptr;
    std::span<const sResourceBinding> resources;
    const sFamily* family = nullptr;
    bool hasUncheckedResources = false;

    // The renderer's notes.
    std::uint64_t preparedInFlush = 0;
    bool isUsable = false;
    bool isMerging = false;

    std::string Label() const;
    // The order in which effects, and then their materials, were made.
    std::uint64_t Rank() const { return std::uint64_t{effect->serial} << 32 | serial; }
    // The resource `index`, if the merging stages read it from a page.
    sTextureState* PagedTexture(std::size_t index) const;
};

// What batching reads of a version, packed to stay in the cache.
struct sMaterialSummary {
    static constexpr std::uint32_t noFamily = 0xFFFFFFFF;

    std::array<std::uint16_t, ShaderLimits::headerHalves> header{}; // of its record, with the layers filled in
    const std::byte* block = nullptr;                               // the rest of its record
    std::uint32_t recordRows = 0;                                   // 0 if it cannot be drawn with the merging stages
    std::uint32_t family = noFamily;                                // by number
};

// What Bind hands to the draws that follow it.
struct sBinding {
    cDrawKey key;
    const sShaderBlock* objectBlock = nullptr;
    std::uint32_t session = 0; // 0 while nothing is bound
    bool isCullable = false;
    cOrderClass orderClass{};
};

// Every version of every material, and which of them the frame's own draws use now.
class cMaterialTable {
public:
    explicit cMaterialTable(cTexturePages& pages) : m_pages(pages) {}

    sMaterialVersion& operator[](std::uint32_t version) { return m_versions[version]; }
    const sMaterialVersion& operator[](std::uint32_t version) const { return m_versions[version]; }
    cSlotTable<sMaterialVersion>& Versions() { return m_versions; }
    const cSlotTable<sMaterialVersion>& Versions() const { return m_versions; }

    // It follows changes to its material, and stays usable after that has been destroyed.
    const sBinding& Bound() const { return m_bound; }
    void Bind(const sBinding& binding) { m_bound = binding; }

    cSlotTable<sMaterialInputs>& Inputs() { return m_inputs; }
    // For inputs that have just been filled: finds their pages and their family.
    void Classify(std::uint32_t inputs);
    // Returns a slot with one reference.
    std::uint32_t AddVersion(std::uint32_t inputs, std::span<const std::byte> constants);
    const sMaterialSummary& Summary(std::uint32_t version) const { return m_summaries[version]; }
    std::uint32_t FamilyLimit() const { return m_families.NumberLimit(); }
    // After a shader or a texture has changed under the materials, no version can be drawn until the next Refresh.
    void Invalidate() { m_isStale = true; }
    void Refresh();
    cResult EndFrame() { return m_pages.EndFrame(m_isStale); }
    // Frees what the slots that are not in use keep for their next versions.
    void ReleaseMemory();

    std::uint32_t NewSerial() { return ++m_lastSerial; }
    // Every version that holds `old` gets `successor` in its place. No draw may be waiting.
    void ReplaceResource(const cResourceState& old, const std::shared_ptr<cResourceState>& successor);
    // Frees the released versions that no draw list of `session` claims.
    void Collect(std::uint32_t session);

private:
    void Summarize(std::uint32_t version);

    sBinding m_bound;
    std::uint32_t m_lastSerial = 0;
    cSlotTable<sMaterialVersion> m_versions;
    cSlotTable<sMaterialInputs> m_inputs;
    std::vector<sMaterialSummary> m_summaries;
    bool m_isStale = false;
    cTexturePages& m_pages;
    cFamilies m_families;
    cFamilies::Key m_key;
};

} // namespace dihedral::Internal
