#pragma once

#include "../Backend/Adapters.h"

#include <dxgi.h>
#include <wrl/client.h>

namespace dihedral::Internal::Direct3D {

using Adapter = sNativeAdapter<Microsoft::WRL::ComPtr<IDXGIAdapter1>>;

sAdapter DescribeAdapter(const DXGI_ADAPTER_DESC1& description);
// Ranked. Windows always lists WARP, as the Basic Render Driver.
cResult FindAdapters(std::vector<Adapter>& adapters);

} // namespace dihedral::Internal::Direct3D
