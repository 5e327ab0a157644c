#pragma once

#include "../../../Platform/cGlContext.h"
#include "Baselines.h"
#include "cContextSwitch.h"

#include <Dihedral/Engine/cBytes.h>

#include <glad/gl.h>

/// The routine steps of using OpenGL. Objects are not deleted one by one, since they go with their context.
namespace dihedral::Benchmark::OpenGL {

/// Makes a headless context of OpenGL 4.5 current, and remembers it.
cResult StartContext(cGlContext& context, cContextSwitch& contextSwitch);
bool HasGpu();
cResult CheckErrors();
cResult Finish();
GLuint MakeBuffer(cBytes contents, GLbitfield flags = 0);
void WriteBuffer(GLuint buffer, cBytes contents);
GLuint MakeTexture(GLenum format, std::uint32_t width, std::uint32_t height);
GLuint MakeTextureArray(GLenum format, std::uint32_t side, std::uint32_t layers);
/// A framebuffer of the frame's size, with sRGB colour, depth and stencil.
GLuint MakeFrameTarget(GLuint& color);
/// The sources lack their version line. An empty `fragment` leaves that stage out.
cResult MakeProgram(std::string_view vertex, std::string_view fragment, GLuint& program);
/// Sets the origin, the depth range and the encoding of colour that Dihedral's pictures have.
void MatchConventions();
void EnableAlphaBlending();

/// Reads textures with four bytes a pixel.
class cReader {
public:
    cResult Read(GLuint texture, glm::uvec2 size, sImage& image);

private:
    GLuint m_staging = 0;
    GLsizei m_stagingBytes = 0;
};

/// A persistently mapped buffer for each frame in flight.
class cRing {
public:
    /// Moves to the next buffer. The size must be the same each time.
    cResult Next(std::size_t size);
    /// The same, and copies `contents` there.
    cResult Fill(cBytes contents);
    void EndFrame();

    GLuint Buffer() const { return m_parts[m_current].buffer; }
    std::byte* Memory() const { return m_parts[m_current].memory; }
    /// The buffer to draw many instances from. A GPU copies mapped memory into its own faster than it fetches from
    /// there, so on one this is a copy.
    GLuint FastestBuffer();

private:
    struct sPart {
        GLuint buffer = 0;
        std::byte* memory = nullptr;
        GLsync lastUse = nullptr;
    };

    std::array<sPart, framesInFlight> m_parts{};
    std::size_t m_current = 0;
    GLsizeiptr m_size = 0;
    GLuint m_copy = 0;
};

} // namespace dihedral::Benchmark::OpenGL
