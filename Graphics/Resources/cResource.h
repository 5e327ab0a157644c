#pragma once

#include <memory>
#include <string_view>

namespace dihedral {

namespace Internal {
class cResourceState;
struct sAccess;
} // namespace Internal

/// What every GPU resource has. Resources are move-only, and may be destroyed in any order and on any thread: whatever
/// still uses one (a recorded draw, a material, a render target) keeps its contents alive. A failed Initialize leaves
/// a resource as it was, and a successful one gives it new contents without changing those that others hold. The one
/// exception is that materials follow a cRenderTarget's textures.
class cResource {
public:
    cResource(const cResource&) = delete;
    cResource& operator=(const cResource&) = delete;

    /// Lets go of the contents, as the destructor does. Initialize may follow.
    void CleanUp() { m_state.reset(); }
    /// False also once Graphics has been cleaned up.
    bool IsInitialized() const;
    /// As messages and capture tools show it.
    std::string_view Name() const;

protected:
    cResource() = default;
    cResource(cResource&&) noexcept = default;
    cResource& operator=(cResource&&) noexcept = default;
    ~cResource() = default;

private:
    friend struct Internal::sAccess;
    std::shared_ptr<Internal::cResourceState> m_state;
};

} // namespace dihedral
