#pragma once

#include <glad/gl.h>

#include <string_view>
#include <utility>

namespace dihedral::Internal::OpenGL {

// Owns the name of an OpenGL object.
class cName {
public:
    enum class eKind : GLenum {
        Buffer = GL_BUFFER,
        Texture = GL_TEXTURE,
        Sampler = GL_SAMPLER,
        Framebuffer = GL_FRAMEBUFFER,
        VertexArray = GL_VERTEX_ARRAY,
        Program = GL_PROGRAM,
        Query = GL_QUERY,
    };

    cName() = default;
    // `target` is that of a texture or a query. A texture without one is only a name, for a view.
    explicit cName(eKind kind, std::string_view label = {}, GLenum target = 0);
    cName(cName&& other) noexcept : m_kind(other.m_kind), m_name(std::exchange(other.m_name, 0)) {}
    cName& operator=(cName&& other) noexcept {
        std::swap(m_kind, other.m_kind);
        std::swap(m_name, other.m_name);
        return *this;
    }
    ~cName();

    operator GLuint() const { return m_name; }

private:
    eKind m_kind = eKind::Buffer;
    GLuint m_name = 0;
};

} // namespace dihedral::Internal::OpenGL
