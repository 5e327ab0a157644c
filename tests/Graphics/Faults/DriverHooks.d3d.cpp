#include "DriverHooks.h"
#include "../Patching.d3d.h"

#include <dxgi1_6.h>

#include <algorithm>
#include <cstring>
#include <optional>
#include <utility>

namespace dihedral::tests {
namespace {

class cDirect3DHooks;
cDirect3DHooks* g_hooks = nullptr;

// Each index is a method's place in its interface's table.
class cDirect3DHooks final : public cDriverFaults::iHooks, public cDirect3DWatcher {
public:
    explicit cDirect3DHooks(cDriverFaults& faults) : m_faults(faults) { g_hooks = this; }
    ~cDirect3DHooks() override {
        g_hooks = nullptr;
        CloseHandle(m_room);
    }

    void OnFactory(IDXGIFactory1& factory) override {
        ComPtr<IDXGIFactory6> newest;
        if (m_findAdapter || FAILED(factory.QueryInterface(IID_PPV_ARGS(&newest))))
            return;
        m_createSwapChain.emplace(MethodOf(newest.Get(), createSwapChainIndex), CreateSwapChain);
        m_findAdapter.emplace(MethodOf(newest.Get(), findAdapterIndex), FindAdapter);
    }

    void OnDevice(ID3D11Device& device, ID3D11DeviceContext1& context) override {
        Adopt(&device);
        Hook<3>(&device, &ID3D11Device::CreateBuffer);
        Hook<5>(&device, &ID3D11Device::CreateTexture2D);
        Hook<6>(&device, &ID3D11Device::CreateTexture3D);
        Hook<7>(&device, &ID3D11Device::CreateShaderResourceView);
        Hook<8>(&device, &ID3D11Device::CreateUnorderedAccessView);
        Hook<9>(&device, &ID3D11Device::CreateRenderTargetView);
        Hook<10>(&device, &ID3D11Device::CreateDepthStencilView);
        Hook<11>(&device, &ID3D11Device::CreateInputLayout);
        Hook<12>(&device, &ID3D11Device::CreateVertexShader);
        Hook<15>(&device, &ID3D11Device::CreatePixelShader);
        Hook<18>(&device, &ID3D11Device::CreateComputeShader);
        Hook<20>(&device, &ID3D11Device::CreateBlendState);
        Hook<21>(&device, &ID3D11Device::CreateDepthStencilState);
        Hook<22>(&device, &ID3D11Device::CreateRasterizerState);
        Hook<23>(&device, &ID3D11Device::CreateSamplerState);
        Hook<24>(&device, &ID3D11Device::CreateQuery);
        Hook<14>(&context, &ID3D11DeviceContext::Map);
        ReplaceMethod(&device, 39, RemovedReason);
    }

    // Each object holds a reference to its device.
    std::size_t LeakedObjects() override {
        Adopt(nullptr);
        return m_leaks;
    }

    // DXGI gives room for as many frames as the latency, and for one more whenever one is finished. Dihedral took room
    // for each frame and for the next, so all but the last few must be finished.
    std::size_t FramesAhead() const override {
        LONG left = 0;
        ReleaseSemaphore(m_room, 1, &left);
        WaitForSingleObject(m_room, 0);
        return m_latency + m_presents - static_cast<std::size_t>(roomAtFirst - left);
    }

private:
    static constexpr std::size_t createSwapChainIndex = 15, findAdapterIndex = 29, describeAdapterIndex = 10;
    static constexpr std::size_t presentIndex = 8, setLatencyIndex = 31, getWaitableIndex = 33;
    static constexpr LONG roomAtFirst = 1'000'000;

    template <std::size_t index, typename Interface, typename... Arguments>
    static void Hook(IUnknown* object, HRESULT (STDMETHODCALLTYPE Interface::*)(Arguments...)) {
        ReplaceMethod(object, index, &CallUnlessFault<index, Arguments...>);
    }

    template <std::size_t index, typename... Arguments>
    static HRESULT STDMETHODCALLTYPE CallUnlessFault(IUnknown* object, Arguments... arguments) {
        return UnlessFault([&] { return CallDriver(object, index, arguments...); });
    }

    template <typename Call>
    static HRESULT UnlessFault(const Call& call) {
        // The driver may call its own methods.
        if (g_hooks == nullptr || std::exchange(isInCall, true))
            return call();
        HRESULT result = g_hooks->Fault();
        if (SUCCEEDED(result))
            result = call();
        isInCall = false;
        return result;
    }

    // Only the search for the fastest finds the posed GPU.
    static HRESULT STDMETHODCALLTYPE FindAdapter(IUnknown* factory, UINT place, DXGI_GPU_PREFERENCE preference,
                                                 const IID* type, IUnknown** adapter) {
        const HRESULT result = g_hooks->m_findAdapter->Original()(factory, place, preference, type, adapter);
        if (SUCCEEDED(result) && place == 0 && preference == DXGI_GPU_PREFERENCE_HIGH_PERFORMANCE) {
            g_hooks->m_adapterName = g_hooks->m_faults.NextAdapterName();
            if (!g_hooks->m_describeAdapter)
                g_hooks->m_describeAdapter.emplace(MethodOf(*adapter, describeAdapterIndex), DescribeAdapter);
        }
        return result;
    }

    static HRESULT STDMETHODCALLTYPE DescribeAdapter(IUnknown* adapter, DXGI_ADAPTER_DESC1* description) {
        const HRESULT result = g_hooks->m_describeAdapter->Original()(adapter, description);
        if (const char* name = std::exchange(g_hooks->m_adapterName, nullptr)) {
            *description = {};
            std::copy_n(name, std::strlen(name), description->Description);
        }
        return result;
    }

    static HRESULT STDMETHODCALLTYPE CreateSwapChain(IUnknown* factory, IUnknown* device, HWND window,
                                                     const DXGI_SWAP_CHAIN_DESC1* description, const void* fullScreen,
                                                     IDXGIOutput* output, IDXGISwapChain1** swapChain) {
        const auto create = g_hooks->m_createSwapChain->Original();
        const HRESULT result =
            UnlessFault([&] { return create(factory, device, window, description, fullScreen, output, swapChain); });
        if (FAILED(result))
            return result;
        ReplaceMethod(*swapChain, presentIndex, Present);
        Hook<13>(*swapChain, &IDXGISwapChain::ResizeBuffers);
        // The waitable object is the test's own, which never blocks and so can count the waits.
        ComPtr<IDXGISwapChain2> waitable;
        if ((description->Flags & DXGI_SWAP_CHAIN_FLAG_FRAME_LATENCY_WAITABLE_OBJECT) != 0 &&
            SUCCEEDED((*swapChain)->QueryInterface(IID_PPV_ARGS(&waitable)))) {
            ReplaceMethod(waitable.Get(), setLatencyIndex, SetLatency);
            ReplaceMethod(waitable.Get(), getWaitableIndex, GetWaitable);
        }
        return result;
    }

    static HRESULT STDMETHODCALLTYPE Present(IUnknown* swapChain, UINT interval, UINT flags) {
        ++g_hooks->m_presents;
        return CallUnlessFault<presentIndex>(swapChain, interval, flags);
    }

    static HRESULT STDMETHODCALLTYPE SetLatency(IUnknown*, UINT frames) {
        g_hooks->m_latency = frames;
        return S_OK;
    }

    static HANDLE STDMETHODCALLTYPE GetWaitable(IUnknown*) {
        CloseHandle(std::exchange(g_hooks->m_room, NewRoom()));
        g_hooks->m_presents = 0;
        HANDLE copy = nullptr;
        DuplicateHandle(GetCurrentProcess(), g_hooks->m_room, GetCurrentProcess(), &copy, 0, FALSE,
                        DUPLICATE_SAME_ACCESS);
        return copy;
    }

    static HANDLE NewRoom() { return CreateSemaphoreW(nullptr, roomAtFirst, roomAtFirst + 1, nullptr); }

    static HRESULT STDMETHODCALLTYPE RemovedReason(ID3D11Device* device) {
        return device == g_hooks->m_device ? g_hooks->m_loss.load() : S_OK;
    }

    void Adopt(ID3D11Device* device) {
        if (device == m_device)
            return;
        if (m_device != nullptr)
            m_leaks += m_device->Release();
        if (device != nullptr)
            device->AddRef();
        m_device = device;
        m_loss = S_OK;
    }

    HRESULT Fault() {
        const eFault* fault = m_faults.NextCall();
        if (fault != nullptr && *fault == eFault::OutOfMemory)
            return E_OUTOFMEMORY;
        if (fault != nullptr)
            m_loss = *fault == eFault::DeviceReset ? DXGI_ERROR_DEVICE_RESET : DXGI_ERROR_DEVICE_REMOVED;
        return m_loss;
    }

    cDriverFaults& m_faults;
    ID3D11Device* m_device = nullptr; // Dihedral's, with a reference that keeps the next one from taking its address
    std::atomic<HRESULT> m_loss = S_OK;
    std::size_t m_leaks = 0;
    static inline thread_local bool isInCall = false;
    std::optional<cPatch<decltype(CreateSwapChain)>> m_createSwapChain;
    std::optional<cPatch<decltype(FindAdapter)>> m_findAdapter;
    std::optional<cPatch<decltype(DescribeAdapter)>> m_describeAdapter;
    const char* m_adapterName = nullptr;
    HANDLE m_room = NewRoom();
    std::size_t m_latency = 0;
    std::size_t m_presents = 0;
};

} // namespace

std::unique_ptr<cDriverFaults::iHooks> HookDirect3D(cDriverFaults& faults) {
    return std::make_unique<cDirect3DHooks>(faults);
}

} // namespace dihedral::tests
