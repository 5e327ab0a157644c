#include "cBackend.d3d.h"

namespace dihedral::Internal::Direct3D {

cResult cSharing::BecomeGuest() {
    m_isGuest = m_isGamesTurn = true;
    return CreateState(m_forLoans);
}

std::uintptr_t cSharing::DeviceHandle() const {
    return reinterpret_cast<std::uintptr_t>(&m_backend.Device());
}

std::uintptr_t cSharing::ContextHandle() const {
    return reinterpret_cast<std::uintptr_t>(static_cast<ID3D11DeviceContext*>(&m_backend.Context()));
}

// Predication is the only state that holds back updates and copies.
void cSharing::Borrow(eReach reach) {
    ID3D11DeviceContext1& context = m_backend.Context();
    context.GetPredication(&m_predicate, &m_predicateValue);
    if (m_predicate)
        context.SetPredication(nullptr, FALSE);
    if (reach == eReach::Everything)
        context.SwapDeviceContextState(m_forLoans.Get(), &m_beforeLoan);
}

void cSharing::GiveBack(eReach reach) {
    if (reach == eReach::Everything)
        ReturnTo(m_beforeLoan);
    if (m_predicate)
        m_backend.Context().SetPredication(m_predicate.Get(), m_predicateValue);
    m_predicate.Reset();
}

cResult cSharing::BeginGameCalls(const sGameCallTarget& bound) {
    if (m_isGuest && bound.target == nullptr)
        return {};
    DIHEDRAL_TRY(CreateState(m_forLoans));
    if (m_isGuest) {
        DIHEDRAL_TRY(CreateState(m_forGameCalls));
        m_backend.Context().SwapDeviceContextState(m_forGameCalls.Get(), &m_beforeGameCalls);
    }
    m_backend.ClearState();
    if (bound.target != nullptr) {
        BindTarget(*bound.target);
        m_backend.SetViewport(bound.viewport, bound.scissor);
    }
    m_isGamesTurn = true;
    return {};
}

void cSharing::EndGameCalls() {
    if (m_beforeGameCalls)
        ReturnTo(m_beforeGameCalls);
    if (!m_isGuest)
        m_backend.ClearState();
    m_isGamesTurn = m_isGuest;
}

cResult cSharing::CreateState(ComPtr<ID3DDeviceContextState>& state) const {
    if (state)
        return {};
    ComPtr<ID3D11Device1> device;
    DIHEDRAL_TRY(
        m_backend.Check(m_backend.Device().QueryInterface(IID_PPV_ARGS(&device)), "QueryInterface for ID3D11Device1"));
    const D3D_FEATURE_LEVEL level = device->GetFeatureLevel();
    const bool isSingleThreaded = (device->GetCreationFlags() & D3D11_CREATE_DEVICE_SINGLETHREADED) != 0;
    return m_backend.Check(
        device->CreateDeviceContextState(isSingleThreaded ? D3D11_1_CREATE_DEVICE_CONTEXT_STATE_SINGLETHREADED : 0,
                                         &level, 1, D3D11_SDK_VERSION, __uuidof(ID3D11Device1), nullptr, &state),
        "CreateDeviceContextState");
}

void cSharing::ReturnTo(ComPtr<ID3DDeviceContextState>& earlier) {
    m_backend.ClearState();
    m_backend.Context().SwapDeviceContextState(earlier.Get(), nullptr);
    earlier.Reset();
}

} // namespace dihedral::Internal::Direct3D
