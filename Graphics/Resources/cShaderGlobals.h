#pragma once

#include "ShaderInputs.h"
#include "cWaitingDraws.h"

#include <map>

namespace dihedral::Internal {

// What Graphics::SubmitConstants, SubmitTexture and SubmitBuffer have set for every shader.
class cShaderGlobals {
public:
    explicit cShaderGlobals(cWaitingDraws& draws) : m_draws(draws) {}

    // Both are empty until they are set. The references stay valid, so effects keep them.
    const sConstants& Constants(std::uint64_t layout) { return ConstantsEntry(layout).Get(); }
    const sResourceBinding& Resource(std::string_view name, bool isBuffer) {
        return ResourceEntry(name, isBuffer).Get();
    }

    void SetConstants(std::uint64_t layout, std::span<const std::byte> bytes);
    void SetResource(std::string_view name, bool isBuffer, sResourceBinding binding);
    // Every name that stands for `old` gets `successor` in its place.
    void ReplaceResource(const cResourceState& old, const std::shared_ptr<cResourceState>& successor);
    void WithdrawResources();

private:
    cGuarded<sConstants>& ConstantsEntry(std::uint64_t layout);
    cGuarded<sResourceBinding>& ResourceEntry(std::string_view name, bool isBuffer);

    cWaitingDraws& m_draws;
    std::map<std::uint64_t, cGuarded<sConstants>> m_constants;
    std::array<std::map<std::string, cGuarded<sResourceBinding>, std::less<>>, 2> m_resources; // textures, buffers
};

} // namespace dihedral::Internal
