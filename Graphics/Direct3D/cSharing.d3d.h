#pragma once

#include "../Backend/Sharing.h"

#include <d3d11_1.h>
#include <wrl/client.h>

namespace dihedral::Internal::Direct3D {

using Microsoft::WRL::ComPtr;

class cBackend;

// Direct3D 11.1 swaps all of a context's state in one call, so the back end draws with a state of its own. That is
// cleared before it is put aside, or it would keep the game's back buffers from being resized.
class cSharing final : public iDirect3DSharing {
public:
    explicit cSharing(cBackend& backend) : m_backend(backend) {}

    // From here on the state is the game's.
    cResult BecomeGuest();

    std::uintptr_t HandleOf(const iTexture& texture) const override;
    cResult WrapTexture(std::uintptr_t handle, eFormat format, sWrappedTexture& texture) override;
    cResult BeginGameCalls(const sGameCallTarget& bound) override;
    void EndGameCalls() override;
    std::uintptr_t DeviceHandle() const override;
    std::uintptr_t ContextHandle() const override;
    std::uintptr_t ReadViewOf(const iTexture& texture) const override;
    cResult DescribeColorView(std::uintptr_t view, sViewedPlace& place) const override;
    cResult DescribeDepthView(std::uintptr_t view, sViewedPlace& place) const override;

private:
    void Borrow(eReach reach) override;
    void GiveBack(eReach reach) override;

    // Unless `state` has one already.
    cResult CreateState(ComPtr<ID3DDeviceContextState>& state) const;
    // Clears the present state, and goes back to `earlier`.
    void ReturnTo(ComPtr<ID3DDeviceContextState>& earlier);

    cBackend& m_backend;
    ComPtr<ID3DDeviceContextState> m_forLoans;
    ComPtr<ID3DDeviceContextState> m_beforeLoan;
    ComPtr<ID3DDeviceContextState> m_forGameCalls;
    ComPtr<ID3DDeviceContextState> m_beforeGameCalls;
    ComPtr<ID3D11Predicate> m_predicate; // the game's, during a loan
    BOOL m_predicateValue = FALSE;
};

} // namespace dihedral::Internal::Direct3D
