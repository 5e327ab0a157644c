#pragma once

#include <Dihedral/Graphics/Interop.h>
#include <Dihedral/Graphics/cRenderTarget.h>

#include <vector>

// NOLINTBEGIN(readability-identifier-naming): Direct3D chooses the names.
struct ID3D11DepthStencilView;
struct ID3D11Device;
struct ID3D11DeviceContext;
struct ID3D11RenderTargetView;
struct ID3D11Resource;
struct ID3D11ShaderResourceView;
// NOLINTEND(readability-identifier-naming)

/// For a game that also calls Direct3D 11 itself. Use it on the thread of Graphics. No pointer that it gives out comes
/// with a reference.
namespace dihedral::Direct3DInterop {

/// Starts Graphics with no window, as a guest on the game's device, which needs feature level 11_0. Passes draw into
/// render targets, RenderFrame ends each frame, and the game presents. Every call leaves the context's state as it was.
cResult Initialize(ID3D11Device* device, const sGuestDescriptor& descriptor = {});

/// Null unless Graphics runs on Direct3D. Unless the device is the game's, use the context only in a cNativeScope.
ID3D11Device* Device();
ID3D11DeviceContext* Context();

/// Valid while the texture keeps its contents.
struct sNativeTexture {
    ID3D11Resource* resource = nullptr;       ///< Typeless if it is depth or RGBA8Srgb.
    ID3D11ShaderResourceView* view = nullptr; ///< Of all of it. Null for a wrapped one that cannot be sampled.
};

/// The game may read and write the texture from here on. Its mips then follow only after cTexture::GenerateMips.
cResult GetTexture(const cTexture& texture, sNativeTexture& native);

/// Makes `texture` a name for the game's 2D or 3D texture, and holds a reference to that. It can do what the bind flags
/// allow. No pass clears it unless it is given a value to clear to.
cResult WrapTexture(cTexture& texture, ID3D11Resource* resource, const sWrapDescriptor& descriptor = {});

/// It needs at least one view.
struct sViews {
    std::string_view name{};
    std::vector<ID3D11RenderTargetView*> colors{};
    ID3D11DepthStencilView* depth = nullptr;
    eFormat colorFormat = eFormat::None; ///< As sWrapDescriptor::format, for the first colour. By default, its view's.
};

/// Wraps what the views show, and makes a target of it. Clean the target up before IDXGISwapChain::ResizeBuffers.
cResult WrapTarget(cRenderTarget& target, const sViews& views);

} // namespace dihedral::Direct3DInterop
