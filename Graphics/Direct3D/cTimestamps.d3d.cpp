#include "cBackend.d3d.h"

namespace dihedral::Internal::Direct3D {
namespace {

class cTimestamps final : public iTimestamps {
public:
    explicit cTimestamps(cBackend& backend) : m_backend(backend) {}

    cResult Initialize() { return m_backend.CreateQueryOf(D3D11_QUERY_TIMESTAMP_DISJOINT, m_clock); }

    cResult Write(std::uint32_t index) override {
        if (index == m_queries.size())
            m_queries.emplace_back();
        DIHEDRAL_TRY(m_backend.CreateQueryOf(D3D11_QUERY_TIMESTAMP, m_queries[index]));
        if (index == 0)
            m_backend.Context().Begin(m_clock.Get());
        m_backend.Context().End(m_queries[index].Get());
        return {};
    }

    void Finish() override { m_backend.Context().End(m_clock.Get()); }

    bool Read(std::vector<double>& seconds) override {
        D3D11_QUERY_DATA_TIMESTAMP_DISJOINT clock{};
        if (!Fetch(m_clock, clock))
            return false;
        UINT64 first = 0;
        for (std::size_t i = 0; i < seconds.size(); ++i) {
            UINT64 ticks = 0;
            if (!Fetch(m_queries[i], ticks))
                return false;
            first = i == 0 ? ticks : first;
            seconds[i] =
                static_cast<double>(static_cast<std::int64_t>(ticks - first)) / static_cast<double>(clock.Frequency);
        }
        if (clock.Disjoint)
            seconds.clear();
        return true;
    }

private:
    template <typename T>
    bool Fetch(const ComPtr<ID3D11Query>& query, T& value) const {
        return m_backend.Context().GetData(query.Get(), &value, sizeof value, D3D11_ASYNC_GETDATA_DONOTFLUSH) == S_OK;
    }

    cBackend& m_backend;
    ComPtr<ID3D11Query> m_clock;
    std::vector<ComPtr<ID3D11Query>> m_queries;
};

} // namespace

cResult cBackend::CreateTimestamps(std::unique_ptr<iTimestamps>& timestamps) {
    return CreateNative<cTimestamps>(timestamps, *this);
}

} // namespace dihedral::Internal::Direct3D
