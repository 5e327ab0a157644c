#pragma once

#include "cCollector.h"

#include <Dihedral/Graphics/cConstants.h>

namespace dihedral::Internal {

// Behind a cMaterial, and behind a cEffect too, which is a material that sets nothing.
class cMaterialState final : public cResourceState {
public:
    cMaterialState(const sResourceOrigin& origin, cMaterialTable& table, cCollector& collector)
        : cResourceState(origin), m_table(table), m_collector(collector), m_session(origin.list.Session()) {}

    // Starts the first version, with nothing set.
    void Initialize(std::shared_ptr<sEffect> effect);
    // Each starts a new version, unless it changes nothing. `kind` is "texture", "buffer" or "image".
    cResult SetConstants(cConstants<eBlockScope::Material> constants);
    cResult SetResource(std::string_view kind, std::string_view name, sResourceBinding binding);

    // Other threads may read these two.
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
    cMaterialTable& m_table;
    cCollector& m_collector;
    std::uint32_t m_session;
    std::uint32_t m_serial = 0;
    std::uint32_t m_revision = 0;
};

} // namespace dihedral::Internal
