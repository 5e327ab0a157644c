#include "cBackend.gl.h"

namespace dihedral::Internal::OpenGL {
namespace {

// Two buffers that stay mapped: the CPU fills one while the GPU finishes the other. They are flushed by hand, since
// capture tools have to compare the whole of a coherent map at every draw.
class cMappedStream final : public iStream {
public:
    explicit cMappedStream(cBackend& backend) : m_backend(backend) {}

    cResult Initialize(std::size_t size, std::string_view label) {
        constexpr GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT;
        for (sHalf& half : m_halves) {
            half.buffer.Allocate(size, access, label);
            DIHEDRAL_TRY(m_backend.Status());
            half.memory = static_cast<std::byte*>(glMapNamedBufferRange(
                cBuffer::NameOf(half.buffer), 0, static_cast<GLsizeiptr>(size), access | GL_MAP_FLUSH_EXPLICIT_BIT));
            DIHEDRAL_TRY(m_backend.Status());
            if (half.memory == nullptr)
                return cResult::Failure(eResult::OutOfMemory, "cannot map ", size, " bytes");
        }
        // NVIDIA leaves mapped buffers in system memory, and copies them across twice as fast as it draws from them.
        m_hasLocalCopy = std::string_view(reinterpret_cast<const char*>(glGetString(GL_VENDOR))).starts_with("NVIDIA");
        if (m_hasLocalCopy)
            m_local.Allocate(size, 0, label);
        return m_backend.Status();
    }

    cResult Map(std::size_t offset, std::size_t size, std::byte*& memory) override {
        if (offset == 0) {
            m_halves[m_current].lastUse.Set();
            m_current = 1 - m_current;
            m_halves[m_current].lastUse.Wait();
        }
        memory = m_halves[m_current].memory + offset;
        m_offset = offset;
        m_size = size;
        return {};
    }

    void Unmap() override {
        const cBuffer& mapped = m_halves[m_current].buffer;
        glFlushMappedNamedBufferRange(cBuffer::NameOf(mapped), static_cast<GLintptr>(m_offset),
                                      static_cast<GLsizeiptr>(m_size));
        if (IsWorthCopying())
            m_local.Copy(m_offset, mapped, m_offset, m_size);
    }

    const iBuffer& Buffer() const override { return IsWorthCopying() ? m_local : m_halves[m_current].buffer; }
    std::uint32_t Copies() const override { return m_hasLocalCopy ? 3 : 2; }

private:
    struct sHalf {
        cBuffer buffer;
        std::byte* memory = nullptr;
        cFence lastUse;
    };

    bool IsWorthCopying() const { return m_hasLocalCopy && m_size >= 32 << 10; }

    cBackend& m_backend;
    bool m_hasLocalCopy = false;
    cBuffer m_local;
    std::array<sHalf, 2> m_halves;
    std::size_t m_current = 1;
    std::size_t m_offset = 0;
    std::size_t m_size = 0;
};

} // namespace

void cBuffer::Allocate(std::size_t size, GLbitfield flags, std::string_view label) {
    m_name = cName(cName::eKind::Buffer, label);
    glNamedBufferStorage(m_name, static_cast<GLsizeiptr>(size), nullptr, flags);
}

void cBuffer::Write(std::size_t offset, std::span<const std::byte> bytes) {
    glNamedBufferSubData(m_name, static_cast<GLintptr>(offset), static_cast<GLsizeiptr>(bytes.size()), bytes.data());
}

void cBuffer::Copy(std::size_t offset, const iBuffer& source, std::size_t sourceOffset, std::size_t size) {
    glCopyNamedBufferSubData(NameOf(source), m_name, static_cast<GLintptr>(sourceOffset), static_cast<GLintptr>(offset),
                             static_cast<GLsizeiptr>(size));
}

cResult cBackend::CreateBuffer(eBufferUse, std::size_t size, std::string_view name, std::unique_ptr<iBuffer>& buffer) {
    auto made = std::make_unique<cBuffer>();
    made->Allocate(size, GL_DYNAMIC_STORAGE_BIT, name);
    DIHEDRAL_TRY(Status());
    buffer = std::move(made);
    return {};
}

cResult cBackend::CreateStream(eBufferUse, std::size_t size, std::string_view name, std::unique_ptr<iStream>& stream) {
    return CreateNative<cMappedStream>(stream, *this, size, name);
}

void cBackend::BindConstants(std::uint32_t slot, const iBuffer& buffer, std::uint32_t offset, std::uint32_t size) {
    glBindBufferRange(GL_UNIFORM_BUFFER, slot, cBuffer::NameOf(buffer), static_cast<GLintptr>(offset),
                      static_cast<GLsizeiptr>(size));
}

void cBackend::BindStorage(std::uint32_t slot, const iBuffer& buffer, bool) {
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, slot, cBuffer::NameOf(buffer));
}

} // namespace dihedral::Internal::OpenGL
