#pragma once

#include "cDrawKey.h"
#include "cSlotTable.h"
#include "sEffect.h"

namespace dihedral::Internal {

// One version of a material. Setting anything makes a new one, and leaves this as it is.
struct sMaterialVersion {
    std::shared_ptr<sEffect> effect;
    std::vector<sResourceBinding> resources; // in the package's order
    sConstants constants;
    const std::string* name = nullptr; // while the cMaterial lives
    bool isCullable = false;
    bool hasUncheckedResources = false; // since ReplaceResource
    std::uint32_t serial = 0;           // as sEffect::serial, and the same in every version
    std::uint32_t revision = 0;         // counts the material's versions

    std::uint64_t preparedInFlush = 0;
    bool isUsable = false;

    std::string Label() const;
    // Solid draws go in this order.
    std::uint64_t Rank() const { return std::uint64_t{effect->serial} << 32 | serial; }
};

// What Bind hands to the draws that follow it.
struct sBinding {
    cDrawKey key;
    const sShaderBlock* objectBlock = nullptr;
    std::uint32_t session = 0; // 0 while nothing is bound
    bool isCullable = false;
    std::uint16_t orderClass = sEffect::ordered;
};

// Every version of every material, and which of them the frame's own draws use now.
class cMaterialTable {
public:
    sMaterialVersion& operator[](std::uint32_t version) { return m_versions[version]; }
    const sMaterialVersion& operator[](std::uint32_t version) const { return m_versions[version]; }
    cSlotTable<sMaterialVersion>& Versions() { return m_versions; }
    const cSlotTable<sMaterialVersion>& Versions() const { return m_versions; }

    // It follows changes to its material, and stays usable after that has been destroyed.
    const sBinding& Bound() const { return m_bound; }
    void Bind(const sBinding& binding) { m_bound = binding; }

    std::uint32_t NewSerial() { return ++m_lastSerial; }
    // Every version that holds `old` gets `successor` in its place. No draw may be waiting.
    void ReplaceResource(const cResourceState& old, const std::shared_ptr<cResourceState>& successor);
    // Frees the released versions that no draw list of `session` claims.
    void Collect(std::uint32_t session);

private:
    sBinding m_bound;
    std::uint32_t m_lastSerial = 0;
    cSlotTable<sMaterialVersion> m_versions;
};

} // namespace dihedral::Internal
