#pragma once

#include <Dihedral/Engine/Meshes/cMeshBuilder.h>
#include <Dihedral/Engine/Shaders/sShaderPackage.h>
#include <Dihedral/Graphics/Graphics.h>
#include <Dihedral/Platform/sSurface.h>

#include <memory>
#include <optional>
#include <span>

// All that Direct3D and OpenGL each implement. Arguments arrive checked, redundant binds arrive filtered, and every
// object is destroyed before its back end.
namespace dihedral::Internal {

class iNative {
public:
    iNative() = default;
    iNative(const iNative&) = delete;
    iNative& operator=(const iNative&) = delete;
    virtual ~iNative() = default;
};

enum class eBufferUse : std::uint8_t { Vertices, Indices, Constants, Storage, Arguments };

class iBuffer : public iNative {
public:
    virtual void Write(std::size_t offset, std::span<const std::byte> bytes) = 0;
    virtual void Copy(std::size_t offset, const iBuffer& source, std::size_t sourceOffset, std::size_t size) = 0;
};

// Memory that the CPU fills from front to back while the GPU reads what came before.
class iStream : public iNative {
public:
    // A map at offset 0 starts over, and must not disturb what the GPU has yet to read.
    virtual cResult Map(std::size_t offset, std::size_t size, std::byte*& memory) = 0;
    virtual void Unmap() = 0;
    // What to bind, until the next Map.
    virtual const iBuffer& Buffer() const = 0;
    virtual std::uint32_t Copies() const = 0;
};

struct sTextureSpecification {
    sImageShape shape;
    std::uint32_t samples = 1;
    bool isRenderTarget = false;
    bool isStorage = false;
    bool generatesMips = false;
};

class iTexture : public iNative {
public:
    // The region's sizes are not 0.
    virtual void Write(const sTextureRegion& region, std::span<const std::byte> pixels) = 0;
    virtual void GenerateMips() = 0;
};

class iSampler : public iNative {};

// One mip and layer of a texture, or one slice if it is 3D.
struct sSubresource {
    const iTexture* texture = nullptr;
    std::uint32_t mip = 0;
    std::uint32_t layer = 0;

    bool operator==(const sSubresource&) const = default;
};

struct sTargetSpecification {
    std::vector<sSubresource> colors;
    std::vector<sSubresource> resolves; // one for each colour, or none
    sSubresource depth;
    glm::uvec2 size{0};
};

struct sClear {
    std::optional<glm::vec4> color;
    std::optional<float> depth;
    std::optional<std::uint8_t> stencil;
};

// Clear and Resolve ignore, and may change, whatever is bound.
class iTarget : public iNative {
public:
    // Also unbinds any texture that the API would take for a hazard.
    virtual void Bind(const sRectangle& viewport, const sRectangle& scissor) = 0;
    virtual void Clear(const sClear& clear) = 0;
    virtual void Resolve() = 0;
};

// A readback's shape is that of an image, or has a format of None and a number of bytes for its width.
inline std::size_t ReadbackBytes(const sImageShape& shape) {
    return shape.format == eFormat::None ? shape.width : static_cast<std::size_t>(shape.Bytes());
}

class iReadback : public iNative {
public:
    // For a readback of an image: a whole mip of one layer, or of a 3D texture.
    virtual void Copy(const sSubresource& source) = 0;
    // For a readback of bytes.
    virtual void Copy(const iBuffer& source, std::size_t offset) = 0;
    virtual bool IsReady() = 0;
    virtual cResult Read(std::span<std::byte> output) = 0;
};

class iProgram : public iNative {
public:
    // For a compute program, also unbinds any target or texture that the API would take for a hazard.
    virtual void Bind() = 0;
};

struct sPipelineSpecification {
    cRenderState state;
    std::uint8_t outputMask = 0; // the colour targets that the shader writes
    bool isMirrored = false;     // front faces have the other winding
    bool isMultisampled = false;

    bool operator==(const sPipelineSpecification&) const = default;
};

class iPipeline : public iNative {
public:
    virtual void Bind() = 0;
};

struct sVertexElement {
    std::uint32_t location = 0;
    eVertexFormat format = eVertexFormat::Float4;
    std::uint32_t offset = 0;
    bool isPerObject = false;

    bool operator==(const sVertexElement&) const = default;
};

struct sVertexSource {
    const iBuffer* buffer = nullptr;
    std::uint32_t offset = 0;
    std::uint32_t stride = 0;

    bool operator==(const sVertexSource&) const = default;
};

struct sGeometryBinding {
    sVertexSource vertices;
    sVertexSource objects;
    const iBuffer* indices = nullptr;
    std::uint32_t indexSize = 0;
    ePrimitive primitive = ePrimitive::Triangle;

    bool operator==(const sGeometryBinding&) const = default;
};

class iVertexInput : public iNative {
public:
    virtual void Bind(const sGeometryBinding& geometry) = 0;
};

// Laid out as both APIs' indirect draws expect.
struct sDrawCommand {
    std::uint32_t indexCount;
    std::uint32_t instanceCount;
    std::uint32_t firstIndex;
    std::uint32_t baseVertex;
    std::uint32_t baseInstance;
};

// The GPU's clock at points in one frame.
class iTimestamps : public iNative {
public:
    // Indices count up from 0, which starts over.
    virtual cResult Write(std::uint32_t index) = 0;
    virtual void Finish() = 0;
    // False until the GPU has passed them all. If its clock was unsteady, `seconds` is emptied.
    virtual bool Read(std::vector<double>& seconds) = 0;
};

class iBackend : public iNative {
public:
    virtual const sDeviceInfo& Info() const = 0;
    virtual eWinding FrontFace() const = 0;
    virtual std::uint32_t ConstantAlignment() const = 0;
    virtual sFormatSupport Support(eFormat format) const = 0;

    virtual cResult CreateBuffer(eBufferUse use, std::size_t size, std::string_view name,
                                 std::unique_ptr<iBuffer>& buffer) = 0;
    virtual cResult CreateStream(eBufferUse use, std::size_t size, std::string_view name,
                                 std::unique_ptr<iStream>& stream) = 0;
    virtual cResult CreateTexture(const sTextureSpecification& specification, std::string_view name,
                                  std::unique_ptr<iTexture>& texture) = 0;
    virtual cResult CreateSampler(const sSampler& settings, bool compares, std::unique_ptr<iSampler>& sampler) = 0;
    virtual cResult CreateTarget(const sTargetSpecification& specification, std::string_view name,
                                 std::unique_ptr<iTarget>& target) = 0;
    virtual cResult CreateReadback(const sImageShape& shape, std::unique_ptr<iReadback>& readback) = 0;
    virtual cResult CreateProgram(const sShaderPackage& package, std::unique_ptr<iProgram>& program) = 0;
    virtual cResult CreatePipeline(const sPipelineSpecification& specification,
                                   std::unique_ptr<iPipeline>& pipeline) = 0;
    virtual cResult CreateVertexInput(const iProgram& program, std::span<const sVertexElement> elements,
                                      std::unique_ptr<iVertexInput>& input) = 0;
    virtual cResult CreateTimestamps(std::unique_ptr<iTimestamps>& timestamps) = 0;

    // These bind for the kind of program, graphics or compute, that is bound.
    virtual void BindConstants(std::uint32_t slot, const iBuffer& buffer, std::uint32_t offset, std::uint32_t size) = 0;
    virtual void BindTexture(std::uint32_t slot, const iTexture& texture) = 0;
    virtual void BindSampler(std::uint32_t slot, const iSampler& sampler) = 0;
    virtual void BindStorage(std::uint32_t slot, const iBuffer& buffer, bool isWritten) = 0;
    virtual void BindImage(std::uint32_t slot, const iTexture& texture, std::uint32_t mip) = 0;

    // Adds the API calls that it makes to `calls`.
    virtual cResult Draw(std::span<const sDrawCommand> commands, std::uint32_t& calls) = 0;
    virtual void DrawIndirect(const iBuffer& arguments) = 0;
    // Takes the counts from `arguments`, if given. Whatever comes later sees what the shader wrote.
    virtual void Dispatch(glm::uvec3 groups, const iBuffer* arguments) = 0;

    virtual void BeginMarker(std::string_view name) = 0;
    virtual void EndMarker() = 0;

    // Shows `frame` in the window, at the frame's size. Without either, it only sends the work on its way.
    // With both, it then waits until fewer frames are unfinished than the options' latency.
    virtual cResult Present(const iTexture* frame, bool vsync) = 0;
    virtual void WaitUntilIdle() = 0;
    // DeviceLost, or any error that the driver has raised since the last call.
    virtual cResult Status() = 0;
};

// A marker around a block of code, if it has a name.
class cMarker {
public:
    cMarker(iBackend& backend, std::string_view name) : m_backend(name.empty() ? nullptr : &backend) {
        if (m_backend != nullptr)
            m_backend->BeginMarker(name);
    }
    cMarker(const cMarker&) = delete;
    cMarker& operator=(const cMarker&) = delete;
    ~cMarker() {
        if (m_backend != nullptr)
            m_backend->EndMarker();
    }

private:
    iBackend* m_backend;
};

struct sBackendOptions {
    bool debug = false;
    std::optional<std::filesystem::path> shaderCache;
    bool isUnderRenderDoc = false;
    std::string adapter; // empty for the fastest that works
    std::uint32_t frameLatency = 1;
};

cResult ListDirect3DAdapters(std::vector<sAdapter>& adapters);
cResult ListOpenGLAdapters(std::vector<sAdapter>& adapters);

cResult CreateDirect3DBackend(const sSurface& surface, const sBackendOptions& options,
                              std::unique_ptr<iBackend>& backend);
cResult CreateOpenGLBackend(const sSurface& surface, const sBackendOptions& options,
                            std::unique_ptr<iBackend>& backend);

// Makes a `Concrete`, which takes `owner` and has an Initialize, and hands it over only if that succeeds.
template <typename Concrete, typename Interface, typename Owner, typename... Arguments>
cResult CreateNative(std::unique_ptr<Interface>& output, Owner& owner, const Arguments&... arguments) {
    auto native = std::make_unique<Concrete>(owner);
    DIHEDRAL_TRY(native->Initialize(arguments...));
    output = std::move(native);
    return {};
}

inline bool NamesSoftwareRasterizer(std::string_view renderer) {
    return renderer.find("llvmpipe") != renderer.npos || renderer.find("softpipe") != renderer.npos ||
           renderer.find("SwiftShader") != renderer.npos || renderer.find("Basic Render Driver") != renderer.npos;
}

// Looks an enumerator up in a table that is in the enumeration's order.
template <typename Table, typename Enum>
auto Translate(const Table& table, Enum value) {
    return table[static_cast<std::size_t>(value)];
}

} // namespace dihedral::Internal
