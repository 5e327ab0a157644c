#include "cBackend.gl.h"

#include <glm/common.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace dihedral::Internal::OpenGL {
namespace {

void Attach(GLuint framebuffer, GLenum attachment, const sSubresource& place) {
    const cTexture& texture = cTexture::Of(*place.texture);
    const auto mip = static_cast<GLint>(place.mip);
    if (texture.IsCube()) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
        glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, attachment, texture.BindFace(place.layer), texture.Name(), mip);
        return;
    }
    if (texture.Shape().type == eTextureType::Texture2D)
        glNamedFramebufferTexture(framebuffer, attachment, texture.Name(), mip);
    else
        glNamedFramebufferTextureLayer(framebuffer, attachment, texture.Name(), mip, static_cast<GLint>(place.layer));
}

const sFormatInfo& FormatAt(const sSubresource& place) {
    return Describe(cTexture::Of(*place.texture).Shape().format);
}

} // namespace

class cTarget final : public iTarget {
public:
    explicit cTarget(cBackend& backend) : m_backend(backend) {}

    cResult Initialize(const sTargetSpecification& specification, std::string_view label) {
        m_specification = specification;
        m_name = cName(cName::eKind::Framebuffer, label);
        for (GLuint i = 0; i < specification.colors.size(); ++i)
            Attach(m_name, GL_COLOR_ATTACHMENT0 + i, specification.colors[i]);
        DrawIntoEveryColor();
        glNamedFramebufferReadBuffer(m_name, specification.colors.empty() ? GL_NONE : GL_COLOR_ATTACHMENT0);
        if (specification.depth.texture != nullptr)
            Attach(m_name, FormatAt(specification.depth).hasStencil ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT,
                   specification.depth);
        for (const sSubresource& resolve : specification.resolves)
            Attach(m_resolves.emplace_back(cName::eKind::Framebuffer, label), GL_COLOR_ATTACHMENT0, resolve);

        const GLenum status = glCheckNamedFramebufferStatus(m_name, GL_DRAW_FRAMEBUFFER);
        DIHEDRAL_TRY(m_backend.Status());
        if (status != GL_FRAMEBUFFER_COMPLETE)
            return cResult::Failure(eResult::Unsupported, "the driver refuses this combination of attachments (status ",
                                    status, ')');
        return {};
    }

    void Begin(const sClear& clear) const {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, m_name);
        if (!m_specification.encodesSrgb)
            glDisable(GL_FRAMEBUFFER_SRGB);
        if (clear != sClear{})
            m_backend.OpenWholeTarget();
        for (std::size_t i = 0; clear.color && i < m_specification.colors.size(); ++i)
            ClearColor(static_cast<GLint>(i), *clear.color);
        if (m_specification.depth.texture == nullptr)
            return;
        const bool clearsStencil = clear.stencil && FormatAt(m_specification.depth).hasStencil;
        const GLint stencil = clear.stencil.value_or(0);
        if (clear.depth && clearsStencil)
            glClearBufferfi(GL_DEPTH_STENCIL, 0, *clear.depth, stencil);
        else if (clear.depth)
            glClearBufferfv(GL_DEPTH, 0, &*clear.depth);
        else if (clearsStencil)
            glClearBufferiv(GL_STENCIL, 0, &stencil);
    }

    void End() const {
        if (!m_specification.encodesSrgb)
            glEnable(GL_FRAMEBUFFER_SRGB);
    }

    void Resolve() const {
        const glm::ivec2 size = m_specification.size;
        for (GLuint i = 0; i < m_resolves.size(); ++i) {
            m_backend.OpenWholeTarget();
            glNamedFramebufferReadBuffer(m_name, GL_COLOR_ATTACHMENT0 + i);
            glBlitNamedFramebuffer(m_name, m_resolves[i], 0, 0, size.x, size.y, 0, 0, size.x, size.y,
                                   GL_COLOR_BUFFER_BIT, GL_NEAREST);
        }
    }

    void LoadSamples(GLuint color) const {
        const glm::ivec2 size = m_specification.size;
        m_backend.OpenWholeTarget();
        // A blit writes to every draw buffer.
        glNamedFramebufferDrawBuffer(m_name, GL_COLOR_ATTACHMENT0 + color);
        glBlitNamedFramebuffer(m_resolves[color], m_name, 0, 0, size.x, size.y, 0, 0, size.x, size.y,
                               GL_COLOR_BUFFER_BIT, GL_NEAREST);
        DrawIntoEveryColor();
    }

    GLuint Name() const { return m_name; }
    glm::uvec2 Size() const { return m_specification.size; }

private:
    void DrawIntoEveryColor() const {
        std::array<GLenum, ShaderLimits::colorTargets> drawBuffers{};
        for (GLuint i = 0; i < m_specification.colors.size(); ++i)
            drawBuffers[i] = GL_COLOR_ATTACHMENT0 + i;
        glNamedFramebufferDrawBuffers(m_name, std::max(static_cast<GLsizei>(m_specification.colors.size()), 1),
                                      drawBuffers.data());
    }

    void ClearColor(GLint index, const glm::vec4& color) const {
        const sFormatInfo& format = FormatAt(m_specification.colors[index]);
        if (format.scalar == eScalar::Float)
            return glClearBufferfv(GL_COLOR, index, &color.r);
        // Direct3D clamps to the format's range.
        const bool isSigned = format.scalar == eScalar::Int;
        const auto count = static_cast<double>(std::uint64_t{1} << format.bytesPerBlock * 8 / format.channels);
        const glm::dvec4 value =
            glm::clamp(glm::dvec4(color), isSigned ? -count / 2 : 0, (isSigned ? count / 2 : count) - 1);
        if (isSigned)
            glClearBufferiv(GL_COLOR, index, glm::value_ptr(glm::ivec4(value)));
        else
            glClearBufferuiv(GL_COLOR, index, glm::value_ptr(glm::uvec4(value)));
    }

    cBackend& m_backend;
    sTargetSpecification m_specification;
    cName m_name;
    std::vector<cName> m_resolves;
};

GLuint FramebufferOf(const iTarget& target) {
    return static_cast<const cTarget&>(target).Name();
}

glm::uvec2 SizeOf(const iTarget& target) {
    return static_cast<const cTarget&>(target).Size();
}

cResult cBackend::CreateTarget(const sTargetSpecification& specification, std::string_view name,
                               std::unique_ptr<iTarget>& target) {
    const cLoan loan(m_sharing, eReach::Everything); // attaching a cube map binds it
    return CreateNative<cTarget>(target, *this, specification, name);
}

cResult cBackend::LoadSamples(const iTarget& target, std::uint32_t color) {
    const cLoan loan(m_sharing, eReach::Everything);
    static_cast<const cTarget&>(target).LoadSamples(color);
    return {};
}

void cBackend::BeginPass(const iTarget& target, const sClear& clear) {
    m_passLoan.emplace(m_sharing, eReach::Everything);
    m_pass = {.target = &static_cast<const cTarget&>(target)};
    m_pass.target->Begin(clear);
}

void cBackend::SetViewport(const sRectangle& viewport, const sRectangle& scissor) {
    glViewport(viewport.x, viewport.y, viewport.width, viewport.height);
    glScissor(scissor.x, scissor.y, scissor.width, scissor.height);
    glEnable(GL_SCISSOR_TEST);
}

void cBackend::EndPass(eSamples samples) {
    m_pass.target->End();
    if (samples == eSamples::Resolve)
        m_pass.target->Resolve();
    m_passLoan.reset();
}

void cBackend::OpenWholeTarget() {
    glDisable(GL_SCISSOR_TEST);
    // NVIDIA checks the last program at a clear too, and warns if its textures have been deleted since.
    glUseProgram(0);
    // The rest is as most draws have it, so that little changes back.
    sFixedState open{.isDepthEnabled = true, .depthTest = eCompare::Less, .depthWrite = true, .cull = eCull::Back};
    open.colorMasks.fill(ColorMask::all);
    Apply(open);
}

} // namespace dihedral::Internal::OpenGL
