#include "../Backend/cStreamHalves.h"
#include "cBackend.gl.h"

namespace dihedral::Internal::OpenGL {
namespace {

// The buffers stay mapped. They are flushed by hand, since capture tools have to compare the whole of a coherent map at
// every draw.
class cMappedStream final : public iStream {
public:
    explicit cMappedStream(cBackend& backend) : m_backend(backend), m_local(backend), m_halves(backend) {}

    cResult Initialize(eBufferUse use, std::size_t size, std::string_view label) {
        constexpr GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT;
        const auto initialize = [&](cBuffer& buffer, GLbitfield flags) -> cResult {
            DIHEDRAL_TRY(buffer.Initialize(size, flags, label));
            return use == eBufferUse::Records ? buffer.ViewAsRecords(size) : cResult{};
        };
        for (sHalf& half : m_halves.Both()) {
            DIHEDRAL_TRY(initialize(half.buffer, access));
            half.memory = static_cast<std::byte*>(glMapNamedBufferRange(
                half.buffer.Name(), 0, static_cast<GLsizeiptr>(size), access | GL_MAP_FLUSH_EXPLICIT_BIT));
            DIHEDRAL_TRY(m_backend.Status());
            if (half.memory == nullptr)
                return cResult::Failure(eResult::OutOfMemory, "cannot map ", size, " bytes");
        }
        return HasLocalCopy() ? initialize(m_local, 0) : cResult{};
    }

    cResult Map(std::size_t offset, std::size_t size, std::byte*& memory) override {
        memory = m_halves.ToWriteAt(offset).memory + offset;
        m_offset = offset;
        m_size = size;
        return {};
    }

    void Unmap() override {
        const cBuffer& mapped = m_halves.Current().buffer;
        glFlushMappedNamedBufferRange(mapped.Name(), static_cast<GLintptr>(m_offset), static_cast<GLsizeiptr>(m_size));
        if (IsWorthCopying())
            m_local.Copy(m_offset, mapped, m_offset, m_size);
    }

    const iBuffer& Buffer() const override { return IsWorthCopying() ? m_local : m_halves.Current().buffer; }
    std::uint32_t Copies() const override { return HasLocalCopy() ? 3 : 2; }

private:
    struct sHalf {
        explicit sHalf(cBackend& backend) : buffer(backend) {}

        cBuffer buffer;
        std::byte* memory = nullptr;
        cFence lastUse;
    };

    // NVIDIA leaves mapped buffers in system memory, and copies them across twice as fast as it draws from them.
    bool HasLocalCopy() const { return m_backend.IsNvidia(); }
    bool IsWorthCopying() const { return HasLocalCopy() && m_size >= 32 << 10; }

    cBackend& m_backend;
    cBuffer m_local;
    cStreamHalves<sHalf> m_halves;
    std::size_t m_offset = 0;
    std::size_t m_size = 0;
};

} // namespace

cResult cBuffer::Initialize(std::size_t size, GLbitfield flags, std::string_view label, bool guardsCopies) {
    m_guardsCopies = guardsCopies;
    m_name = cName(cName::eKind::Buffer, label);
    glNamedBufferStorage(m_name, static_cast<GLsizeiptr>(size), nullptr, flags);
    return m_backend.Status();
}

cResult cBuffer::ViewAsRecords(std::size_t size) {
    GLint mostRows = 0;
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &mostRows);
    if (size / 16 > static_cast<std::size_t>(mostRows))
        return cResult::Failure(Checks::limit, "they take ", size / 16, " rows, and this device allows ", mostRows);
    m_recordsView = cName(cName::eKind::Texture, {}, GL_TEXTURE_BUFFER);
    glTextureBuffer(m_recordsView, GL_RGBA32UI, m_name);
    return m_backend.Status();
}

void cBuffer::Write(std::size_t offset, std::span<const std::byte> bytes) {
    if (offset < m_copiedEnd && offset + bytes.size() > m_copiedStart) {
        m_lastCopy.Wait();
        m_copiedEnd = 0;
    }
    glNamedBufferSubData(m_name, static_cast<GLintptr>(offset), static_cast<GLsizeiptr>(bytes.size()), bytes.data());
}

void cBuffer::Copy(std::size_t offset, const iBuffer& source, std::size_t sourceOffset, std::size_t size) {
    glCopyNamedBufferSubData(Of(source).Name(), m_name, static_cast<GLintptr>(sourceOffset),
                             static_cast<GLintptr>(offset), static_cast<GLsizeiptr>(size));
    if (m_guardsCopies) {
        m_lastCopy.Set();
        m_copiedStart = m_copiedEnd != 0 ? std::min(m_copiedStart, offset) : offset;
        m_copiedEnd = std::max(m_copiedEnd, offset + size);
    }
}

cResult cBackend::CreateBuffer(eBufferUse use, std::size_t size, std::string_view name,
                               std::unique_ptr<iBuffer>& buffer) {
    // NVIDIA's driver lets a later write overtake a copy into a mesh buffer, which then undoes it. So a write to
    // what a copy has covered waits for it.
    const bool guardsCopies = m_isNvidia && (use == eBufferUse::Vertices || use == eBufferUse::Indices);
    return Create<cBuffer>(buffer, size, GLbitfield{GL_DYNAMIC_STORAGE_BIT}, name, guardsCopies);
}

cResult cBackend::CreateStream(eBufferUse use, std::size_t size, std::string_view name,
                               std::unique_ptr<iStream>& stream) {
    return Create<cMappedStream>(stream, use, size, name);
}

void cBackend::BindConstants(std::uint32_t slot, const iBuffer& buffer, std::uint32_t offset, std::uint32_t size) {
    glBindBufferRange(GL_UNIFORM_BUFFER, slot, cBuffer::Of(buffer).Name(), static_cast<GLintptr>(offset),
                      static_cast<GLsizeiptr>(size));
}

void cBackend::BindRecords(const iBuffer& records) {
    glBindTextureUnit(ShaderLimits::recordSlot, cBuffer::Of(records).RecordsView());
}

void cBackend::BindStorage(std::uint32_t slot, const iBuffer& buffer, bool) {
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, slot, cBuffer::Of(buffer).Name());
}

} // namespace dihedral::Internal::OpenGL
