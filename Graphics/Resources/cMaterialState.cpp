#include "cMaterialState.h"

#include "cUndo.h"

namespace dihedral::Internal {

void cMaterialState::StartVersion(std::uint32_t inputs, std::span<const std::byte> constants) {
    const std::uint32_t slot = m_table.AddVersion(inputs, constants);
    sMaterialVersion& version = m_table[slot];
    version.name = &Name();
    version.serial = m_serial;
    version.revision = ++m_revision;
    version.isCullable = version.effect->Package().staysWithinBounds;
    if (m_package != version.effect->program->package)
        m_package = version.effect->program->package;

    const sShaderBlock* objectBlock = version.effect->objectBlock;
    const sBinding old = std::exchange(m_binding, {cDrawKey(slot, objectBlock != nullptr ? objectBlock->size / 16 : 0),
                                                   objectBlock, m_session, version.isCullable,
                                                   version.effect->renderState.depthClamp, version.effect->orderClass});
    if (const sBinding& bound = m_table.Bound();
        old.session != 0 && bound.session != 0 && bound.key.Material() == old.key.Material())
        m_table.Bind(m_binding);
    Retire(old);
}

template <typename Fill>
void cMaterialState::StartWithNewInputs(std::span<const std::byte> constants, Fill fill) {
    const std::uint32_t inputs = m_table.Inputs().Acquire();
    const cUndo release([&] { m_table.Inputs().Release(inputs); });
    fill(m_table.Inputs()[inputs]);
    m_table.Classify(inputs);
    StartVersion(inputs, constants);
}

void cMaterialState::Initialize() {
    m_serial = m_table.NewSerial();
    if (m_effect->serial == 0)
        m_effect->serial = m_serial;
    StartWithNewInputs({}, [&](sMaterialInputs& inputs) {
        inputs.stencilReference = m_effect->renderState.stencil.reference;
        inputs.effect = m_effect;
    });
}

cResult cMaterialState::SetConstants(cConstants<eBlockScope::Material> constants) {
    const std::span<const std::byte> bytes = constants.Bytes();
    DIHEDRAL_TRY(CheckConstants(Current().effect->materialBlock, "Material", constants.Identity(), bytes.size()));
    SetBytes(bytes);
    return {};
}

cResult cMaterialState::SetConstant(std::string_view name, cConstantValue value) {
    const sShaderBlock* block = Inputs().effect->materialBlock;
    const std::vector<std::byte>& current = Current().constants.bytes;
    std::vector<std::byte>& bytes = m_table.SpareBytes();
    bytes = current.empty() && block != nullptr ? block->defaults : current;
    bytes.resize(block != nullptr ? block->size : 0);
    DIHEDRAL_TRY(WriteMember(Inputs().effect->Package(), name, value, bytes));
    SetBytes(bytes);
    return {};
}

void cMaterialState::SetBytes(std::span<const std::byte> constants) {
    const std::vector<std::byte>& current = Current().constants.bytes;
    if (current.empty() || std::memcmp(current.data(), constants.data(), constants.size()) != 0)
        StartVersion(Current().inputs, constants);
}

cResult cMaterialState::CheckUsesStencil() const {
    if (!m_effect->renderState.stencil.IsEnabled())
        return cResult::Failure(Checks::renderState, "its effect does not use the stencil");
    return {};
}

cResult cMaterialState::SetStencilReference(std::uint8_t reference) {
    DIHEDRAL_TRY(CheckUsesStencil());
    if (reference != Inputs().stencilReference) {
        StartWithNewInputs(Current().constants.bytes, [&](sMaterialInputs& inputs) {
            inputs = Inputs();
            inputs.stencilReference = reference;
        });
    }
    return {};
}

cResult cMaterialState::SetResource(std::string_view kind, std::string_view name, sResourceBinding binding) {
    std::size_t index = 0;
    DIHEDRAL_TRY(FindResource(*m_package, kind, name, binding, index));
    if (Inputs().resources[index] != binding) {
        StartWithNewInputs(Current().constants.bytes, [&](sMaterialInputs& inputs) {
            inputs = Inputs();
            inputs.resources[index] = std::move(binding);
        });
    }
    return {};
}

void cMaterialState::Release() {
    m_effect.reset();
    Retire(std::exchange(m_binding, {}));
}

void cMaterialState::Retire(const sBinding& binding) {
    if (binding.session == 0)
        return;
    m_table[binding.key.Material()].name = nullptr;
    m_table.Versions().Release(binding.key.Material());
    m_collector.CollectIfIdle();
}

} // namespace dihedral::Internal
