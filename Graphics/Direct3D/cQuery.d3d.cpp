#include "cBackend.d3d.h"

namespace dihedral::Internal::Direct3D {
namespace {

class cOcclusionQuery final : public iQuery {
public:
    explicit cOcclusionQuery(cBackend& backend) : m_backend(backend) {}

    cResult Initialize() { return m_backend.CreateQueryOf(D3D11_QUERY_OCCLUSION, m_query); }
    void Begin() override { m_backend.Context().Begin(m_query.Get()); }
    void End() override { m_backend.Context().End(m_query.Get()); }

    bool Read(std::uint64_t& samples) override {
        return m_backend.Context().GetData(m_query.Get(), &samples, sizeof samples, D3D11_ASYNC_GETDATA_DONOTFLUSH) ==
               S_OK;
    }

private:
    cBackend& m_backend;
    ComPtr<ID3D11Query> m_query;
};

} // namespace

cResult cBackend::CreateQueryOf(D3D11_QUERY kind, ComPtr<ID3D11Query>& query) const {
    const D3D11_QUERY_DESC description{kind, 0};
    return query ? cResult{} : Check(m_device->CreateQuery(&description, &query), "CreateQuery");
}

cResult cBackend::CreateQuery(std::unique_ptr<iQuery>& query) {
    return CreateNative<cOcclusionQuery>(query, *this);
}

} // namespace dihedral::Internal::Direct3D
