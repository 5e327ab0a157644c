#pragma once

#include "iGame.h"

#include <d3d11_1.h>
#include <wrl/client.h>

namespace dihedral::tests {

using Microsoft::WRL::ComPtr;

ComPtr<ID3D11Device> MakeDirect3DDevice(D3D_FEATURE_LEVEL level = D3D_FEATURE_LEVEL_11_0);
/// Of `side` pixels. It starts as zeros, unless it has several samples or is depth.
ComPtr<ID3D11Texture2D> MakeDirect3DTexture(ID3D11Device& device, DXGI_FORMAT format, UINT bindings, UINT samples = 1,
                                            D3D11_USAGE usage = D3D11_USAGE_DEFAULT);

} // namespace dihedral::tests
