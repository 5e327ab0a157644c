#pragma once

#include "../Backend/EntryPoints.h"
#include "Adapters.d3d.h"
#include "cCompiler.d3d.h"
#include "cSharing.d3d.h"

#include <d3d11_1.h>
#include <wrl/client.h>

#include <array>

namespace dihedral::Internal::Direct3D {

void SetName(ID3D11DeviceChild* object, std::string_view name);

// Depth and sRGB textures are typeless, so that they can be viewed in two formats.
struct sPixelFormat {
    DXGI_FORMAT resource;
    DXGI_FORMAT target;
    DXGI_FORMAT sampled;
};

sPixelFormat PixelFormatOf(eFormat format);

inline D3D11_COMPARISON_FUNC ComparisonOf(eCompare compare) {
    return Translate(std::array{D3D11_COMPARISON_NEVER, D3D11_COMPARISON_LESS, D3D11_COMPARISON_EQUAL,
                                D3D11_COMPARISON_LESS_EQUAL, D3D11_COMPARISON_GREATER, D3D11_COMPARISON_NOT_EQUAL,
                                D3D11_COMPARISON_GREATER_EQUAL, D3D11_COMPARISON_ALWAYS},
                     compare);
}

class cBackend;
class cTarget;
struct sPipeline;

void BindTarget(const iTarget& target);

// A point in the command stream to wait for.
class cFence {
public:
    cResult Initialize(const cBackend& backend);
    void Set();
    // A failure counts as having passed, so that nothing waits for a lost device.
    bool HasPassed() const { return !m_isSet || m_context->GetData(m_event.Get(), nullptr, 0, 0) != S_FALSE; }
    void Wait() const;

private:
    ID3D11DeviceContext* m_context = nullptr;
    ComPtr<ID3D11Query> m_event;
    bool m_isSet = false;
};

class cBuffer final : public iBuffer {
public:
    explicit cBuffer(cBackend& backend) : m_backend(backend) {}

    cResult Initialize(eBufferUse use, D3D11_USAGE usage, std::size_t size, std::string_view name);
    void Write(std::size_t offset, std::span<const std::byte> bytes) override;
    void Copy(std::size_t offset, const iBuffer& source, std::size_t sourceOffset, std::size_t size) override;

    static const cBuffer& Of(const iBuffer& buffer) { return static_cast<const cBuffer&>(buffer); }
    ID3D11Buffer* Resource() const { return m_buffer.Get(); }
    ID3D11ShaderResourceView* ReadView() const { return m_readView.Get(); }
    ID3D11UnorderedAccessView* WriteView() const { return m_writeView.Get(); }

private:
    cResult CreateReadView(DXGI_FORMAT format, UINT elements);

    cBackend& m_backend;
    ComPtr<ID3D11Buffer> m_buffer;
    ComPtr<ID3D11ShaderResourceView> m_readView;
    ComPtr<ID3D11UnorderedAccessView> m_writeView;
};

class cTexture final : public iTexture {
public:
    explicit cTexture(cBackend& backend) : m_backend(backend) {}

    // A staging texture is only for the CPU to read, and has no views.
    cResult Initialize(const sTextureSpecification& specification, std::string_view name, bool isStaging = false);
    // In place of Initialize: describes the game's texture, and stands for it.
    cResult Wrap(ID3D11Resource& resource, eFormat format, sTextureSpecification& specification,
                 sTextureAbilities& abilities);
    void Write(const sTextureRegion& region, std::span<const std::byte> pixels) override;
    void GenerateMips() override;
    void CopyLayers(std::uint32_t layer, const iTexture& source, std::uint32_t sourceLayer,
                    std::uint32_t count) override;
    void Copy(const sTextureRegion& to, const iTexture& source, const sTextureRegion& from) override;
    cResult CreateView(const sViewShape& shape, std::unique_ptr<iTexture>& view) const override;

    static const cTexture& Of(const iTexture& texture) { return static_cast<const cTexture&>(texture); }
    ID3D11Resource* Resource() const { return m_resource.Get(); }
    ID3D11ShaderResourceView* ReadView() const { return m_readView.Get(); }
    ID3D11UnorderedAccessView* WriteView(std::uint32_t mip) const { return m_writeViews[mip].Get(); }
    const sImageShape& Shape() const { return m_specification.shape; }
    const sPixelFormat& Formats() const { return m_formats; }
    bool IsMultisampled() const { return m_specification.samples > 1; }
    UINT Subresource(std::uint32_t mip, std::uint32_t layer) const { return layer * Shape().mips + mip; }

private:
    const D3D11_BOX* BoxOf(const sTextureRegion& region, D3D11_BOX& box) const;
    cResult CreateResource(bool isStaging);
    cResult CreateReadView(const sViewShape& shape, ComPtr<ID3D11ShaderResourceView>& view) const;
    cResult CreateViews();

    cBackend& m_backend;
    sTextureSpecification m_specification;
    sPixelFormat m_formats{};
    ComPtr<ID3D11Resource> m_resource;
    ComPtr<ID3D11ShaderResourceView> m_readView;
    ComPtr<ID3D11ShaderResourceView> m_facesView;
    std::vector<ComPtr<ID3D11UnorderedAccessView>> m_writeViews;
};

class cProgram final : public iProgram {
public:
    explicit cProgram(cBackend& backend) : m_backend(backend) {}

    cResult Initialize(const sShaderPackage& package);
    void Bind() const;
    // Pipelines with equal elements share one, which lives as long as the program.
    cResult FindInputLayout(const std::vector<sVertexElement>& elements, ID3D11InputLayout*& layout);

private:
    cBackend& m_backend;
    std::vector<std::byte> m_vertexBytecode; // which input layouts are checked against
    std::vector<std::pair<std::vector<sVertexElement>, ComPtr<ID3D11InputLayout>>> m_inputLayouts;
    ComPtr<ID3D11VertexShader> m_vertex;
    ComPtr<ID3D11PixelShader> m_pixel;
    ComPtr<ID3D11ComputeShader> m_compute;
};

class cBackend final : public iBackend {
public:
    cBackend() = default;
    ~cBackend() override;

    cResult Initialize(const sBackendOptions& options);

    const sDeviceInfo& Info() const override { return m_info; }
    eWinding FrontFace() const override { return eWinding::Clockwise; }
    std::uint32_t ConstantAlignment() const override { return 256; }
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
    cSharing* Sharing() override { return &m_sharing; }
    cResult Status() override;

    ID3D11Device& Device() const { return *m_device.Get(); }
    ID3D11DeviceContext1& Context() const { return *m_context.Get(); }
    cCompiler& Compiler() { return m_compiler; }
    // Gives the context the state of a new one.
    void ClearState();
    // Whether a buffer that shaders read through a view can be mapped without discarding it.
    bool CanAppendToViewedBuffers() const { return m_canAppendToViewedBuffers; }
    // Unless `query` has one already.
    cResult CreateQueryOf(D3D11_QUERY kind, ComPtr<ID3D11Query>& query) const;
    // Success, or the failure that `result` stands for. `call` is what returned it.
    cResult Check(HRESULT result, std::string_view call) const;

private:
    cResult CreateDevice(PFN_D3D11_CREATE_DEVICE create, const Adapter& adapter, bool debug);
    cResult JoinGameDevice(ID3D11Device& device);
    // For `m_device`, once there is one.
    cResult DescribeDevice(const Adapter& adapter, const ComPtr<ID3D11DeviceContext>& context);
    // Direct3D refuses to read what is bound for writing, and the other way round.
    void UnbindViews();
    void BindReadView(UINT slot, ID3D11ShaderResourceView* view);
    void BindWriteView(UINT slot, ID3D11UnorderedAccessView* view);
    void BindPixelWrites();
    void LogDriverMessages();

    cCompiler m_compiler;
    ComPtr<ID3D11Device> m_device;
    ComPtr<ID3D11DeviceContext1> m_context;
    ComPtr<ID3DUserDefinedAnnotation> m_annotation;
    ComPtr<ID3D11InfoQueue> m_messages;
    cFence m_idle;
    ComPtr<IDXGIAdapter1> m_adapter;
    sDeviceInfo m_info;
    bool m_canAppendToViewedBuffers = false;
    cSharing m_sharing{*this};
    std::optional<cLoan> m_passLoan;          // also of a dispatch
    std::unique_ptr<cProgram> m_sampleLoader; // made at the first LoadSamples

    const cTarget* m_target = nullptr;     // of the pass that has begun
    const sPipeline* m_pipeline = nullptr; // the last that it has bound
    UINT m_stencilReference = 0;
    bool m_isCompute = false;
    UINT m_readViewCount = 0; // slots from 0 that may hold a view for drawing
    std::array<ID3D11UnorderedAccessView*, ShaderLimits::storageSlots> m_pixelWrites{}; // by register
    UINT m_pixelWriteCount = 0; // registers from the last that may hold one
};

} // namespace dihedral::Internal::Direct3D
