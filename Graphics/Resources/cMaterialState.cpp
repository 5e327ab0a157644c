#include "cMaterialState.h"

#include "cUndo.h"

namespace dihedral::Internal {
namespace {

std::string_view KindOf(const sShaderResource& resource) {
    return IsBuffer(resource) ? "buffer" : resource.kind == eShaderResource::Image ? "image" : "texture";
}

} // namespace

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
    const sBinding old =
        std::exchange(m_binding, {cDrawKey(slot, objectBlock != nullptr ? objectBlock->size / 16 : 0), objectBlock,
                                  m_session, version.isCullable, version.effect->orderClass});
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

void cMaterialState::Initialize(std::shared_ptr<sEffect> effect) {
    m_serial = m_table.NewSerial();
    if (effect->serial == 0)
        effect->serial = m_serial;
    StartWithNewInputs({}, [&](sMaterialInputs& inputs) { inputs.effect = std::move(effect); });
}

cResult cMaterialState::SetConstants(cConstants<eBlockScope::Material> constants) {
    const std::span<const std::byte> bytes = constants.Bytes();
    DIHEDRAL_TRY(CheckConstants(Current().effect->materialBlock, "Material", constants.Identity(), bytes.size()));
    const std::vector<std::byte>& current = Current().constants.bytes;
    if (current.empty() || std::memcmp(current.data(), bytes.data(), bytes.size()) != 0)
        StartVersion(Current().inputs, bytes);
    return {};
}

cResult cMaterialState::SetResource(std::string_view kind, std::string_view name, sResourceBinding binding) {
    if (!binding.resource || !binding.resource->IsAlive())
        return Unusable(binding.resource.get(), kind).Within('\'', name, '\'');
    const std::vector<sShaderResource>& resources = m_package->resources;
    for (std::size_t i = 0; i < resources.size(); ++i) {
        if (resources[i].name == name && KindOf(resources[i]) == kind) {
            DIHEDRAL_TRY(CheckResource(resources[i], binding));
            if (Inputs().resources[i] != binding) {
                StartWithNewInputs(Current().constants.bytes, [&](sMaterialInputs& inputs) {
                    inputs = Inputs();
                    inputs.resources[i] = std::move(binding);
                });
            }
            return {};
        }
    }
    std::string used;
    for (const sShaderResource& resource : resources)
        used += Concat(used.empty() ? "; it uses " : ", ", KindOf(resource), " '", resource.name, '\'');
    return cResult::Failure(Checks::unknownName, "shader '", m_package->name, "' uses no ", kind, " named '", name,
                            '\'', used);
}

void cMaterialState::Release() {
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
