#pragma once

#include <Dihedral/Engine/cCamera.h>
#include <Dihedral/Engine/cOptionalNumber.h>
#include <Dihedral/Graphics/Debugging.h>
#include <Dihedral/Graphics/Threads.h>
#include <Dihedral/Graphics/cDrawList.h>
#include <Dihedral/Graphics/cMaterial.h>
#include <Dihedral/Graphics/cRenderTarget.h>
#include <Dihedral/Graphics/eColorSpace.h>
#include <Dihedral/Graphics/eDrawOrder.h>
#include <Dihedral/Graphics/sDeviceInfo.h>
#include <Dihedral/Graphics/sPixelCamera.h>
#include <Dihedral/Graphics/sRectangle.h>
#include <Dihedral/Platform/cWindow.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dihedral {

/// The defaults suit a game, on every system.
struct sGraphicsDescriptor {
    eApi api = eApi::Default; ///< An API asked for by name never falls back.
    bool vsync = true;
    std::uint32_t samples = 1;                      ///< Of the window.
    eFormat depthFormat = eFormat::Depth24Stencil8; ///< Of the window. May be None.
    /// Turns on the driver's debug messages, shader debug information, a marker for each batch and the list of leaks.
    /// By default it is on in Debug builds of Dihedral and under RenderDoc, unless DIHEDRAL_DEBUG in the environment is
    /// 1 or 0. Dihedral's own checks always run.
    std::optional<bool> debug{};
    /// Where compiled Direct3D shaders are kept between runs: by default, under the user's local application data. An
    /// empty path turns the cache off.
    std::optional<std::filesystem::path> shaderCache{};
    /// A name from Graphics::ListAdapters, which never falls back. By default, the fastest adapter that works.
    std::string adapter{};
    /// From 1 to 3. With a real window, RenderFrame returns once fewer than this many frames are unfinished. 1 answers
    /// input soonest; more let the CPU and the GPU work at the same time.
    std::uint32_t frameLatency = 2;
    /// Until this long after a GPU's device was lost and cleaned up, Initialize waits for that GPU to come back.
    double secondsToAwaitGpu = 20;
};

/// For Graphics::AddWindow. Vsync and the frame latency are the same for all windows.
struct sAddedWindowDescriptor {
    std::uint32_t samples = 1;
    eFormat depthFormat = eFormat::Depth24Stencil8; ///< May be None.
};

/// The defaults carry on drawing into the window.
struct sPassDescriptor {
    std::string_view name{};
    const cRenderTarget* target = nullptr; ///< Null for the window.
    /// A value that is given is cleared to. Without one, a render target is cleared to (0, 0, 0, 0), depth 1 and
    /// stencil 0 unless `keep` is set, and the window keeps what this frame has drawn.
    std::optional<glm::vec4> clearColor{};
    cOptionalNumber<float> clearDepth{};
    cOptionalNumber<std::uint8_t> clearStencil{};
    bool keep = false;
    eDrawOrder order = eDrawOrder::Batched;
    eColorSpace colorSpace = eColorSpace::Linear; ///< Also of `clearColor`.
};

/// The frame. Use it on the thread that initialised it; other threads make resources, and record into a cDrawList.
/// A call that returns nothing reports misuse through the next RenderFrame. Each call affects only what comes after it.
namespace Graphics {

/// What `api` can run on, fastest first and software last. It needs no window, and Graphics may be running. OpenGL on
/// Windows has only the adapter that the system gives the program.
cResult ListAdapters(std::vector<sAdapter>& adapters, eApi api = eApi::Default);
/// The window may be moved afterwards. If the last window goes away first, it cleans Graphics up: at once, or, if
/// Graphics has another thread, in the next RenderFrame, which fails.
cResult Initialize(cWindow& window, const sGraphicsDescriptor& descriptor = {});
/// Resources that outlive this are empty, and safe to use or destroy. Once the thread that initialised Graphics has
/// ended, any thread may call this, or Initialize.
void CleanUp();
bool IsInitialized();
/// Valid until CleanUp. Its API is Default while Graphics is not initialised.
const sDeviceInfo& Device();
/// Nothing is supported while Graphics is not initialised.
sFormatSupport Support(eFormat format);

/// Another window that draws with the same resources, until it or Graphics is cleaned up. It is not selected.
cResult AddWindow(cWindow& window, const sAddedWindowDescriptor& descriptor = {});
/// Which one "the window" is from here on, also in later frames: at first, that of Initialize. Call it outside a pass.
/// It resets the viewport and scissor. If the window has gone, or goes later, none is selected, and draws to it fail.
cResult SelectWindow(eWindowId window);
inline cResult SelectWindow(const cWindow& window) {
    return SelectWindow(window.Id());
}

/// What is submitted lasts until it is submitted again, across passes and frames. With no camera, positions are in clip
/// space. A cCamera takes its aspect ratio from the viewport.
void SubmitCamera(const cCamera& camera);
/// Either may be left-handed, and the projection oblique. Keep the two apart: lighting goes by the view.
void SubmitCamera(const glm::mat4& view, const glm::mat4& projection);
/// The same for 2D.
void SubmitPixelCamera(const sPixelCamera& camera = {});
/// The shaders' `time`. Until this is called, it is the seconds since Initialize.
void SubmitTime(float seconds);
/// What the window starts as: at first, opaque black and depth 1. The colour is linear. Once a frame has drawn to the
/// window, this applies from the next one. Each window has its own.
void SubmitClear(const glm::vec4& color, float depth = 1);
/// Takes the struct generated for a per-frame block. Every shader that declares the same block reads it.
void SubmitConstants(cConstants<eBlockScope::Frame> constants);
/// For every shader with a texture or buffer of this name, unless its material sets one. A texture or buffer that is
/// not initialised withdraws the name.
void SubmitTexture(std::string_view name, const cTexture& texture, const sSampler& sampler = {},
                   const sTextureView& view = {});
void SubmitBuffer(std::string_view name, const cBuffer& buffer);
/// Adds a list's draws, as if they were made here, so the order of these calls fixes the order of the draws.
void Submit(const cDrawList& list);

/// Draws outside a pass go to the window. Passes do not nest.
void BeginPass(const sPassDescriptor& descriptor);
/// Resolves a multisampled target. Its textures can be sampled or read from here on.
void EndPass();
/// Both return to the whole target when given nothing, and when a pass begins or ends. Either may reach outside it.
void SetViewport(const std::optional<sRectangle>& viewport = {});
void SetScissor(const std::optional<sRectangle>& scissor = {});

/// Draws one triangle of standard vertices over the viewport, with no transform, and leaves what is bound alone. It
/// suits a shader that ignores the camera, such as one that has only a fragment stage.
void DrawFullScreen(const cMaterial& material);
/// The same in a pass of its own.
void DrawFullScreen(const cMaterial& material, const sPassDescriptor& pass);

/// Runs the material's compute shader. Everything after it sees what it wrote.
void Dispatch(const cMaterial& material, std::uint32_t groupsX, std::uint32_t groupsY = 1, std::uint32_t groupsZ = 1);
/// The same, with three uint group counts at `offset` bytes into `arguments`.
void DispatchIndirect(const cMaterial& material, const cBuffer& arguments, std::size_t offset = 0);

/// Draws what is recorded and shows it, in every window. The frame follows the window's size; while that is 0x0, draws
/// to the window are skipped. Returns the frame's first error, if any: what caused it is left out, and everything else
/// is drawn.
cResult RenderFrame();
/// The frame that RenderFrame last showed in the window, as RGBA8Srgb. Ask before the next frame draws anything.
cResult ReadFrame(sImage& image);
/// Sends what is recorded to the GPU and waits until all of it is done.
cResult WaitForGpu();
/// Whether RenderFrame waits for the display, from the current frame on.
void SetVsync(bool vsync);

} // namespace Graphics
} // namespace dihedral
