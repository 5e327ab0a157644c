#pragma once

#include <Dihedral/Engine/Shaders/sShaderPackage.h>

#include <glad/gl.h>

#include <array>

// The state of a context that the back end changes, or that changes what its calls do. Each struct starts with the
// values of a new context. Read takes the present ones, and Write sets them.
namespace dihedral::Internal::OpenGL {

template <std::size_t count, typename T>
constexpr std::array<T, count> Repeated(const T& value) {
    std::array<T, count> values{};
    values.fill(value);
    return values;
}

// What steers uploads and readbacks.
struct sTransferState {
    // What the back end works with: rows have no padding.
    static sTransferState Tight() { return {.pixelStore = {1, 1}}; }

    void Read();
    void Write() const;

    std::array<GLint, 24> pixelStore{4, 4}; // the two alignments come first
    std::array<GLint, 3> buffers{};
    GLint activeTexture = GL_TEXTURE0;
    GLint spareCube = 0; // see cTexture::BindFace
};

// The fixed functions.
struct sDrawState {
    struct sColor {
        GLboolean blends = GL_FALSE;
        std::array<GLint, 6> blend{GL_ONE, GL_ZERO, GL_ONE, GL_ZERO, GL_FUNC_ADD, GL_FUNC_ADD};
        std::array<GLboolean, 4> mask{GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE};
    };
    struct sViewport {
        std::array<GLfloat, 4> area{};
        std::array<GLdouble, 2> depths{0, 1};
        GLboolean hasScissor = GL_FALSE;
        std::array<GLint, 4> scissor{};
    };
    using StencilFace = std::array<GLint, 7>; // test, reference, read mask, three operations, write mask

    // The bound framebuffer must have 8 bits of stencil, since OpenGL clamps the reference that it reports to those.
    void Read(bool isCompatibility);
    void Write(bool isCompatibility) const;

    std::array<GLboolean, 35> capabilities{GL_TRUE, GL_TRUE}; // the two that start enabled come first
    std::array<sColor, ShaderLimits::colorTargets> colors{};
    std::array<sViewport, 16> viewports{}; // glViewport and glScissor set them all
    std::array<StencilFace, 2> stencil = Repeated<2>(StencilFace{GL_ALWAYS, 0, -1, GL_KEEP, GL_KEEP, GL_KEEP, -1});
    std::array<GLfloat, 4> blendColor{};
    std::array<GLint, 2> polygonModes{GL_FILL, GL_FILL};
    GLint clipOrigin = GL_LOWER_LEFT;
    GLint clipDepth = GL_NEGATIVE_ONE_TO_ONE;
    GLint provokingVertex = GL_LAST_VERTEX_CONVENTION;
    GLint pointOrigin = GL_UPPER_LEFT;
    GLint derivativeHint = GL_DONT_CARE;
    GLint cullFace = GL_BACK;
    GLint frontFace = GL_CCW;
    GLint depthTest = GL_LESS;
    GLint depthMask = GL_TRUE;
    GLfloat slopeOffset = 0;
    GLfloat constantOffset = 0;
    GLfloat lineWidth = 1;
    GLfloat pointSize = 1;
};

// The objects that are bound. Both functions change the active texture unit.
struct sBindingState {
    struct sRange {
        GLint buffer = 0;
        GLint64 start = 0;
        GLint64 size = 0; // 0 for the whole buffer
    };
    struct sUnit {
        std::array<GLint, 6> textures{};
        GLint sampler = 0;
    };
    using Image = std::array<GLint, 6>; // the arguments of glBindImageTexture

    void Read();
    void Write() const;

    GLint program = 0;
    GLint vertexArray = 0;
    GLint drawFramebuffer = 0;
    GLint readFramebuffer = 0;
    GLint records = 0;
    std::array<GLint, 5> buffers{};
    std::array<sRange, ShaderLimits::blockSlots> blocks{};
    std::array<sRange, ShaderLimits::storageSlots> storage{};
    std::array<sUnit, ShaderLimits::textureSlots> units{};
    std::array<Image, ShaderLimits::storageSlots> images =
        Repeated<ShaderLimits::storageSlots>(Image{0, 0, GL_FALSE, 0, GL_READ_ONLY, GL_R8});
};

struct sContextState {
    sTransferState transfers;
    sDrawState draws;
    sBindingState bindings;
    bool isCapturing = false; // transform feedback is running
};

} // namespace dihedral::Internal::OpenGL
