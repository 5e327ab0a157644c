#include "cBackend.gl.h"

namespace dihedral::Internal::OpenGL {
namespace {

class cTimestamps final : public iTimestamps {
public:
    explicit cTimestamps(cBackend& backend) : m_backend(backend) {}

    cResult Write(std::uint32_t index) override {
        const cLoan loan(*m_backend.Sharing(), eReach::Objects);
        if (index == m_queries.size()) {
            cName query(cName::eKind::Query, "", GL_TIMESTAMP);
            DIHEDRAL_TRY(m_backend.Status());
            m_queries.push_back(std::move(query));
        }
        glQueryCounter(m_queries[index], GL_TIMESTAMP);
        return {};
    }

    void Finish() override {}

    bool Read(std::vector<double>& seconds) override {
        const cLoan loan(*m_backend.Sharing(), eReach::Transfers);
        GLuint isAvailable = GL_FALSE;
        glGetQueryObjectuiv(m_queries[seconds.size() - 1], GL_QUERY_RESULT_AVAILABLE, &isAvailable);
        GLuint64 first = 0;
        for (std::size_t i = 0; isAvailable == GL_TRUE && i < seconds.size(); ++i) {
            GLuint64 nanoseconds = 0;
            glGetQueryObjectui64v(m_queries[i], GL_QUERY_RESULT, &nanoseconds);
            first = i == 0 ? nanoseconds : first;
            seconds[i] = static_cast<double>(static_cast<std::int64_t>(nanoseconds - first)) * 1e-9;
        }
        return isAvailable == GL_TRUE;
    }

private:
    cBackend& m_backend;
    std::vector<cName> m_queries;
};

} // namespace

cResult cBackend::CreateTimestamps(std::unique_ptr<iTimestamps>& timestamps) {
    timestamps = std::make_unique<cTimestamps>(*this);
    return {};
}

} // namespace dihedral::Internal::OpenGL
