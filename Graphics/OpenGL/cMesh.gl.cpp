#include "cBackend.gl.h"

namespace dihedral::Internal::OpenGL {
namespace {

constexpr GLuint BindingOf(eVertexSource source) {
    return static_cast<GLuint>(source);
}

GLenum ComponentType(const sVertexFormatInfo& format) {
    const bool isSigned = format.component == eComponent::SNorm || format.component == eComponent::Int;
    if (format.component == eComponent::Float)
        return format.componentBits == 16 ? GL_HALF_FLOAT : GL_FLOAT;
    switch (format.componentBits) {
    case 8: return isSigned ? GL_BYTE : GL_UNSIGNED_BYTE;
    case 10: return GL_UNSIGNED_INT_2_10_10_10_REV;
    case 16: return isSigned ? GL_SHORT : GL_UNSIGNED_SHORT;
    default: return isSigned ? GL_INT : GL_UNSIGNED_INT;
    }
}

GLenum IndexType(std::uint32_t indexSize) {
    return indexSize == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT;
}

const void* BufferOffset(std::size_t offset) {
    return reinterpret_cast<const void*>(offset);
}

} // namespace

class cVertexArray {
public:
    explicit cVertexArray(const std::vector<sVertexElement>& elements) : m_elements(elements) {
        for (const sVertexElement& element : elements) {
            const sVertexFormatInfo& format = Describe(element.format);
            const auto components = static_cast<GLint>(format.components);
            m_staysAtFirstObject = m_staysAtFirstObject || element.staysAtFirst;
            glEnableVertexArrayAttrib(m_name, element.location);
            if (format.Scalar() != eScalar::Float && format.componentBits < 32) {
                m_narrowIntegers.push_back(element);
                continue;
            }
            if (format.Scalar() == eScalar::Float)
                glVertexArrayAttribFormat(m_name, element.location, components, ComponentType(format),
                                          format.component == eComponent::Float ? GL_FALSE : GL_TRUE, element.offset);
            else
                glVertexArrayAttribIFormat(m_name, element.location, components, ComponentType(format), element.offset);
            glVertexArrayAttribBinding(m_name, element.location, BindingOf(element.source));
        }
        for (const eVertexSource source : {eVertexSource::Objects, eVertexSource::Records})
            glVertexArrayBindingDivisor(m_name, BindingOf(source), 1);
    }

    const std::vector<sVertexElement>& Elements() const { return m_elements; }

    void Bind(const sGeometryBinding& geometry) const {
        glBindVertexArray(m_name);
        BindSource(BindingOf(eVertexSource::Vertices), geometry.vertices);
        const auto& [buffer, offset, stride] = geometry.objects;
        BindSource(BindingOf(eVertexSource::Objects), {buffer, offset, m_staysAtFirstObject ? 0 : stride});
        if (geometry.records.buffer != nullptr)
            BindSource(BindingOf(eVertexSource::Records), geometry.records);
        for (const sVertexElement& element : m_narrowIntegers)
            BindByPointer(element, geometry.vertices);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, cBuffer::Of(*geometry.indices).Name());
    }

private:
    static void BindSource(GLuint binding, const sVertexSource& source) {
        // This array may still hold a deleted buffer whose name the new one has, which Mesa would take for no change.
        glBindVertexBuffer(binding, 0, 0, 0);
        glBindVertexBuffer(binding, cBuffer::Of(*source.buffer).Name(), static_cast<GLintptr>(source.offset),
                           static_cast<GLsizei>(source.stride));
    }

    // Intel's Windows driver is known to misread narrow integers whose format was set apart from their buffer. This
    // takes the binding of the element's location, which is past those of the per-object rows.
    static void BindByPointer(const sVertexElement& element, const sVertexSource& source) {
        static_assert(ShaderLimits::objectRows > BindingOf(eVertexSource::Records));
        const sVertexFormatInfo& format = Describe(element.format);
        glBindBuffer(GL_ARRAY_BUFFER, cBuffer::Of(*source.buffer).Name());
        glVertexAttribIPointer(element.location, static_cast<GLint>(format.components), ComponentType(format),
                               static_cast<GLsizei>(source.stride),
                               BufferOffset(std::size_t{source.offset} + element.offset));
    }

    std::vector<sVertexElement> m_elements;
    cName m_name{cName::eKind::VertexArray};
    std::vector<sVertexElement> m_narrowIntegers;
    bool m_staysAtFirstObject = false;
};

cResult cBackend::FindVertexArray(const std::vector<sVertexElement>& elements,
                                  std::shared_ptr<const cVertexArray>& array) {
    std::erase_if(m_vertexArrays, [](const auto& known) { return known.expired(); });
    for (const std::weak_ptr<const cVertexArray>& known : m_vertexArrays) {
        if (array = known.lock(); array->Elements() == elements)
            return {};
    }
    const cLoan loan(m_sharing, eReach::Objects);
    array = std::make_shared<const cVertexArray>(elements);
    DIHEDRAL_TRY(Status());
    m_vertexArrays.emplace_back(array);
    return {};
}

void cBackend::BindGeometry(const sGeometryBinding& geometry) {
    m_pass.geometry = geometry;
    m_pass.arrayWithGeometry = nullptr;
}

void cBackend::ApplyGeometry() {
    if (std::exchange(m_pass.arrayWithGeometry, m_pass.vertexArray) != m_pass.vertexArray)
        m_pass.vertexArray->Bind(m_pass.geometry);
}

cResult cBackend::Draw(std::span<const sDrawCommand> commands, std::uint32_t& calls) {
    ApplyGeometry();
    const std::uint32_t indexSize = m_pass.geometry.indexSize;
    // A driver takes longer to set an indirect draw up than to make a few plain ones.
    constexpr std::size_t fewestForMultiDraw = 4;
    if (commands.size() < fewestForMultiDraw) {
        for (const sDrawCommand& command : commands) {
            glDrawElementsInstancedBaseVertexBaseInstance(
                m_pass.mode, static_cast<GLsizei>(command.indexCount), IndexType(indexSize),
                BufferOffset(std::size_t{command.firstIndex} * indexSize), static_cast<GLsizei>(command.instanceCount),
                static_cast<GLint>(command.baseVertex), command.baseInstance);
        }
        calls += static_cast<std::uint32_t>(commands.size());
        return {};
    }
    DIHEDRAL_TRY(m_commands.Write(std::as_bytes(commands)));
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, cBuffer::Of(m_commands.Buffer()).Name());
    glMultiDrawElementsIndirect(m_pass.mode, IndexType(indexSize), BufferOffset(m_commands.Offset()),
                                static_cast<GLsizei>(commands.size()), 0);
    ++calls;
    return {};
}

void cBackend::DrawIndirect(const iBuffer& arguments, std::uint32_t offset) {
    ApplyGeometry();
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, cBuffer::Of(arguments).Name());
    glDrawElementsIndirect(m_pass.mode, IndexType(m_pass.geometry.indexSize), BufferOffset(offset));
}

} // namespace dihedral::Internal::OpenGL
