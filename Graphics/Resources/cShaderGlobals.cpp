#include "cShaderGlobals.h"

#include <cstring>

namespace dihedral::Internal {

void cShaderGlobals::SetConstants(std::uint64_t layout, std::span<const std::byte> bytes) {
    cGuarded<sConstants>& entry = ConstantsEntry(layout);
    const std::vector<std::byte>& current = entry.Get().bytes;
    if (current.size() != bytes.size() || std::memcmp(current.data(), bytes.data(), bytes.size()) != 0)
        entry.Change().bytes.assign(bytes.begin(), bytes.end());
}

void cShaderGlobals::SetResource(std::string_view name, bool isBuffer, sResourceBinding binding) {
    if (cGuarded<sResourceBinding>& entry = ResourceEntry(name, isBuffer); entry.Get() != binding)
        entry.Change() = std::move(binding);
}

void cShaderGlobals::ReplaceResource(const cResourceState& old, const std::shared_ptr<cResourceState>& successor) {
    for (auto& named : m_resources) {
        for (auto& [name, entry] : named) {
            if (entry.Get().resource.get() == &old)
                entry.Change().resource = successor;
        }
    }
}

void cShaderGlobals::WithdrawResources() {
    for (auto& named : m_resources) {
        for (auto& [name, entry] : named)
            entry.Change() = {};
    }
}

cGuarded<sConstants>& cShaderGlobals::ConstantsEntry(std::uint64_t layout) {
    if (const auto known = m_constants.find(layout); known != m_constants.end())
        return known->second;
    return m_constants.try_emplace(layout, m_draws, std::make_unique<sConstants>()).first->second;
}

cGuarded<sResourceBinding>& cShaderGlobals::ResourceEntry(std::string_view name, bool isBuffer) {
    auto& named = m_resources[isBuffer ? 1 : 0];
    if (const auto known = named.find(name); known != named.end())
        return known->second;
    return named.try_emplace(std::string(name), m_draws, std::make_unique<sResourceBinding>()).first->second;
}

} // namespace dihedral::Internal
