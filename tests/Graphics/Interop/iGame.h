#pragma once

#include "../Scenes.h"

#include <Dihedral/Graphics/Interop.h>

#include <map>
#include <memory>
#include <string>

namespace dihedral::tests {

/// A game's own rendering code, on one API.
class iGame {
public:
    virtual ~iGame() = default;

    /// Makes a device or a context of its own.
    virtual void CreateDevice() = 0;
    virtual cResult StartGuest() = 0;
    /// Uses the one that Dihedral made.
    virtual void UseDihedralsDevice() = 0;

    /// Sets all the state that it can to values under which nothing would be drawn, uploaded or read correctly.
    virtual void SpoilState() = 0;
    /// The same for what a game must not have running while Dihedral is its guest.
    virtual void SpoilMore() {}
    /// Every value that the API will tell, by name.
    virtual std::map<std::string, std::vector<double>> State() = 0;

    /// Into what is bound, in the API's usual conventions, with a depth test and back faces culled.
    virtual void Fill(const sRectangle& area, const glm::vec4& color, float depth) = 0;
    /// Makes a texture of `side` pixels that can be sampled and drawn into, and gives its handle.
    virtual std::uintptr_t MakeTexture(eFormat format, std::uint32_t samples = 1) = 0;
    /// For the first mip of an RGBA8 texture.
    virtual void Paint(std::uintptr_t texture, const glm::vec4& color) = 0;
    virtual sImage Read(std::uintptr_t texture) = 0;
    virtual cResult Wrap(cTexture& texture, std::uintptr_t handle, const sWrapDescriptor& descriptor = {}) = 0;
    virtual cResult Get(const cTexture& texture, std::uintptr_t& handle) = 0;
};

std::unique_ptr<iGame> MakeDirect3DGame();
std::unique_ptr<iGame> MakeOpenGLGame();

inline std::unique_ptr<iGame> MakeGame() {
#if defined(DIHEDRAL_DIRECT3D) && defined(DIHEDRAL_OPENGL)
    return TestedApi() == eApi::OpenGL ? MakeOpenGLGame() : MakeDirect3DGame();
#elif defined(DIHEDRAL_DIRECT3D)
    return MakeDirect3DGame();
#else
    return MakeOpenGLGame();
#endif
}

inline sGuestDescriptor GuestSettings() {
    return {.debug = true, .shaderCache = TestSettings().shaderCache};
}

/// The game has a device, and Graphics has not started.
class cGuestTest : public cOwnDeviceTest {
public:
    cGuestTest() { game->CreateDevice(); }
    cGuestTest(const cGuestTest&) = delete;
    cGuestTest& operator=(const cGuestTest&) = delete;
    ~cGuestTest() { Graphics::CleanUp(); }

    std::unique_ptr<iGame> game = MakeGame();
};

/// The game uses the shared device.
class cSharingTest : public cQuadTest {
public:
    cSharingTest() { game->UseDihedralsDevice(); }

    std::unique_ptr<iGame> game = MakeGame();
};

} // namespace dihedral::tests
