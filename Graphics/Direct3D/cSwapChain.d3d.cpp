#include "cBackend.d3d.h"

#include <dxgi1_5.h>

namespace dihedral::Internal::Direct3D {
namespace {

// Shows frames in a window, and keeps the CPU from running ahead of the display.
class cSwapChain final : public iSwapChain {
public:
    explicit cSwapChain(const cBackend& backend) : m_backend(backend) {}
    ~cSwapChain() override;

    // The latency is for life, since lowering it does not take back what the waitable object has counted.
    cResult Initialize(IDXGIAdapter1* adapter, HWND window, UINT frameLatency);
    cResult Present(const iTexture& frame, ePacing pacing) override;
    void WaitForRoom() override;

private:
    cResult LimitLatency(UINT frames);
    cResult CreateLinearPixel();
    cResult Resize(glm::uvec2 size);

    const cBackend& m_backend;
    ComPtr<IDXGISwapChain1> m_swapChain;
    ComPtr<ID3D11RenderTargetView> m_linearPixel;
    HANDLE m_room = nullptr; // counts the frames that may still be queued
    UINT m_flags = DXGI_SWAP_CHAIN_FLAG_FRAME_LATENCY_WAITABLE_OBJECT;
    glm::uvec2 m_size{0};
};

cSwapChain::~cSwapChain() {
    if (m_room != nullptr)
        CloseHandle(m_room);
    // Direct3D destroys objects lazily, and the window may go next, or get another swap chain.
    m_swapChain.Reset();
    m_backend.Context().Flush();
}

cResult cSwapChain::Initialize(IDXGIAdapter1* adapter, HWND window, UINT frameLatency) {
    ComPtr<IDXGIFactory2> factory;
    DIHEDRAL_TRY(m_backend.Check(adapter->GetParent(IID_PPV_ARGS(&factory)), "GetParent for IDXGIFactory2"));
    ComPtr<IDXGIFactory5> newerFactory;
    BOOL canTear = FALSE;
    if (SUCCEEDED(factory.As(&newerFactory)) &&
        SUCCEEDED(newerFactory->CheckFeatureSupport(DXGI_FEATURE_PRESENT_ALLOW_TEARING, &canTear, sizeof canTear)) &&
        canTear)
        m_flags |= DXGI_SWAP_CHAIN_FLAG_ALLOW_TEARING;

    // The flip model has no sRGB formats and no samples, so frames are drawn elsewhere and their bytes copied in.
    DXGI_SWAP_CHAIN_DESC1 description{};
    description.Format = DXGI_FORMAT_R8G8B8A8_UNORM;
    description.SampleDesc.Count = 1;
    description.BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT;
    description.BufferCount = frameLatency + 1;
    description.SwapEffect = DXGI_SWAP_EFFECT_FLIP_DISCARD;
    description.Flags = m_flags;
    DIHEDRAL_TRY(m_backend.Check(
        factory->CreateSwapChainForHwnd(&m_backend.Device(), window, &description, nullptr, nullptr, &m_swapChain),
        "CreateSwapChainForHwnd"));
    // Full screen is borderless, and the window's business.
    factory->MakeWindowAssociation(window, DXGI_MWA_NO_ALT_ENTER | DXGI_MWA_NO_WINDOW_CHANGES);
    DIHEDRAL_TRY(LimitLatency(frameLatency));
    return CreateLinearPixel();
}

cResult cSwapChain::LimitLatency(UINT frames) {
    ComPtr<IDXGISwapChain2> waitable;
    if (SUCCEEDED(m_swapChain.As(&waitable)) && SUCCEEDED(waitable->SetMaximumFrameLatency(frames)))
        m_room = waitable->GetFrameLatencyWaitableObject();
    if (m_room != nullptr) {
        WaitForRoom(); // the first frame takes its place too
        return {};
    }
    // Wine 10 has no waitable object. The device's own limit makes Present wait instead.
    ComPtr<IDXGIDevice1> device;
    DIHEDRAL_TRY(
        m_backend.Check(m_backend.Device().QueryInterface(IID_PPV_ARGS(&device)), "QueryInterface for IDXGIDevice1"));
    return m_backend.Check(device->SetMaximumFrameLatency(frames), "SetMaximumFrameLatency");
}

// Wine presents with the sRGB encoding of the last target still on, which encodes the frame twice. Clearing one pixel
// of a linear target turns it off, and costs other drivers nothing.
cResult cSwapChain::CreateLinearPixel() {
    const D3D11_TEXTURE2D_DESC description{
        1, 1, 1, 1, DXGI_FORMAT_R8G8B8A8_UNORM, {1, 0}, D3D11_USAGE_DEFAULT, D3D11_BIND_RENDER_TARGET, 0, 0};
    ComPtr<ID3D11Texture2D> texture;
    DIHEDRAL_TRY(
        m_backend.Check(m_backend.Device().CreateTexture2D(&description, nullptr, &texture), "CreateTexture2D"));
    SetName(texture.Get(), "Present");
    return m_backend.Check(m_backend.Device().CreateRenderTargetView(texture.Get(), nullptr, &m_linearPixel),
                           "CreateRenderTargetView");
}

cResult cSwapChain::Resize(glm::uvec2 size) {
    // No view of a back buffer is ever made, so nothing stands in the way.
    if (size != m_size)
        DIHEDRAL_TRY(m_backend.Check(m_swapChain->ResizeBuffers(0, size.x, size.y, DXGI_FORMAT_UNKNOWN, m_flags),
                                     "ResizeBuffers"));
    m_size = size;
    return {};
}

cResult cSwapChain::Present(const iTexture& frame, ePacing pacing) {
    const cTexture& texture = cTexture::Of(frame);
    DIHEDRAL_TRY(Resize({texture.Shape().width, texture.Shape().height}));
    ComPtr<ID3D11Texture2D> backBuffer;
    DIHEDRAL_TRY(m_backend.Check(m_swapChain->GetBuffer(0, IID_PPV_ARGS(&backBuffer)), "GetBuffer"));
    m_backend.Context().ClearRenderTargetView(m_linearPixel.Get(), std::array{1.f, 1.f, 1.f, 1.f}.data());
    m_backend.Context().CopyResource(backBuffer.Get(), texture.Resource());
    const bool tears = pacing == ePacing::Immediate && (m_flags & DXGI_SWAP_CHAIN_FLAG_ALLOW_TEARING) != 0;
    return m_backend.Check(
        m_swapChain->Present(pacing == ePacing::Vsync ? 1 : 0, tears ? DXGI_PRESENT_ALLOW_TEARING : 0), "Present");
}

void cSwapChain::WaitForRoom() {
    // A device that is lost meanwhile may never show its frames.
    constexpr DWORD mostMilliseconds = 1000;
    if (m_room != nullptr)
        WaitForSingleObject(m_room, mostMilliseconds);
}

} // namespace

cResult cBackend::CreateSwapChain(const sSurface& surface, std::uint32_t frameLatency,
                                  std::unique_ptr<iSwapChain>& swapChain) {
    auto made = std::make_unique<cSwapChain>(*this);
    DIHEDRAL_TRY(made->Initialize(m_adapter.Get(), reinterpret_cast<HWND>(surface.handle), frameLatency));
    swapChain = std::move(made);
    return {};
}

} // namespace dihedral::Internal::Direct3D
