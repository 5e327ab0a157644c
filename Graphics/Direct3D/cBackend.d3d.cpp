#include "cBackend.d3d.h"

#include "Waiting.d3d.h"

#include <Dihedral/Engine/Log.h>

#include <charconv>

namespace dihedral::Internal::Direct3D {
namespace {

// WKPDID_D3DDebugObjectName, without the need for dxguid.lib.
constexpr GUID debugNameKey{0x429B8C22, 0x9188, 0x4B0C, {0x87, 0x42, 0xAC, 0xB0, 0xBF, 0x85, 0xC2, 0x00}};

std::string Hexadecimal(HRESULT result) {
    std::array<char, 8> digits{};
    return Concat(
        "0x",
        std::string_view(
            digits.data(),
            std::to_chars(digits.data(), digits.data() + digits.size(), static_cast<std::uint32_t>(result), 16).ptr));
}

// All three are valid use, and would crowd real messages out of the queue: a shader with outputs in a depth-only pass,
// a readback that nobody polled, and a dispatch of no groups.
void IgnoreHarmlessMessages(ID3D11InfoQueue& messages) {
    std::array harmless{D3D11_MESSAGE_ID_DEVICE_DRAW_RENDERTARGETVIEW_NOT_SET,
                        D3D11_MESSAGE_ID_QUERY_END_ABANDONING_PREVIOUS_RESULTS,
                        D3D11_MESSAGE_ID_DEVICE_DISPATCH_THREADGROUPCOUNT_ZERO};
    D3D11_INFO_QUEUE_FILTER filter{};
    filter.DenyList.NumIDs = static_cast<UINT>(harmless.size());
    filter.DenyList.pIDList = harmless.data();
    messages.AddStorageFilterEntries(&filter);
}

} // namespace

void SetName(ID3D11DeviceChild* object, std::string_view name) {
    if (object != nullptr && !name.empty())
        object->SetPrivateData(debugNameKey, static_cast<UINT>(name.size()), name.data());
}

cResult cFence::Initialize(const cBackend& backend) {
    const D3D11_QUERY_DESC event{D3D11_QUERY_EVENT, 0};
    m_context = &backend.Context();
    return backend.Check(backend.Device().CreateQuery(&event, &m_event), "CreateQuery");
}

void cFence::Set() {
    m_context->End(m_event.Get());
    m_isSet = true;
}

void cFence::Wait() const {
    PollUntil([this] { return HasPassed(); });
}

cBackend::~cBackend() {
    if (!m_context)
        return;
    // Direct3D destroys objects lazily, and a window can have no new flip-model swap chain until the old one is gone.
    m_swapChain.Reset();
    m_context->ClearState();
    m_context->Flush();
}

cResult cBackend::Initialize(const sSurface& surface, const sBackendOptions& options) {
    DIHEDRAL_TRY(m_compiler.Initialize(options.debug, options.shaderCache));
    DIHEDRAL_TRY(CreateDevice(options.debug));
    DIHEDRAL_TRY(DescribeDevice());
    DIHEDRAL_TRY(m_idle.Initialize(*this));
    return surface.handle != 0 ? CreateSwapChain(reinterpret_cast<HWND>(surface.handle)) : cResult{};
}

cResult cBackend::CreateDevice(bool debug) {
    PFN_D3D11_CREATE_DEVICE create = nullptr;
    DIHEDRAL_TRY(FindSystemFunction("d3d11.dll", "D3D11CreateDevice", create));
    ComPtr<ID3D11DeviceContext> context;
    HRESULT result = E_FAIL;
    for (const D3D_DRIVER_TYPE driver : {D3D_DRIVER_TYPE_HARDWARE, D3D_DRIVER_TYPE_WARP}) {
        // The debug layer is an optional part of Windows.
        for (int withLayer = debug ? 1 : 0; withLayer >= 0 && FAILED(result); --withLayer) {
            const D3D_FEATURE_LEVEL level = D3D_FEATURE_LEVEL_11_0;
            result = create(nullptr, driver, nullptr, withLayer != 0 ? D3D11_CREATE_DEVICE_DEBUG : 0, &level, 1,
                            D3D11_SDK_VERSION, &m_device, nullptr, &context);
            if (SUCCEEDED(result) && driver == D3D_DRIVER_TYPE_WARP)
                Log(eLogLevel::Warning, "no GPU has Direct3D feature level 11_0; using WARP, which draws on the CPU");
        }
    }
    if (FAILED(result))
        return cResult::Failure(eResult::Unsupported,
                                "the driver is too old or absent: no device has feature level 11_0 (",
                                Hexadecimal(result), ')');

    D3D11_FEATURE_DATA_D3D11_OPTIONS features{};
    if (FAILED(context.As(&m_context)) ||
        FAILED(m_device->CheckFeatureSupport(D3D11_FEATURE_D3D11_OPTIONS, &features, sizeof features)) ||
        !features.ConstantBufferOffsetting || !features.MapNoOverwriteOnDynamicConstantBuffer)
        return cResult::Failure(eResult::Unsupported,
                                "the driver is too old: it lacks the constant buffer offsets of Direct3D 11.1");
    // Either may be absent.
    m_context.As(&m_annotation);
    if (debug && SUCCEEDED(m_device.As(&m_messages)))
        IgnoreHarmlessMessages(*m_messages.Get());
    return {};
}

cResult cBackend::DescribeDevice() {
    ComPtr<IDXGIDevice> device;
    ComPtr<IDXGIAdapter> adapter;
    DXGI_ADAPTER_DESC1 description{};
    DIHEDRAL_TRY(Check(m_device.As(&device), "QueryInterface for IDXGIDevice"));
    DIHEDRAL_TRY(Check(device->GetAdapter(&adapter), "GetAdapter"));
    DIHEDRAL_TRY(Check(adapter.As(&m_adapter), "QueryInterface for IDXGIAdapter1"));
    DIHEDRAL_TRY(Check(m_adapter->GetDesc1(&description), "GetDesc1"));
    m_info = {eApi::Direct3D11, ToUtf8(description.Description)};
    // Without a GPU, the "hardware" device is the Basic Render Driver, which is WARP too but may lack the flag.
    const bool isBasicRenderDriver = description.VendorId == 0x1414 && description.DeviceId == 0x8C;
    m_info.isSoftware = (description.Flags & DXGI_ADAPTER_FLAG_SOFTWARE) != 0 || isBasicRenderDriver ||
                        NamesSoftwareRasterizer(m_info.renderer);
    return {};
}

cResult cBackend::CreateSwapChain(HWND window) {
    ComPtr<IDXGIFactory2> factory;
    DIHEDRAL_TRY(Check(m_adapter->GetParent(IID_PPV_ARGS(&factory)), "GetParent for IDXGIFactory2"));
    ComPtr<IDXGIFactory5> newerFactory;
    BOOL canTear = FALSE;
    if (SUCCEEDED(factory.As(&newerFactory)) &&
        SUCCEEDED(newerFactory->CheckFeatureSupport(DXGI_FEATURE_PRESENT_ALLOW_TEARING, &canTear, sizeof canTear)) &&
        canTear)
        m_swapChainFlags = DXGI_SWAP_CHAIN_FLAG_ALLOW_TEARING;

    // The flip model has no sRGB formats and no samples, so frames are drawn elsewhere and their bytes copied in.
    DXGI_SWAP_CHAIN_DESC1 description{};
    description.Format = DXGI_FORMAT_R8G8B8A8_UNORM;
    description.SampleDesc.Count = 1;
    description.BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT;
    description.BufferCount = 2;
    description.SwapEffect = DXGI_SWAP_EFFECT_FLIP_DISCARD;
    description.Flags = m_swapChainFlags;
    DIHEDRAL_TRY(
        Check(factory->CreateSwapChainForHwnd(m_device.Get(), window, &description, nullptr, nullptr, &m_swapChain),
              "CreateSwapChainForHwnd"));
    // Full screen is borderless, and the window's business.
    factory->MakeWindowAssociation(window, DXGI_MWA_NO_ALT_ENTER | DXGI_MWA_NO_WINDOW_CHANGES);
    return CreateLinearPixel();
}

// Wine presents with the sRGB encoding of the last target still on, which encodes the frame twice. Clearing one pixel
// of a linear target turns it off, and costs other drivers nothing.
cResult cBackend::CreateLinearPixel() {
    const D3D11_TEXTURE2D_DESC description{
        1, 1, 1, 1, DXGI_FORMAT_R8G8B8A8_UNORM, {1, 0}, D3D11_USAGE_DEFAULT, D3D11_BIND_RENDER_TARGET, 0, 0};
    ComPtr<ID3D11Texture2D> texture;
    DIHEDRAL_TRY(Check(m_device->CreateTexture2D(&description, nullptr, &texture), "CreateTexture2D"));
    SetName(texture.Get(), "Present");
    return Check(m_device->CreateRenderTargetView(texture.Get(), nullptr, &m_linearPixel), "CreateRenderTargetView");
}

cResult cBackend::ResizeSwapChain(glm::uvec2 size) {
    // No view of a back buffer is ever made, so nothing stands in the way.
    if (size != m_swapChainSize)
        DIHEDRAL_TRY(Check(m_swapChain->ResizeBuffers(0, size.x, size.y, DXGI_FORMAT_UNKNOWN, m_swapChainFlags),
                           "ResizeBuffers"));
    m_swapChainSize = size;
    return {};
}

cResult cBackend::Present(const iTexture* frame, bool vsync) {
    if (!m_swapChain || frame == nullptr) {
        m_context->Flush();
        return {};
    }
    const cTexture& source = cTexture::Of(*frame);
    DIHEDRAL_TRY(ResizeSwapChain({source.Shape().width, source.Shape().height}));
    ComPtr<ID3D11Texture2D> backBuffer;
    DIHEDRAL_TRY(Check(m_swapChain->GetBuffer(0, IID_PPV_ARGS(&backBuffer)), "GetBuffer"));
    m_context->ClearRenderTargetView(m_linearPixel.Get(), std::array{1.f, 1.f, 1.f, 1.f}.data());
    m_context->CopyResource(backBuffer.Get(), source.Resource());
    return Check(m_swapChain->Present(vsync ? 1 : 0, !vsync && m_swapChainFlags != 0 ? DXGI_PRESENT_ALLOW_TEARING : 0),
                 "Present");
}

void cBackend::WaitUntilIdle() {
    m_idle.Set();
    m_idle.Wait();
}

cResult cBackend::Check(HRESULT result, std::string_view call) const {
    if (SUCCEEDED(result))
        return {};
    if (const HRESULT reason = m_device->GetDeviceRemovedReason();
        FAILED(reason) || result == DXGI_ERROR_DEVICE_REMOVED || result == DXGI_ERROR_DEVICE_RESET)
        return cResult::Failure(eResult::DeviceLost, "the GPU was reset or removed, and the Direct3D device is lost (",
                                Hexadecimal(FAILED(reason) ? reason : result), ')');
    if (result == E_OUTOFMEMORY)
        return cResult::Failure(eResult::OutOfMemory, "the Direct3D driver is out of memory in ", call);
    return cResult::Failure(eResult::DriverError, call, " failed with ", Hexadecimal(result));
}

cResult cBackend::Status() {
    LogDriverMessages();
    return Check(m_device->GetDeviceRemovedReason(), "GetDeviceRemovedReason");
}

void cBackend::LogDriverMessages() {
    if (!m_messages)
        return;
    for (UINT64 i = 0; i < m_messages->GetNumStoredMessagesAllowedByRetrievalFilter(); ++i) {
        SIZE_T size = 0;
        m_messages->GetMessage(i, nullptr, &size);
        std::vector<D3D11_MESSAGE> message(size / sizeof(D3D11_MESSAGE) + 1); // its text follows it
        if (FAILED(m_messages->GetMessage(i, message.data(), &size)) ||
            message[0].Severity > D3D11_MESSAGE_SEVERITY_WARNING)
            continue;
        Log(message[0].Severity == D3D11_MESSAGE_SEVERITY_WARNING ? eLogLevel::Warning : eLogLevel::Error,
            Concat("Direct3D driver: ", message[0].pDescription));
    }
    m_messages->ClearStoredMessages();
}

void cBackend::BeginMarker(std::string_view name) {
    if (!m_annotation)
        return;
    std::array<wchar_t, 256> wide{};
    const auto length = static_cast<int>(std::min(name.size(), wide.size() - 1));
    MultiByteToWideChar(CP_UTF8, 0, name.data(), length, wide.data(), length);
    m_annotation->BeginEvent(wide.data());
}

void cBackend::EndMarker() {
    if (m_annotation)
        m_annotation->EndEvent();
}

} // namespace dihedral::Internal::Direct3D

dihedral::cResult dihedral::Internal::CreateDirect3DBackend(const sSurface& surface, const sBackendOptions& options,
                                                            std::unique_ptr<iBackend>& backend) {
    auto made = std::make_unique<Direct3D::cBackend>();
    DIHEDRAL_TRY(made->Initialize(surface, options));
    backend = std::move(made);
    return {};
}
