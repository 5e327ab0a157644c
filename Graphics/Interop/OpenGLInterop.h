#pragma once

#include <Dihedral/Graphics/Interop.h>
#include <Dihedral/Graphics/cRenderTarget.h>

#include <cstdint>

/// For a game that also calls OpenGL itself. Use it on the thread of Graphics.
namespace dihedral::OpenGLInterop {

/// Starts Graphics with no window, as a guest in the current context, which needs OpenGL 4.5 and either profile. That
/// must be current for every call, up to Graphics::CleanUp. Passes draw into render targets, RenderFrame ends each
/// frame, and the game presents. Every call leaves the context's state as it was.
cResult Initialize(const sGuestDescriptor& descriptor = {});

/// For a loader such as glad, since the context that Dihedral makes is not the windowing library's. Null if Graphics
/// does not run on OpenGL.
using Function = void (*)();
Function FindFunction(const char* name);

/// The name is valid while the texture keeps its contents, and its row 0 is the top. The game may read and write the
/// texture from here on. Its mips then follow only after cTexture::GenerateMips.
cResult GetTexture(const cTexture& texture, std::uint32_t& name);

/// Makes `texture` a name for the game's, with row 0 as its top. The game deletes it, but not before a RenderFrame
/// after its last use. No pass clears it unless it is given a value to clear to.
cResult WrapTexture(cTexture& texture, std::uint32_t name, const sWrapDescriptor& descriptor = {});

/// The size is required.
struct sFramebuffer {
    std::string_view name{};
    std::uint32_t framebuffer = 0; ///< 0 is the window's.
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    /// As sWrapDescriptor::format, for the first colour. By default its own, but RGBA8Srgb for an 8-bit window.
    eFormat colorFormat = eFormat::None;
};

/// Makes a target for a framebuffer that the game draws as OpenGL usually does, bottom row first. BeginPass copies its
/// draw buffers, depth and stencil into the target's textures, top row first, and EndPass copies them back. Wrap it
/// again when its size, formats or samples change. If the driver cannot copy it, `target` is cleaned up.
cResult WrapFramebuffer(cRenderTarget& target, const sFramebuffer& framebuffer);

} // namespace dihedral::OpenGLInterop
