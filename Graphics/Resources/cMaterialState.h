#pragma once

#include "cCollector.h"

#include <Dihedral/Graphics/cConstantValue.h>
#include <Dihedral/Graphics/cConstants.h>

namespace dihedral::Internal {

// Behind a cMaterial, and behind a cEffect too, which is a material that sets nothing.
class cMaterialState final : public cResourceState {
public:
    cMaterialState(const sResourceOrigin& origin, cMaterialTable& table, cCollector& collector,
                   std::shared_ptr<sEffect> effect)
        : cResourceState(origin), m_effect(std::move(effect)), m_table(table), m_collector(collector),
          m_session(origin.list.Session()) {}

    // Starts the first version, with nothing set.
    void Initialize();
    // Each starts a new version, unless it changes nothing. `kind` is "texture", "buffer" or "image".
    cResult SetConstants(cConstants<eBlockScope::Material> constants);
    cResult SetConstant(std::string_view name, cConstantValue value);
    cResult SetStencilReference(std::uint8_t reference);
    cResult SetResource(std::string_view kind, std::string_view name, sResourceBinding binding);

    // For constants that have been checked.
    void SetBytes(std::span<const std::byte> constants);

    // Other threads may use these two at any time.
    const std::shared_ptr<sEffect>& Effect() const { return m_effect; }
    cResult CheckUsesStencil() const;
    // They may read these two while it has no uploads.
    const sBinding& Binding() const { return m_binding; }
    const std::shared_ptr<const sShaderPackage>& Package() const { return m_package; }
    sMaterialVersion& Current() const { return m_table[m_binding.key.Material()]; }
    const sMaterialInputs& Inputs() const { return m_table.Inputs()[Current().inputs]; }

private:
    void Release() override;
    void StartVersion(std::uint32_t inputs, std::span<const std::byte> constants);
    // `fill` takes an empty sMaterialInputs.
    template <typename Fill>
    void StartWithNewInputs(std::span<const std::byte> constants, Fill fill);
    void Retire(const sBinding& binding);

    sBinding m_binding;
    std::shared_ptr<const sShaderPackage> m_package;
    std::shared_ptr<sEffect> m_effect;
    cMaterialTable& m_table;
    cCollector& m_collector;
    std::uint32_t m_session;
    std::uint32_t m_serial = 0;
    std::uint32_t m_revision = 0;
};

} // namespace dihedral::Internal
