#pragma once

#include <Dihedral/Engine/cResult.h>

#include <d3d11_1.h>
#include <dxgi1_5.h>
#include <glm/vec2.hpp>
#include <wrl/client.h>

namespace dihedral::Internal::Direct3D {

class cBackend;
class cTexture;

// Shows frames in a window, and keeps the CPU from running ahead of the display.
class cSwapChain {
public:
    explicit cSwapChain(const cBackend& backend) : m_backend(backend) {}
    cSwapChain(const cSwapChain&) = delete;
    cSwapChain& operator=(const cSwapChain&) = delete;
    ~cSwapChain();

    // The latency is for life, since lowering it does not take back what the waitable object has counted.
    cResult Initialize(IDXGIAdapter1& adapter, HWND window, UINT frameLatency);
    // Returns when there is room for the next frame, so that the game reads its input after the wait and not before.
    cResult Present(const cTexture& frame, bool vsync);

private:
    cResult LimitLatency(UINT frames);
    cResult CreateLinearPixel();
    cResult Resize(glm::uvec2 size);
    void WaitForRoom() const;

    const cBackend& m_backend;
    Microsoft::WRL::ComPtr<IDXGISwapChain1> m_swapChain;
    Microsoft::WRL::ComPtr<ID3D11RenderTargetView> m_linearPixel;
    HANDLE m_room = nullptr; // counts the frames that may still be queued
    UINT m_flags = DXGI_SWAP_CHAIN_FLAG_FRAME_LATENCY_WAITABLE_OBJECT;
    glm::uvec2 m_size{0};
};

} // namespace dihedral::Internal::Direct3D
