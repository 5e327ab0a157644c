#include "cBackend.gl.h"

namespace dihedral::Internal::OpenGL {
namespace {

class cOcclusionQuery final : public iQuery {
public:
    explicit cOcclusionQuery(cBackend& backend) : m_backend(backend) {}

    cResult Initialize() { return m_backend.Status(); }
    void Begin() override { glBeginQuery(GL_SAMPLES_PASSED, m_name); }
    void End() override { glEndQuery(GL_SAMPLES_PASSED); }

    bool Read(std::uint64_t& samples) override {
        constexpr GLuint64 untouched = ~GLuint64{0};
        GLuint64 count = untouched;
        glGetQueryObjectui64v(m_name, GL_QUERY_RESULT_NO_WAIT, &count);
        samples = count;
        return count != untouched;
    }

private:
    cBackend& m_backend;
    cName m_name{cName::eKind::Query, {}, GL_SAMPLES_PASSED};
};

} // namespace

cResult cBackend::CreateQuery(std::unique_ptr<iQuery>& query) {
    return CreateNative<cOcclusionQuery>(query, *this);
}

} // namespace dihedral::Internal::OpenGL
