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

// All are valid use, and would crowd real messages out of the queue: a shader with outputs in a depth-only pass,
// a query or a readback that nobody polled, and a dispatch of no groups.
void IgnoreHarmlessMessages(ID3D11InfoQueue& messages) {
    std::array harmless{
        D3D11_MESSAGE_ID_DEVICE_DRAW_RENDERTARGETVIEW_NOT_SET, D3D11_MESSAGE_ID_QUERY_BEGIN_ABANDONING_PREVIOUS_RESULTS,
        D3D11_MESSAGE_ID_QUERY_END_ABANDONING_PREVIOUS_RESULTS, D3D11_MESSAGE_ID_DEVICE_DISPATCH_THREADGROUPCOUNT_ZERO};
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
    m_context = &backend.Context();
    return backend.CreateQueryOf(D3D11_QUERY_EVENT, m_event);
}

void cFence::Set() {
    m_context->End(m_event.Get());
    m_isSet = true;
}

void cFence::Wait() const {
    PollUntil([this] { return HasPassed(); });
}

cBackend::~cBackend() {
    if (!m_context || m_sharing.IsGuest())
        return;
    // Direct3D destroys objects lazily, and a window can have no new flip-model swap chain until the old one is gone.
    m_context->ClearState();
    m_context->Flush();
}

cResult cBackend::Initialize(const sBackendOptions& options) {
    DIHEDRAL_TRY(m_compiler.Initialize(options.debug, options.shaderCache));
    if (options.isGuest)
        return JoinGameDevice(*static_cast<ID3D11Device*>(options.gameDevice));
    PFN_D3D11_CREATE_DEVICE create = nullptr;
    DIHEDRAL_TRY(FindSystemFunction("d3d11.dll", "D3D11CreateDevice", create));
    std::vector<Adapter> adapters;
    DIHEDRAL_TRY(FindAdapters(adapters));
    DIHEDRAL_TRY(KeepNamedAdapter(adapters, options.adapter));
    cResult result = cResult::Failure(eResult::Unsupported, "the driver is absent: there is no adapter");
    for (auto adapter = adapters.begin(); adapter != adapters.end() && !result; ++adapter)
        result = CreateDevice(create, *adapter, options.debug);
    DIHEDRAL_TRY(result);
    return m_idle.Initialize(*this);
}

cResult cBackend::CreateDevice(PFN_D3D11_CREATE_DEVICE create, const Adapter& adapter, bool debug) {
    m_context.Reset();
    m_device.Reset();
    ComPtr<ID3D11DeviceContext> context;
    HRESULT result = E_FAIL;
    // The debug layer is an optional part of Windows.
    for (int withLayer = debug ? 1 : 0; withLayer >= 0 && FAILED(result); --withLayer) {
        const D3D_FEATURE_LEVEL level = D3D_FEATURE_LEVEL_11_0;
        result = create(adapter.handle.Get(), D3D_DRIVER_TYPE_UNKNOWN, nullptr,
                        withLayer != 0 ? D3D11_CREATE_DEVICE_DEBUG : 0, &level, 1, D3D11_SDK_VERSION, &m_device,
                        nullptr, &context);
    }
    if (FAILED(result))
        return cResult::Failure(eResult::Unsupported, "the driver is too old or absent: ", adapter.description.name,
                                " makes no device of feature level 11_0 (", Hexadecimal(result), ')');
    DIHEDRAL_TRY(DescribeDevice(adapter, context));
    if (debug && SUCCEEDED(m_device.As(&m_messages)))
        IgnoreHarmlessMessages(*m_messages.Get());
    return {};
}

cResult cBackend::JoinGameDevice(ID3D11Device& device) {
    if (const auto level = static_cast<int>(device.GetFeatureLevel()); level < D3D_FEATURE_LEVEL_11_0)
        return cResult::Failure(eResult::Unsupported, "the game's device has feature level ", level >> 12, '_',
                                level >> 8 & 15, ", and needs 11_0");
    m_device = &device;
    DIHEDRAL_TRY(m_sharing.BecomeGuest());
    ComPtr<IDXGIDevice> dxgi;
    ComPtr<IDXGIAdapter> found;
    ComPtr<IDXGIAdapter1> adapter;
    DXGI_ADAPTER_DESC1 description{};
    DIHEDRAL_TRY(Check(m_device.As(&dxgi), "QueryInterface for IDXGIDevice"));
    DIHEDRAL_TRY(Check(dxgi->GetAdapter(&found), "GetAdapter"));
    DIHEDRAL_TRY(Check(found.As(&adapter), "QueryInterface for IDXGIAdapter1"));
    DIHEDRAL_TRY(Check(adapter->GetDesc1(&description), "GetDesc1"));
    ComPtr<ID3D11DeviceContext> context;
    m_device->GetImmediateContext(&context);
    DIHEDRAL_TRY(DescribeDevice({DescribeAdapter(description), adapter}, context));
    return m_idle.Initialize(*this);
}

cResult cBackend::DescribeDevice(const Adapter& adapter, const ComPtr<ID3D11DeviceContext>& context) {
    D3D11_FEATURE_DATA_D3D11_OPTIONS features{};
    if (FAILED(context.As(&m_context)) ||
        FAILED(m_device->CheckFeatureSupport(D3D11_FEATURE_D3D11_OPTIONS, &features, sizeof features)) ||
        !features.ConstantBufferOffsetting || !features.MapNoOverwriteOnDynamicConstantBuffer)
        return cResult::Failure(eResult::Unsupported,
                                "the driver is too old: it lacks the constant buffer offsets of Direct3D 11.1");
    m_canAppendToViewedBuffers = features.MapNoOverwriteOnDynamicBufferSRV != FALSE;
    m_context.As(&m_annotation); // which may be absent
    m_adapter = adapter.handle;
    m_info = {eApi::Direct3D11, adapter.description.name, adapter.description.isSoftware, {}, adapter.description.name};
    return {};
}

void cBackend::ClearState() {
    m_context->ClearState();
    m_readViewCount = m_pixelWriteCount = 0;
    m_pixelWrites = {};
}

void cBackend::EndFrame() {
    m_context->Flush();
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

dihedral::cResult dihedral::Internal::CreateDirect3DBackend(const sSurface&, const sBackendOptions& options,
                                                            std::unique_ptr<iBackend>& backend) {
    auto made = std::make_unique<Direct3D::cBackend>();
    DIHEDRAL_TRY(made->Initialize(options));
    backend = std::move(made);
    return {};
}
