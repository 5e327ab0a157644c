#pragma once

#include "Baselines.h"

#include <Dihedral/Engine/cBytes.h>

#include <glad/gl.h>

/// The routine steps of using OpenGL. Objects are not deleted one by one, since they go with their context.
namespace dihedral::Benchmark::OpenGL {

bool HasGpu();
cResult CheckErrors();
GLuint MakeBuffer(cBytes contents, GLbitfield flags = 0);
void WriteBuffer(GLuint buffer, cBytes contents);
GLuint MakeTexture(GLenum format, std::uint32_t width, std::uint32_t height);

/// Reads textures with four bytes a pixel.
class cReader {
public:
    cResult Read(GLuint texture, glm::uvec2 size, sImage& image);

private:
    GLuint m_staging = 0;
    GLsizei m_stagingBytes = 0;
};

/// A persistent map with a part for each frame in flight.
class cRing {
public:
    /// Moves to the next part. The size must be the same each time.
    cResult Next(std::size_t size);
    void EndFrame();

    GLuint Buffer() const { return m_buffer; }
    GLintptr Offset() const { return static_cast<GLintptr>(m_offset); }
    std::byte* Memory() const { return m_memory + m_offset; }

private:
    GLuint m_buffer = 0;
    std::byte* m_memory = nullptr;
    std::array<GLsync, framesInFlight> m_fences{};
    std::size_t m_part = 0;
    std::size_t m_offset = 0;
};

} // namespace dihedral::Benchmark::OpenGL
