#include "Adapters.d3d.h"

#include "cBackend.d3d.h"

#include <dxgi1_6.h>

namespace dihedral::Internal::Direct3D {

sAdapter DescribeAdapter(const DXGI_ADAPTER_DESC1& description) {
    sAdapter adapter{ToUtf8(description.Description)};
    // Without a GPU, the Basic Render Driver poses as hardware, and may lack the flag.
    const bool isBasicRenderDriver = description.VendorId == 0x1414 && description.DeviceId == 0x8C;
    adapter.isSoftware = (description.Flags & DXGI_ADAPTER_FLAG_SOFTWARE) != 0 || isBasicRenderDriver ||
                         NamesSoftwareRasterizer(adapter.name);
    return adapter;
}

cResult FindAdapters(std::vector<Adapter>& adapters) {
    // A factory lists the adapters as they were when it was made, so each search has its own.
    decltype(&CreateDXGIFactory1) createFactory = nullptr;
    DIHEDRAL_TRY(FindSystemFunction("dxgi.dll", "CreateDXGIFactory1", createFactory));
    ComPtr<IDXGIFactory1> factory;
    if (FAILED(createFactory(IID_PPV_ARGS(&factory))))
        return cResult::Failure(eResult::Unsupported, "the driver is too old or absent: DXGI does not start");
    // From version 1803, Windows 10 knows which GPU is the fast one. Before that, it is the one with the most memory.
    ComPtr<IDXGIFactory6> ranking;
    factory.As(&ranking);
    for (UINT index = 0;; ++index) {
        ComPtr<IDXGIAdapter1> adapter;
        if (FAILED(ranking ? ranking->EnumAdapterByGpuPreference(index, DXGI_GPU_PREFERENCE_HIGH_PERFORMANCE,
                                                                 IID_PPV_ARGS(&adapter))
                           : factory->EnumAdapters1(index, &adapter)))
            break;
        if (DXGI_ADAPTER_DESC1 description{}; SUCCEEDED(adapter->GetDesc1(&description)))
            adapters.push_back({DescribeAdapter(description), adapter, ranking ? 0 : description.DedicatedVideoMemory});
    }
    RankAdapters(adapters);
    return {};
}

} // namespace dihedral::Internal::Direct3D

dihedral::cResult dihedral::Internal::ListDirect3DAdapters(std::vector<sAdapter>& adapters) {
    std::vector<Direct3D::Adapter> found;
    DIHEDRAL_TRY(Direct3D::FindAdapters(found));
    adapters = DescriptionsOf(found);
    return {};
}
