#include "iGame.h"

#include <Dihedral/Graphics/OpenGLInterop.h>

#include <catch2/generators/catch_generators.hpp>

#include <glad/gl.h>

namespace dihedral::tests {
namespace {

// Binds a new framebuffer of renderbuffers, cleared.
GLuint BindNewFramebuffer(std::initializer_list<GLenum> colors, GLenum depth, GLsizei samples = 0) {
    GLuint framebuffer = 0;
    glCreateFramebuffers(1, &framebuffer);
    const auto attach = [&](GLenum point, GLenum format) {
        GLuint buffer = 0;
        glCreateRenderbuffers(1, &buffer);
        glNamedRenderbufferStorageMultisample(buffer, samples, format, side, side);
        glNamedFramebufferRenderbuffer(framebuffer, point, GL_RENDERBUFFER, buffer);
    };
    std::vector<GLenum> points;
    for (const GLenum format : colors)
        attach(points.emplace_back(GL_COLOR_ATTACHMENT0 + static_cast<GLenum>(points.size())), format);
    attach(depth == GL_DEPTH24_STENCIL8 ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT, depth);
    glNamedFramebufferDrawBuffers(framebuffer, static_cast<GLsizei>(points.size()), points.data());
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, side, side);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    return framebuffer;
}

// As a display would show it.
sImage ReadBoundFramebuffer(eFormat format = eFormat::RGBA8) {
    sImage image{{side, side, format}, std::vector<std::byte>(side * side * 4)};
    for (int row = 0; row < side; ++row)
        glReadPixels(0, side - 1 - row, side, 1, GL_RGBA, GL_UNSIGNED_BYTE, &image.bytes[row * side * 4]);
    return image;
}

cResult WrapWhole(cRenderTarget& target, GLuint framebuffer, eFormat colorFormat = eFormat::None) {
    return OpenGLInterop::WrapFramebuffer(target, {"Scene", framebuffer, side, side, colorFormat});
}

} // namespace

TEST_CASE_METHOD(cGuestTest, "A pass into a bottom-up framebuffer is upright, and shares its depth", "[opengl]") {
    constexpr glm::vec4 grey{0.5f, 0.5f, 0.5f, 1};
    constexpr sRectangle viewport{0, 2, side, 8}, scissor{2, 0, 12, 8}, stripe{4, 0, 2, side};
    const GLenum depth =
        GENERATE(GLenum{GL_DEPTH24_STENCIL8}, GLenum{GL_DEPTH_COMPONENT32F}, GLenum{GL_DEPTH_COMPONENT16});
    const GLuint framebuffer = BindNewFramebuffer({GL_RGBA8}, depth);
    REQUIRE(game->StartGuest());
    cRenderTarget target;
    REQUIRE(WrapWhole(target, framebuffer, eFormat::RGBA8Srgb));
    game->Fill({0, 0, side, 4}, red, 0.45f);

    Graphics::BeginPass({.target = &target});
    Graphics::SetViewport(viewport);
    Graphics::SetScissor(scissor);
    BindState({});
    MakeMesh().Draw(Covering(everywhere, 0.5f), grey);
    MakeMesh(ReversedQuad()).Draw(Covering(everywhere, 0.1f), blue);
    Graphics::EndPass();
    const Painter afterPass = Rectangles(nothing, {{{2, 2, 12, 6}, grey}, {{0, 0, side, 4}, red}});
    CheckPicture(ReadTexture(target.Color()), afterPass);

    game->Fill(stripe, green, 0.55f);
    CHECK(Graphics::RenderFrame());
    CheckPicture(ReadBoundFramebuffer(eFormat::RGBA8Srgb), [&](int x, int y) {
        return afterPass(x, y) == nothing ? Rectangles(nothing, {{stripe, green}})(x, y) : afterPass(x, y);
    });
}

TEST_CASE_METHOD(cGuestTest, "A multisampled framebuffer shares the colour and depth of each sample", "[opengl]") {
    const GLuint resolved = BindNewFramebuffer({GL_RGBA8}, GL_DEPTH24_STENCIL8);
    const GLuint framebuffer = BindNewFramebuffer({GL_RGBA8}, GL_DEPTH24_STENCIL8, 4);
    REQUIRE(game->StartGuest());
    cRenderTarget target;
    REQUIRE(WrapWhole(target, framebuffer));
    // The game's rectangle ends in the middle of row 4, and Dihedral's, behind it, in the middle of row 8.
    glViewport(0, side - 9, side, 9);
    game->Fill(topHalf, red, 0.2f);
    Graphics::BeginPass({.target = &target});
    BindState({});
    MakeMesh().Draw(glm::translate(glm::mat4(1), {0, -1.f / side, 0}) * Covering(topHalf, 0.5f), green);
    Graphics::EndPass();
    glViewport(0, 0, side, side);
    game->Fill(everywhere, blue, 0.7f);
    CHECK(Graphics::RenderFrame());

    glBlitNamedFramebuffer(framebuffer, resolved, 0, 0, side, side, 0, 0, side, side, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, resolved);
    CheckPicture(ReadBoundFramebuffer(), [](int, int y) {
        return y < 4 ? red : y == 4 ? (red + green) / 2.0f : y < 8 ? green : y == 8 ? (green + blue) / 2.0f : blue;
    });
}

TEST_CASE_METHOD(cGuestTest, "Scopes in a pass into a framebuffer lose nothing of either side's", "[opengl]") {
    const GLuint framebuffer = BindNewFramebuffer({GL_RGBA8}, GL_DEPTH24_STENCIL8);
    REQUIRE(game->StartGuest());
    cRenderTarget target;
    REQUIRE(WrapWhole(target, framebuffer));
    const cMesh quad = MakeMesh();
    BindState({});
    Graphics::BeginPass({.target = &target});
    quad.Draw(Covering({0, 0, 4, 4}, 0.1f), red);
    if (const cNativeScope scope; scope) {
        game->Fill({0, 0, 6, 6}, green, 0.2f);
        quad.Draw(Covering({0, 0, 8, 8}, 0.3f), blue);
    }
    Graphics::SetViewport(sRectangle{0, 0, 10, 10});
    if (const cNativeScope scope(eNativeTarget::CurrentPass); scope)
        game->Fill(everywhere, yellow, 0.4f);
    Graphics::EndPass();
    CHECK(Graphics::RenderFrame());
    CheckPicture(
        ReadBoundFramebuffer(),
        Rectangles(nothing,
                   {{{0, 0, 10, 10}, yellow}, {{0, 0, 8, 8}, blue}, {{0, 0, 6, 6}, green}, {{0, 0, 4, 4}, red}}));
}

TEST_CASE_METHOD(cGuestTest, "Every draw buffer and the stencil of a framebuffer are shared", "[opengl]") {
    const GLuint framebuffer = BindNewFramebuffer({GL_RGBA8, GL_RGBA16F}, GL_DEPTH24_STENCIL8);
    glClearBufferfv(GL_COLOR, 1, &blue.r);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, side / 2, side, side / 2);
    glClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 7);
    glReadBuffer(GL_COLOR_ATTACHMENT1);
    const auto state = game->State();
    REQUIRE(game->StartGuest());
    cRenderTarget target;
    REQUIRE(WrapWhole(target, framebuffer));
    CHECK(target.Color(1).Shape().format == eFormat::RGBA16Float);
    BindState({.stencil = {.front = {.test = eCompare::Equal}, .reference = 7}});
    DrawInto(target, [] { MakeMesh().Draw(glm::mat4(1), green); });

    const bool isUnchanged = game->State() == state;
    CHECK(isUnchanged);
    CheckPicture(ReadBoundFramebuffer(), Plain(blue));
    glReadBuffer(GL_COLOR_ATTACHMENT0);
    CheckPicture(ReadBoundFramebuffer(), Rectangles(nothing, {{topHalf, green}}));
}

TEST_CASE_METHOD(cGuestTest, "The stencil reference survives a framebuffer that has no stencil", "[opengl]") {
    const GLuint withStencil = BindNewFramebuffer({GL_RGBA8}, GL_DEPTH24_STENCIL8);
    glStencilFunc(GL_EQUAL, 9, 0xFF);
    BindNewFramebuffer({GL_RGBA8}, GL_DEPTH_COMPONENT16);
    REQUIRE(game->StartGuest());
    MakeTarget();
    GLint reference = 0;
    glBindFramebuffer(GL_FRAMEBUFFER, withStencil);
    glGetIntegerv(GL_STENCIL_REF, &reference);
    CHECK(reference == 9);
}

TEST_CASE_METHOD(cGuestTest, "The game's OpenGL errors fail no call of Dihedral's", "[opengl]") {
    REQUIRE(game->StartGuest());
    glEnable(GL_TEXTURE);
    CHECK(Graphics::RenderFrame());
    CheckPicture(ReadTexture(MakeSolid(red)), Plain(red));
    log.Expect({"the game's own calls left OpenGL error 1280"});
}

TEST_CASE_METHOD(cGuestTest, "A texture from glTexImage is sampled afresh through a view", "[opengl]") {
    REQUIRE(game->StartGuest());
    const std::uintptr_t handle = game->MakeTexture(eFormat::RGBA8);
    cTexture texture;
    REQUIRE(game->Wrap(texture, handle));
    cTexture half = MakeTexture({.width = side / 2, .height = side / 2, .renderTarget = true});
    for (const glm::vec4& color : {red, green}) {
        game->Paint(handle, color);
        REQUIRE(half.CopyScaled(texture));
        CheckPicture(ReadTexture(half), Plain(color));
    }
}

TEST_CASE_METHOD(cGuestTest, "An RGBA8 texture can stand in for an sRGB one", "[opengl]") {
    REQUIRE(game->StartGuest());
    GLuint name = 0;
    glCreateTextures(GL_TEXTURE_2D, 1, &name);
    glTextureStorage2D(name, 1, GL_RGBA8, side, side);
    cTexture texture;
    REQUIRE(game->Wrap(texture, name, {.format = eFormat::RGBA8Srgb}));
    const cRenderTarget target = MakeTarget({.colors = {{.texture = &texture}}});
    Graphics::BeginPass({.target = &target, .clearColor = glm::vec4(0.5f)});
    Graphics::EndPass();
    CheckPicture(game->Read(name), Plain(EncodeSrgb(glm::vec4(0.5f))));
}

TEST_CASE_METHOD(cGuestTest, "OpenGL objects that cannot work are refused", "[opengl]") {
    REQUIRE(game->StartGuest());
    cTexture texture;
    const auto wrapNew = [&](GLenum target, GLint format) {
        GLuint name = 0;
        glGenTextures(1, &name);
        glBindTexture(target, name);
        if (format != 0)
            glTexImage2D(target, 0, format, 4, 4, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
        return OpenGLInterop::WrapTexture(texture, name);
    };
    CheckFailure(wrapNew(GL_TEXTURE_2D, 0), eResult::InvalidArgument, {"no storage"});
    CheckFailure(wrapNew(GL_TEXTURE_2D, GL_RGBA8), eResult::InvalidArgument, {"GL_TEXTURE_MAX_LEVEL to 0"});
    CheckFailure(wrapNew(GL_TEXTURE_2D, GL_RGB5_A1), eResult::Unsupported, {"no eFormat"});
    CheckFailure(wrapNew(GL_TEXTURE_RECTANGLE, GL_RGBA8), eResult::InvalidArgument, {"its target"});
    CheckFailure(game->Wrap(texture, game->MakeTexture(eFormat::RGBA8), {.format = eFormat::RGBA8Srgb}),
                 eResult::Unsupported, {"glTexStorage"});

    cRenderTarget target;
    GLuint empty = 0;
    glCreateFramebuffers(1, &empty);
    const GLuint plain = BindNewFramebuffer({GL_RGBA8}, GL_DEPTH24_STENCIL8);
    CheckFailure(WrapWhole(target, 1000), eResult::InvalidArgument, {"'Scene'", "names no framebuffer"});
    CheckFailure(WrapWhole(target, empty), eResult::InvalidArgument, {"not complete"});
    CheckFailure(WrapWhole(target, plain, eFormat::RGBA16Float), eResult::Unsupported, {"RGBA8, not RGBA16Float"});
    CHECK_FALSE(OpenGLInterop::WrapFramebuffer(target, {.framebuffer = plain}));
    CHECK(glGetError() == GL_NO_ERROR);
    CHECK(Graphics::RenderFrame());
}

TEST_CASE_METHOD(cOwnDeviceTest, "A guest needs a current OpenGL context", "[opengl]") {
    CheckFailure(OpenGLInterop::Initialize(), eResult::Unsupported, {"no OpenGL context is current"});
    CHECK_FALSE(Graphics::IsInitialized());
}

} // namespace dihedral::tests
