// A plain OpenGL program draws bottom row first. Drawing that way round would turn over gl_FragCoord, derivatives and
// the fill rule, and so change the picture. A pass draws into a copy of the game's framebuffer instead.

#include "cBackend.gl.h"

namespace dihedral::Internal::OpenGL {
namespace {

// The colour buffers that a framebuffer draws into and reads from. Both functions bind it.
struct sColorBuffers {
    explicit sColorBuffers(GLuint name) : framebuffer(name) {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        for (GLuint i = 0; i < drawn.size(); ++i) {
            drawn[i] = IntegerOf(GL_DRAW_BUFFER0 + i);
            count = drawn[i] != GL_NONE ? i + 1 : count;
        }
        read = IntegerOf(GL_READ_BUFFER);
    }

    void Restore() const {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        if (count > 1)
            glDrawBuffers(static_cast<GLsizei>(count), drawn.data());
        glReadBuffer(read);
    }

    GLuint framebuffer;
    std::array<GLenum, ShaderLimits::colorTargets> drawn{};
    GLuint count = 0;
    GLenum read = GL_NONE;
};

class cMirror final : public iMirror {
public:
    explicit cMirror(cBackend& backend) : m_backend(backend) {}

    cResult Initialize(GLuint framebuffer, const iTarget* target) {
        m_games = framebuffer;
        m_own = FramebufferOf(*target);
        m_size = SizeOf(*target);
        DIHEDRAL_TRY(m_backend.Status());
        Load();
        cResult copied = m_backend.Status();
        if (copied.Code() == eResult::DriverError)
            return cResult::Failure(Checks::formatSupport,
                                    "the driver cannot copy from it; give it a depth of 24 bits with 8 of stencil");
        return copied;
    }

    void Load() override { CopyTurnedOver(m_games, m_own); }
    void Store() override { CopyTurnedOver(m_own, m_games); }

    void Bind(sRectangle& viewport, sRectangle& scissor) const {
        glBindFramebuffer(GL_FRAMEBUFFER, m_games);
        for (sRectangle* area : {&viewport, &scissor})
            area->y = m_size.y - area->y - area->height;
    }

private:
    void CopyTurnedOver(GLuint source, GLuint destination) const {
        const cLoan loan(*m_backend.Sharing(), eReach::Everything);
        const auto copy = [&](GLbitfield parts) {
            glBlitFramebuffer(0, 0, m_size.x, m_size.y, 0, m_size.y, m_size.x, 0, parts, GL_NEAREST);
        };
        const sColorBuffers from(source);
        const sColorBuffers to(destination);
        // Mesa copies nothing from a window whose read buffer was set while it was not bound.
        glBindFramebuffer(GL_READ_FRAMEBUFFER, source);
        m_backend.OpenWholeTarget();
        glDisable(GL_FRAMEBUFFER_SRGB); // the bytes stay as they are
        for (GLuint i = 0; i < std::min(from.count, to.count); ++i) {
            glReadBuffer(from.drawn[i]);
            if (to.count > 1) // a blit writes to every draw buffer
                glDrawBuffer(to.drawn[i]);
            copy(GL_COLOR_BUFFER_BIT);
        }
        copy(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT); // OpenGL leaves out what either side lacks
        glEnable(GL_FRAMEBUFFER_SRGB);
        from.Restore();
        to.Restore();
    }

    cBackend& m_backend;
    GLuint m_games = 0;
    GLuint m_own = 0;
    glm::ivec2 m_size{0};
};

// One attachment of the bound framebuffer. That of a window has no internal format to ask for, so all go by their bits.
class cAttachment {
public:
    explicit cAttachment(GLenum point) : m_point(point) {}

    // 0 if nothing is attached.
    GLint operator[](GLenum name) const {
        return Ask(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL_NONE ? Ask(name) : 0;
    }

private:
    GLint Ask(GLenum name) const {
        GLint value = 0;
        glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, m_point, name, &value);
        return value;
    }

    GLenum m_point;
};

cResult FindColorFormat(const cAttachment& color, eFormat& format) {
    const GLint red = color[GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE];
    const GLint type = color[GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE];
    const GLint channels = color[GL_FRAMEBUFFER_ATTACHMENT_BLUE_SIZE] != 0    ? 4
                           : color[GL_FRAMEBUFFER_ATTACHMENT_GREEN_SIZE] != 0 ? 2
                                                                              : 1;
    const bool isSrgb = color[GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING] == GL_SRGB;
    for (int i = 1; i < static_cast<int>(eFormat::Count); ++i) {
        format = static_cast<eFormat>(i);
        const auto ask = [&](GLenum name) {
            GLint value = 0;
            glGetInternalformativ(GL_TEXTURE_2D, PixelFormatOf(format).internal, name, 1, &value);
            return value;
        };
        const sFormatInfo& info = Describe(format);
        if (!info.IsCompressed() && !info.isDepth && info.isSrgb == isSrgb &&
            (info.channels == 3 ? 4 : static_cast<GLint>(info.channels)) == channels &&
            ask(GL_INTERNALFORMAT_RED_SIZE) == red && ask(GL_INTERNALFORMAT_RED_TYPE) == type)
            return {};
    }
    return cResult::Failure(Checks::formatSupport, "no eFormat matches a draw buffer with ", red, " bits of red");
}

cResult FindDepthFormat(const cAttachment& depth, const cAttachment& stencil, eFormat& format) {
    const GLint bits = depth[GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE];
    const bool isFloat = depth[GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE] == GL_FLOAT;
    const bool hasStencil = stencil[GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE] != 0;
    if (isFloat)
        format = hasStencil ? eFormat::Depth32FloatStencil8 : eFormat::Depth32Float;
    else if (bits == 24)
        format = eFormat::Depth24Stencil8;
    else if (!hasStencil && (bits == 16 || bits == 0))
        format = bits == 16 ? eFormat::Depth16 : eFormat::None;
    else
        return cResult::Failure(Checks::formatSupport, "no eFormat matches its ", bits, " bits of depth",
                                hasStencil ? " with a stencil" : "");
    return {};
}

} // namespace

cResult cSharing::DescribeFramebuffer(std::uint32_t framebuffer, sFramebufferFormats& formats) {
    const cLoan loan(*this, eReach::Everything);
    if (framebuffer != 0 && glIsFramebuffer(framebuffer) == GL_FALSE)
        return cResult::Failure(Checks::nativeObject, framebuffer, " names no framebuffer of this OpenGL context");
    if (framebuffer == 0 && !m_isGuest)
        return cResult::Failure(Checks::nativeObject, "framebuffer 0 is Dihedral's own, since it made the context");
    const sColorBuffers buffers(framebuffer);
    if (const GLenum status = glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER); status != GL_FRAMEBUFFER_COMPLETE)
        return cResult::Failure(Checks::nativeObject, "the framebuffer is not complete (status ", status, ')');
    formats.samples = std::max<std::uint32_t>(IntegerOf(GL_SAMPLES), 1);
    for (const GLenum buffer : std::span(buffers.drawn).first(buffers.count)) {
        if (buffer == GL_NONE)
            return cResult::Failure(Checks::nativeObject, "its draw buffers have a gap");
        const GLenum point = buffer == GL_BACK ? GL_BACK_LEFT : buffer == GL_FRONT ? GL_FRONT_LEFT : buffer;
        DIHEDRAL_TRY(FindColorFormat(cAttachment(point), formats.colors.emplace_back()));
    }
    return FindDepthFormat(cAttachment(framebuffer == 0 ? GL_DEPTH : GL_DEPTH_ATTACHMENT),
                           cAttachment(framebuffer == 0 ? GL_STENCIL : GL_STENCIL_ATTACHMENT), formats.depth);
}

cResult cSharing::CreateMirror(std::uint32_t framebuffer, const iTarget& target, std::unique_ptr<iMirror>& mirror) {
    return CreateNative<cMirror>(mirror, m_backend, framebuffer, &target);
}

void BindMirrored(const iMirror& mirror, sRectangle& viewport, sRectangle& scissor) {
    static_cast<const cMirror&>(mirror).Bind(viewport, scissor);
}

} // namespace dihedral::Internal::OpenGL
