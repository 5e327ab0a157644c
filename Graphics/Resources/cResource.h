#pragma once

#include <Dihedral/Engine/cResult.h>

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
    /// False also once Graphics has been cleaned up, or if it was made on another thread and could not be uploaded.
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

/// A resource that any thread may make and change. What another thread than the frame's does is uploaded later.
class cUploadableResource : public cResource {
public:
    /// Whether it is initialised, and all that other threads have done to it is uploaded. Any thread may ask.
    bool IsReady() const;
    /// The first failure among those uploads. Without one, this is a success whether or not it is ready.
    cResult Status() const;
    /// The frame's thread does those uploads now, and any other waits for frames to do them. Then it returns Status.
    cResult WaitUntilReady() const;

protected:
    cUploadableResource() = default;
};

} // namespace dihedral
