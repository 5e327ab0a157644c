#pragma once

#include <Dihedral/Engine/Images/eFormat.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

// What Direct3DInterop.h and OpenGLInterop.h have in common.
namespace dihedral {

/// For starting on a device or context that the game owns. Both are as in sGraphicsDescriptor, but the driver's debug
/// messages stay the game's.
struct sGuestDescriptor {
    std::optional<bool> debug{};
    std::optional<std::filesystem::path> shaderCache{};
};

/// For a texture that the game made.
struct sWrapDescriptor {
    std::string_view name{};
    /// By default, its own. Say RGBA8Srgb for 8-bit colour that a display shows as it is.
    eFormat format = eFormat::None;
};

/// What a cNativeScope binds.
enum class eNativeTarget : std::uint8_t {
    None,
    CurrentPass ///< The pass's target, or the window outside a pass, with the viewport and the scissor rectangle.
};

/// While it lives, the game may call Direct3D or OpenGL itself. It first sends the recorded draws. The state starts as
/// that of a new context, and the game may leave it as it likes. Where Dihedral is the guest, a scope with no target
/// leaves the state alone, and one with a target ends by restoring it.
///
/// Scopes do not nest, and end in the pass and frame in which they began. Failures go to RenderFrame.
class cNativeScope {
public:
    explicit cNativeScope(eNativeTarget target = eNativeTarget::None);
    cNativeScope(const cNativeScope&) = delete;
    cNativeScope& operator=(const cNativeScope&) = delete;
    ~cNativeScope();

    /// False if it failed, or if the target has no pixels, as in a minimised window. Make no calls then.
    explicit operator bool() const { return m_hasBegun; }

private:
    bool m_hasBegun = false;
};

} // namespace dihedral
