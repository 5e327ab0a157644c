#pragma once

#include "../../Platform/cGlContext.h"
#include "../../Platform/cSharedGlContext.h"
#include "../Backend/EntryPoints.h"
#include "../Backend/cStream.h"
#include "cSharing.gl.h"

#include <glad/gl.h>

#include <array>
#include <utility>

namespace dihedral::Internal::OpenGL {

inline std::uint32_t IntegerOf(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return static_cast<std::uint32_t>(value);
}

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

// What has gone wrong in one context, which must be current.
class cContextErrors {
public:
    // Clears the context's errors, and gives the gravest.
    GLenum Take();
    // The same, but keeps that for Report.
    void Collect();
    // A reset, which lasts, or else what was collected since the last call.
    cResult Report();

private:
    bool m_isLost = false;
    GLenum m_error = GL_NO_ERROR;
};

class cBackend;
class cTarget;
class cVertexArray;

GLuint FramebufferOf(const iTarget& target);
glm::uvec2 SizeOf(const iTarget& target);

class cBuffer final : public iBuffer {
public:
    explicit cBuffer(cBackend& backend) : m_backend(backend) {}

    cResult Initialize(std::size_t size, GLbitfield flags, std::string_view label, bool guardsCopies = false);
    // Makes the texture through which shaders fetch its rows.
    cResult ViewAsRecords(std::size_t size);
    void Write(std::size_t offset, std::span<const std::byte> bytes) override;
    void Copy(std::size_t offset, const iBuffer& source, std::size_t sourceOffset, std::size_t size) override;

    static const cBuffer& Of(const iBuffer& buffer) { return static_cast<const cBuffer&>(buffer); }
    GLuint Name() const { return m_name; }
    GLuint RecordsView() const { return m_recordsView; }

private:
    cBackend& m_backend;
    cName m_name;
    cName m_recordsView;
    bool m_guardsCopies = false;
    cFence m_lastCopy;
    std::size_t m_copiedStart = 0; // around all copies since the last wait
    std::size_t m_copiedEnd = 0;
};

class cTexture final : public iTexture {
public:
    explicit cTexture(cBackend& backend) : m_backend(backend) {}

    cResult Initialize(const sTextureSpecification& specification, std::string_view label);
    // In place of Initialize: describes the game's texture, and stands for it.
    cResult Wrap(GLuint name, eFormat format, sTextureSpecification& specification);
    void Write(const sTextureRegion& region, std::span<const std::byte> pixels) override;
    void GenerateMips() override;
    void CopyLayers(std::uint32_t layer, const iTexture& source, std::uint32_t sourceLayer,
                    std::uint32_t count) override;
    void Copy(const sTextureRegion& to, const iTexture& source, const sTextureRegion& from) override;
    cResult CreateView(const sViewShape& shape, std::unique_ptr<iTexture>& view) const override;

    static const cTexture& Of(const iTexture& texture) { return static_cast<const cTexture&>(texture); }
    GLuint Name() const { return m_name != 0 ? m_name : m_gameName; }
    GLuint NameForGame() const { return m_gameName != 0 ? m_gameName : m_name; }
    const sImageShape& Shape() const { return m_shape; }
    bool IsCube() const { return m_shape.type == eTextureType::Cube; }
    // Intel's and AMD's Windows drivers are known to mishandle cube maps in direct state access, so those are bound.
    // This binds to a unit that no shader uses, and returns the face's target.
    GLenum BindFace(std::uint32_t face) const;
    // OpenGL has no views of a texture from glTexImage, so a copy stands in for one, and each bind refreshes that.
    bool IsCopyOfView() const { return m_copied.has_value(); }
    void RefreshCopy() const;

private:
    struct sCopiedPart {
        const cTexture* original;
        sViewShape view;
    };

    cResult CopyAsView(const cTexture& original, const sViewShape& view);
    void CopyImage(const sTextureRegion& to, const cTexture& source, const sTextureRegion& from) const;

    cBackend& m_backend;
    cName m_name; // of a wrapped texture, none or a view in another format
    GLuint m_gameName = 0;
    bool m_isMutable = false;
    std::optional<sCopiedPart> m_copied;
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
    cResult CreateProgramElsewhere(const sShaderPackage& package, std::unique_ptr<iProgram>& program) override;
    cResult CreatePipeline(iProgram& program, const sPipelineSpecification& specification,
                           std::unique_ptr<iPipeline>& pipeline) override;
    cResult CreateTimestamps(std::unique_ptr<iTimestamps>& timestamps) override;
    cResult CreateQuery(std::unique_ptr<iQuery>& query) override;
    cResult CreateSwapChain(const sSurface& surface, std::uint32_t frameLatency,
                            std::unique_ptr<iSwapChain>& swapChain) override;

    cResult LoadSamples(const iTarget& target, std::uint32_t color) override;
    void BeginPass(const iTarget& target, const sClear& clear) override;
    void SetViewport(const sRectangle& viewport, const sRectangle& scissor) override;
    void BindPipeline(const iPipeline& pipeline) override;
    void SetStencilReference(std::uint8_t reference) override;
    void BindGeometry(const sGeometryBinding& geometry) override;
    void BindRecords(const iBuffer& records) override;
    cResult Draw(std::span<const sDrawCommand> commands, std::uint32_t& calls) override;
    void DrawIndirect(const iBuffer& arguments, std::uint32_t offset) override;
    void SeparateWrites() override;
    void EndPass(eSamples samples) override;

    void BeginCompute(const iProgram& program) override;
    void Dispatch(glm::uvec3 groups, const iBuffer* arguments) override;
    void EndCompute() override;

    void BindConstants(std::uint32_t slot, const iBuffer& buffer, std::uint32_t offset, std::uint32_t size) override;
    void BindTexture(std::uint32_t slot, const iTexture& texture) override;
    void BindSampler(std::uint32_t slot, const iSampler& sampler) override;
    void BindStorage(std::uint32_t slot, const iBuffer& buffer, bool isWritten) override;
    void BindImage(std::uint32_t slot, const iTexture& texture, std::uint32_t mip) override;

    void BeginMarker(std::string_view name) override;
    void EndMarker() override;

    void EndFrame() override;
    void WaitUntilIdle() override;
    void LeaveThread() override;
    void EnterThread() override;
    cSharing* Sharing() override { return &m_sharing; }
    cResult Status() override;

    bool IsNvidia() const { return m_isNvidia; }
    cGlContext& Context() { return m_context; }
    // Sets what the back end takes for granted, in a context that is otherwise as new, and forgets what it had set.
    void AdoptConventions();
    void ListenToDriverIfDebugging() const;
    cContextErrors& Errors() { return m_errors; }
    // Clears and blits obey the masks and the scissor, so this opens them.
    void OpenWholeTarget();
    // Pipelines with equal elements share one, so that a change between them leaves the buffers bound.
    cResult FindVertexArray(const std::vector<sVertexElement>& elements, std::shared_ptr<const cVertexArray>& array);

private:
    // What the pass that has begun has bound.
    struct sPass {
        const cTarget* target = nullptr;
        GLuint program = 0;
        GLenum mode = GL_TRIANGLES;
        const cVertexArray* vertexArray = nullptr;
        sGeometryBinding geometry;
        const cVertexArray* arrayWithGeometry = nullptr; // buffers are bound to an array, so a draw may have to do that
    };

    // CreateNative, with the game's errors kept apart from those that it raises.
    template <typename Concrete, typename Interface, typename... Arguments>
    cResult Create(std::unique_ptr<Interface>& output, const Arguments&... arguments) {
        const cLoan loan(m_sharing, eReach::Objects);
        return CreateNative<Concrete>(output, *this, arguments...);
    }

    cResult LoadFunctions();
    cResult JoinGameContext();
    cResult DescribeDevice();
    // Sets only what differs from the last call.
    void Apply(const sFixedState& state);
    void ApplyGeometry();

    // Mesa needs the context that compiled a program to outlast one that drew with it. So a guest has none.
    cSharedGlContext m_sharedContext;
    cGlContext m_context; // before the rest, so that it outlives every object
    sDeviceInfo m_info;
    std::uint32_t m_constantAlignment = 256;
    bool m_isNvidia = false;
    bool m_isDebugging = false;
    cContextErrors m_errors;
    float m_multisampledLineWidth = 1;
    cSharing m_sharing{*this};
    std::optional<cLoan> m_passLoan; // also of a dispatch
    std::vector<std::weak_ptr<const cVertexArray>> m_vertexArrays;
    cStream m_commands{*this, eBufferUse::Arguments, "Draw commands", sizeof(GLuint)};

    sPass m_pass;
    std::optional<sFixedState> m_applied;
    std::uint8_t m_stencilReference = 0;
    float m_lineWidth = 1;
};

} // namespace dihedral::Internal::OpenGL
