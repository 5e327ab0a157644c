#include "cBackend.gl.h"

namespace dihedral::Internal::OpenGL {
namespace {

class cOcclusionQuery final : public iQuery {
public:
    explicit cOcclusionQuery(cBackend& backend) : m_backend(backend) {}

    cResult Initialize() { return m_backend.Status(); }

    // OpenGL counts for one query at a time, and that may be the game's.
    void Begin() override {
        const cLoan loan(*m_backend.Sharing(), eReach::Objects);
        GLint counting = 0;
        if (m_backend.Sharing()->IsGuest())
            glGetQueryiv(GL_SAMPLES_PASSED, GL_CURRENT_QUERY, &counting);
        m_isCounting = counting == 0;
        glBeginQuery(GL_SAMPLES_PASSED, m_name);
    }

    void End() override {
        const cLoan loan(*m_backend.Sharing(), eReach::Objects);
        if (std::exchange(m_isCounting, false))
            glEndQuery(GL_SAMPLES_PASSED);
    }

    bool Read(std::uint64_t& samples) override {
        const cLoan loan(*m_backend.Sharing(), eReach::Transfers);
        constexpr GLuint64 untouched = ~GLuint64{0};
        GLuint64 count = untouched;
        glGetQueryObjectui64v(m_name, GL_QUERY_RESULT_NO_WAIT, &count);
        samples = count;
        return count != untouched;
    }

private:
    cBackend& m_backend;
    cName m_name{cName::eKind::Query, {}, GL_SAMPLES_PASSED};
    bool m_isCounting = false;
};

} // namespace

cResult cBackend::CreateQuery(std::unique_ptr<iQuery>& query) {
    return Create<cOcclusionQuery>(query);
}

} // namespace dihedral::Internal::OpenGL
