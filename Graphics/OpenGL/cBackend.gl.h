#pragma once

#include "../../Platform/cGlContext.h"
#include "../Backend/cStream.h"

#include <glad/gl.h>

#include <array>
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
    // `target` is that of a texture or a query.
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

// A point in the command stream to wait for.
class cFence {
public:
    cFence() = default;
    cFence(const cFence&) = delete;
    cFence& operator=(const cFence&) = delete;
    ~cFence() { glDeleteSync(m_sync); }

    void Set() { glDeleteSync(std::exchange(m_sync, glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0))); }
    bool HasPassed(GLuint64 nanosecondsToWait = 0) const {
        return m_sync == nullptr ||
               glClientWaitSync(m_sync, GL_SYNC_FLUSH_COMMANDS_BIT, nanosecondsToWait) != GL_TIMEOUT_EXPIRED;
    }
    void Wait() const {
        while (!HasPassed(1'000'000'000)) {
        }
    }

private:
    GLsync m_sync = nullptr;
};

struct sPixelFormat {
    GLenum internal = 0;
    GLenum channels = 0;
    GLenum type = 0;
};

sPixelFormat PixelFormatOf(eFormat format);

inline GLenum ComparisonOf(eCompare compare) {
    return Translate(
        std::array<GLenum, 8>{GL_NEVER, GL_LESS, GL_EQUAL, GL_LEQUAL, GL_GREATER, GL_NOTEQUAL, GL_GEQUAL, GL_ALWAYS},
        compare);
}

class cBackend;

class cBuffer final : public iBuffer {
public:
    explicit cBuffer(cBackend& backend) : m_backend(backend) {}

    cResult Initialize(std::size_t size, GLbitfield flags, std::string_view label);
    void Write(std::size_t offset, std::span<const std::byte> bytes) override;
    void Copy(std::size_t offset, const iBuffer& source, std::size_t sourceOffset, std::size_t size) override;

    static const cBuffer& Of(const iBuffer& buffer) { return static_cast<const cBuffer&>(buffer); }
    GLuint Name() const { return m_name; }

private:
    cBackend& m_backend;
    cName m_name;
};

class cTexture final : public iTexture {
public:
    explicit cTexture(cBackend& backend) : m_backend(backend) {}

    cResult Initialize(const sTextureSpecification& specification, std::string_view label);
    void Write(const sTextureRegion& region, std::span<const std::byte> pixels) override;
    void GenerateMips() override;

    static const cTexture& Of(const iTexture& texture) { return static_cast<const cTexture&>(texture); }
    GLuint Name() const { return m_name; }
    const sImageShape& Shape() const { return m_shape; }
    bool IsCube() const { return m_shape.type == eTextureType::Cube; }
    // Intel's and AMD's Windows drivers are known to mishandle cube maps in direct state access, so those are bound.
    // This binds to a unit that no shader uses, and returns the face's target.
    GLenum BindFace(std::uint32_t face) const;

private:
    cBackend& m_backend;
    cName m_name;
    sImageShape m_shape;
};

class cBackend final : public iBackend {
public:
    cResult Initialize(const sSurface& surface, const sBackendOptions& options);

    const sDeviceInfo& Info() const override { return m_info; }
    eWinding FrontFace() const override { return eWinding::CounterClockwise; }
    std::uint32_t ConstantAlignment() const override { return m_constantAlignment; }
    sFormatSupport Support(eFormat format) const override;

    cResult CreateBuffer(eBufferUse use, std::size_t size, std::string_view name,
                         std::unique_ptr<iBuffer>& buffer) override;
    cResult CreateStream(eBufferUse use, std::size_t size, std::string_view name,
                         std::unique_ptr<iStream>& stream) override;
    cResult CreateTexture(const sTextureSpecification& specification, std::string_view name,
                          std::unique_ptr<iTexture>& texture) override;
    cResult CreateSampler(const sSampler& settings, bool compares, std::unique_ptr<iSampler>& sampler) override;
    cResult CreateTarget(const sTargetSpecification& specification, std::string_view name,
                         std::unique_ptr<iTarget>& target) override;
    cResult CreateReadback(const sImageShape& shape, std::unique_ptr<iReadback>& readback) override;
    cResult CreateProgram(const sShaderPackage& package, std::unique_ptr<iProgram>& program) override;
    cResult CreatePipeline(const sPipelineSpecification& specification, std::unique_ptr<iPipeline>& pipeline) override;
    cResult CreateVertexInput(const iProgram& program, std::span<const sVertexElement> elements,
                              std::unique_ptr<iVertexInput>& input) override;
    cResult CreateTimestamps(std::unique_ptr<iTimestamps>& timestamps) override;

    void BindConstants(std::uint32_t slot, const iBuffer& buffer, std::uint32_t offset, std::uint32_t size) override;
    void BindTexture(std::uint32_t slot, const iTexture& texture) override;
    void BindSampler(std::uint32_t slot, const iSampler& sampler) override;
    void BindStorage(std::uint32_t slot, const iBuffer& buffer, bool isWritten) override;
    void BindImage(std::uint32_t slot, const iTexture& texture, std::uint32_t mip) override;

    cResult Draw(std::span<const sDrawCommand> commands, std::uint32_t& calls) override;
    void DrawIndirect(const iBuffer& arguments) override;
    void Dispatch(glm::uvec3 groups, const iBuffer* arguments) override;

    void BeginMarker(std::string_view name) override;
    void EndMarker() override;

    cResult Present(const iTexture* frame, bool vsync) override;
    void WaitUntilIdle() override;
    cResult Status() override;

    bool IsNvidia() const { return m_isNvidia; }
    // Sets only what differs from the last call.
    void Apply(const sPipelineSpecification& pipeline);
    // Clears and blits obey the masks and the scissor, so this opens them.
    void OpenWholeTarget();
    void SetPrimitives(ePrimitive primitive, std::uint32_t indexSize);

private:
    cResult DescribeDevice();
    void WaitForRoom();

    cGlContext m_context; // first, so that it outlives every object
    sDeviceInfo m_info;
    std::uint32_t m_constantAlignment = 256;
    bool m_hasWindow = false;
    bool m_isNvidia = false;
    bool m_isLost = false;
    std::optional<sPipelineSpecification> m_applied;
    GLenum m_mode = GL_TRIANGLES;
    std::uint32_t m_indexSize = 2;
    cStream m_commands{*this, eBufferUse::Arguments, "Draw commands", sizeof(GLuint)};
    cName m_presenter;
    std::vector<cFence> m_frameEnds; // a ring as long as the frame latency
    std::size_t m_oldestFrame = 0;
};

} // namespace dihedral::Internal::OpenGL
