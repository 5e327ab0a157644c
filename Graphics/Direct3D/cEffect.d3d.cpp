#include "cBackend.d3d.h"

namespace dihedral::Internal::Direct3D {
namespace {

D3D11_BLEND_DESC DescribeBlend(const sFixedState& state) {
    constexpr std::array colorFactors{D3D11_BLEND_ZERO,         D3D11_BLEND_ONE,
                                      D3D11_BLEND_SRC_COLOR,    D3D11_BLEND_INV_SRC_COLOR,
                                      D3D11_BLEND_SRC_ALPHA,    D3D11_BLEND_INV_SRC_ALPHA,
                                      D3D11_BLEND_DEST_COLOR,   D3D11_BLEND_INV_DEST_COLOR,
                                      D3D11_BLEND_DEST_ALPHA,   D3D11_BLEND_INV_DEST_ALPHA,
                                      D3D11_BLEND_BLEND_FACTOR, D3D11_BLEND_INV_BLEND_FACTOR,
                                      D3D11_BLEND_SRC1_COLOR,   D3D11_BLEND_INV_SRC1_COLOR,
                                      D3D11_BLEND_SRC1_ALPHA,   D3D11_BLEND_INV_SRC1_ALPHA};
    // For alpha, Direct3D refuses the colour factors, which OpenGL takes to mean the alpha ones.
    constexpr std::array alphaFactors{D3D11_BLEND_ZERO,         D3D11_BLEND_ONE,
                                      D3D11_BLEND_SRC_ALPHA,    D3D11_BLEND_INV_SRC_ALPHA,
                                      D3D11_BLEND_SRC_ALPHA,    D3D11_BLEND_INV_SRC_ALPHA,
                                      D3D11_BLEND_DEST_ALPHA,   D3D11_BLEND_INV_DEST_ALPHA,
                                      D3D11_BLEND_DEST_ALPHA,   D3D11_BLEND_INV_DEST_ALPHA,
                                      D3D11_BLEND_BLEND_FACTOR, D3D11_BLEND_INV_BLEND_FACTOR,
                                      D3D11_BLEND_SRC1_ALPHA,   D3D11_BLEND_INV_SRC1_ALPHA,
                                      D3D11_BLEND_SRC1_ALPHA,   D3D11_BLEND_INV_SRC1_ALPHA};
    constexpr std::array operations{D3D11_BLEND_OP_ADD, D3D11_BLEND_OP_SUBTRACT, D3D11_BLEND_OP_REV_SUBTRACT,
                                    D3D11_BLEND_OP_MIN, D3D11_BLEND_OP_MAX};
    D3D11_BLEND_DESC description{state.alphaToCoverage, TRUE, {}};
    for (std::uint32_t target = 0; target < ShaderLimits::colorTargets; ++target) {
        const sBlend& blend = state.blends[target];
        description.RenderTarget[target] = {blend.IsEnabled(),
                                            Translate(colorFactors, blend.color.source),
                                            Translate(colorFactors, blend.color.target),
                                            Translate(operations, blend.color.operation),
                                            Translate(alphaFactors, blend.alpha.source),
                                            Translate(alphaFactors, blend.alpha.target),
                                            Translate(operations, blend.alpha.operation),
                                            state.colorMasks[target]};
    }
    return description;
}

D3D11_DEPTH_STENCIL_DESC DescribeDepthStencil(const sFixedState& state) {
    const auto describeFace = [](const sStencilFace& face) -> D3D11_DEPTH_STENCILOP_DESC {
        constexpr std::array operations{D3D11_STENCIL_OP_KEEP,     D3D11_STENCIL_OP_ZERO,     D3D11_STENCIL_OP_REPLACE,
                                        D3D11_STENCIL_OP_INCR_SAT, D3D11_STENCIL_OP_DECR_SAT, D3D11_STENCIL_OP_INVERT,
                                        D3D11_STENCIL_OP_INCR,     D3D11_STENCIL_OP_DECR};
        return {Translate(operations, face.onFail), Translate(operations, face.onDepthFail),
                Translate(operations, face.onPass), ComparisonOf(face.test)};
    };
    return {state.isDepthEnabled,
            state.depthWrite ? D3D11_DEPTH_WRITE_MASK_ALL : D3D11_DEPTH_WRITE_MASK_ZERO,
            ComparisonOf(state.depthTest),
            state.stencil.IsEnabled(),
            state.stencil.readMask,
            state.stencil.writeMask,
            describeFace(state.stencil.front),
            describeFace(state.stencil.back)};
}

D3D11_RASTERIZER_DESC DescribeRasterizer(const sPipelineSpecification& pipeline) {
    D3D11_RASTERIZER_DESC description{};
    description.FillMode = pipeline.state.wireframe ? D3D11_FILL_WIREFRAME : D3D11_FILL_SOLID;
    description.CullMode =
        Translate(std::array{D3D11_CULL_NONE, D3D11_CULL_FRONT, D3D11_CULL_BACK}, pipeline.state.cull);
    description.FrontCounterClockwise = pipeline.state.isMirrored;
    description.DepthBias = pipeline.state.depthBias;
    description.SlopeScaledDepthBias = pipeline.state.slopeDepthBias;
    description.DepthClipEnable = !pipeline.state.depthClamp;
    description.ScissorEnable = TRUE;
    description.MultisampleEnable = pipeline.targets.samples > 1;
    return description;
}

} // namespace

// Direct3D gives out one state object for each distinct description, so equal parts of two pipelines are one pointer.
struct sPipeline final : iPipeline {
    const cProgram* program = nullptr;
    ID3D11InputLayout* inputLayout = nullptr;
    D3D11_PRIMITIVE_TOPOLOGY topology = D3D11_PRIMITIVE_TOPOLOGY_UNDEFINED;
    ComPtr<ID3D11BlendState> blend;
    glm::vec4 blendConstant{0};
    ComPtr<ID3D11DepthStencilState> depthStencil;
    ComPtr<ID3D11RasterizerState> rasterizer;
};

cResult cProgram::Initialize(const sShaderPackage& package) {
    const auto build = [&](eShaderStage stage, const char* profile, std::vector<std::byte>& bytecode, auto create,
                           auto& shader) -> cResult {
        if (package.Stage(stage).hlsl.empty())
            return {};
        DIHEDRAL_TRY(m_backend.Compiler().BytecodeOf(package, stage, bytecode));
        DIHEDRAL_TRY(
            m_backend.Check((m_backend.Device().*create)(bytecode.data(), bytecode.size(), nullptr, &shader), profile));
        SetName(shader.Get(), package.name);
        return {};
    };
    std::vector<std::byte> bytecode;
    DIHEDRAL_TRY(build(eShaderStage::Vertex, "vs_5_0", m_vertexBytecode, &ID3D11Device::CreateVertexShader, m_vertex));
    DIHEDRAL_TRY(build(eShaderStage::Fragment, "ps_5_0", bytecode, &ID3D11Device::CreatePixelShader, m_pixel));
    return build(eShaderStage::Compute, "cs_5_0", bytecode, &ID3D11Device::CreateComputeShader, m_compute);
}

void cProgram::Bind() const {
    ID3D11DeviceContext1& context = m_backend.Context();
    if (m_compute) {
        context.CSSetShader(m_compute.Get(), nullptr, 0);
    } else {
        context.VSSetShader(m_vertex.Get(), nullptr, 0);
        context.PSSetShader(m_pixel.Get(), nullptr, 0);
    }
}

cResult cBackend::CreateProgram(const sShaderPackage& package, std::unique_ptr<iProgram>& program) {
    return CreateNative<cProgram>(program, *this, package);
}

cResult cBackend::CreateProgramElsewhere(const sShaderPackage& package, std::unique_ptr<iProgram>& program) {
    const bool isFreeThreaded = (m_device->GetCreationFlags() & D3D11_CREATE_DEVICE_SINGLETHREADED) == 0;
    return isFreeThreaded ? CreateProgram(package, program) : cResult{};
}

cResult cBackend::CreatePipeline(iProgram& program, const sPipelineSpecification& specification,
                                 std::unique_ptr<iPipeline>& pipeline) {
    auto made = std::make_unique<sPipeline>();
    auto& stages = static_cast<cProgram&>(program);
    made->program = &stages;
    DIHEDRAL_TRY(stages.FindInputLayout(specification.elements, made->inputLayout));
    made->topology = specification.primitive == ePrimitive::Triangle ? D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST
                     : specification.primitive == ePrimitive::Line   ? D3D11_PRIMITIVE_TOPOLOGY_LINELIST
                                                                     : D3D11_PRIMITIVE_TOPOLOGY_POINTLIST;
    made->blendConstant = specification.state.blends[0].constant;
    const D3D11_BLEND_DESC blend = DescribeBlend(specification.state);
    const D3D11_DEPTH_STENCIL_DESC depthStencil = DescribeDepthStencil(specification.state);
    const D3D11_RASTERIZER_DESC rasterizer = DescribeRasterizer(specification);
    DIHEDRAL_TRY(Check(m_device->CreateBlendState(&blend, &made->blend), "CreateBlendState"));
    DIHEDRAL_TRY(
        Check(m_device->CreateDepthStencilState(&depthStencil, &made->depthStencil), "CreateDepthStencilState"));
    DIHEDRAL_TRY(Check(m_device->CreateRasterizerState(&rasterizer, &made->rasterizer), "CreateRasterizerState"));
    pipeline = std::move(made);
    return {};
}

void cBackend::BindPipeline(const iPipeline& pipeline) {
    const auto& next = static_cast<const sPipeline&>(pipeline);
    const sPipeline* last = std::exchange(m_pipeline, &next);
    if (last == nullptr || last->program != next.program)
        next.program->Bind();
    if (last == nullptr || last->inputLayout != next.inputLayout)
        m_context->IASetInputLayout(next.inputLayout);
    if (last == nullptr || last->topology != next.topology)
        m_context->IASetPrimitiveTopology(next.topology);
    if (last == nullptr || last->blend.Get() != next.blend.Get() || last->blendConstant != next.blendConstant)
        m_context->OMSetBlendState(next.blend.Get(), &next.blendConstant.r, 0xFFFFFFFF);
    if (last == nullptr || last->depthStencil.Get() != next.depthStencil.Get())
        m_context->OMSetDepthStencilState(next.depthStencil.Get(), m_stencilReference);
    if (last == nullptr || last->rasterizer.Get() != next.rasterizer.Get())
        m_context->RSSetState(next.rasterizer.Get());
}

void cBackend::SetStencilReference(std::uint8_t reference) {
    if (std::exchange(m_stencilReference, reference) != reference)
        m_context->OMSetDepthStencilState(m_pipeline->depthStencil.Get(), reference);
}

void cBackend::BeginCompute(const iProgram& program) {
    m_passLoan.emplace(m_sharing, eReach::Everything);
    UnbindViews();
    m_isCompute = true;
    m_context->OMSetRenderTargets(0, nullptr, nullptr);
    static_cast<const cProgram&>(program).Bind();
}

void cBackend::Dispatch(glm::uvec3 groups, const iBuffer* arguments) {
    if (arguments != nullptr)
        m_context->DispatchIndirect(cBuffer::Of(*arguments).Resource(), 0);
    else
        m_context->Dispatch(groups.x, groups.y, groups.z);
}

void cBackend::EndCompute() {
    UnbindViews();
    m_passLoan.reset();
}

} // namespace dihedral::Internal::Direct3D
