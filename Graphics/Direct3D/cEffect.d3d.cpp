#include "cBackend.d3d.h"

namespace dihedral::Internal::Direct3D {
namespace {

D3D11_BLEND_DESC DescribeBlend(const sPipelineSpecification& pipeline) {
    constexpr std::array colorFactors{D3D11_BLEND_ZERO,         D3D11_BLEND_ONE,
                                      D3D11_BLEND_SRC_COLOR,    D3D11_BLEND_INV_SRC_COLOR,
                                      D3D11_BLEND_SRC_ALPHA,    D3D11_BLEND_INV_SRC_ALPHA,
                                      D3D11_BLEND_DEST_COLOR,   D3D11_BLEND_INV_DEST_COLOR,
                                      D3D11_BLEND_DEST_ALPHA,   D3D11_BLEND_INV_DEST_ALPHA,
                                      D3D11_BLEND_BLEND_FACTOR, D3D11_BLEND_INV_BLEND_FACTOR};
    // For alpha, Direct3D refuses the colour factors, which OpenGL takes to mean the alpha ones.
    constexpr std::array alphaFactors{D3D11_BLEND_ZERO,         D3D11_BLEND_ONE,
                                      D3D11_BLEND_SRC_ALPHA,    D3D11_BLEND_INV_SRC_ALPHA,
                                      D3D11_BLEND_SRC_ALPHA,    D3D11_BLEND_INV_SRC_ALPHA,
                                      D3D11_BLEND_DEST_ALPHA,   D3D11_BLEND_INV_DEST_ALPHA,
                                      D3D11_BLEND_DEST_ALPHA,   D3D11_BLEND_INV_DEST_ALPHA,
                                      D3D11_BLEND_BLEND_FACTOR, D3D11_BLEND_INV_BLEND_FACTOR};
    constexpr std::array operations{D3D11_BLEND_OP_ADD, D3D11_BLEND_OP_SUBTRACT, D3D11_BLEND_OP_REV_SUBTRACT,
                                    D3D11_BLEND_OP_MIN, D3D11_BLEND_OP_MAX};
    const sBlend& blend = pipeline.state.blend;
    D3D11_BLEND_DESC description{pipeline.state.alphaToCoverage, TRUE, {}};
    for (std::uint32_t target = 0; target < ShaderLimits::colorTargets; ++target) {
        const bool isWritten = (pipeline.outputMask >> target & 1) != 0;
        description.RenderTarget[target] = {isWritten && blend.IsEnabled(),
                                            Translate(colorFactors, blend.color.source),
                                            Translate(colorFactors, blend.color.target),
                                            Translate(operations, blend.color.operation),
                                            Translate(alphaFactors, blend.alpha.source),
                                            Translate(alphaFactors, blend.alpha.target),
                                            Translate(operations, blend.alpha.operation),
                                            isWritten ? pipeline.state.colorMask : std::uint8_t{0}};
    }
    return description;
}

D3D11_DEPTH_STENCIL_DESC DescribeDepthStencil(const cRenderState& state) {
    const auto describeFace = [](const sStencilFace& face) -> D3D11_DEPTH_STENCILOP_DESC {
        constexpr std::array operations{D3D11_STENCIL_OP_KEEP,     D3D11_STENCIL_OP_ZERO,     D3D11_STENCIL_OP_REPLACE,
                                        D3D11_STENCIL_OP_INCR_SAT, D3D11_STENCIL_OP_DECR_SAT, D3D11_STENCIL_OP_INVERT,
                                        D3D11_STENCIL_OP_INCR,     D3D11_STENCIL_OP_DECR};
        return {Translate(operations, face.onFail), Translate(operations, face.onDepthFail),
                Translate(operations, face.onPass), ComparisonOf(face.test)};
    };
    return {state.depthWrite || state.depthTest != eCompare::Always,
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
    description.FrontCounterClockwise = pipeline.isMirrored;
    description.DepthBias = pipeline.state.depthBias;
    description.SlopeScaledDepthBias = pipeline.state.slopeDepthBias;
    description.DepthClipEnable = TRUE;
    description.ScissorEnable = TRUE;
    description.MultisampleEnable = pipeline.isMultisampled;
    return description;
}

class cPipeline final : public iPipeline {
public:
    explicit cPipeline(cBackend& backend) : m_backend(backend) {}

    cResult Initialize(const sPipelineSpecification& pipeline) {
        m_blendConstant = pipeline.state.blend.constant;
        m_stencilReference = pipeline.state.stencil.reference;
        const D3D11_BLEND_DESC blend = DescribeBlend(pipeline);
        const D3D11_DEPTH_STENCIL_DESC depthStencil = DescribeDepthStencil(pipeline.state);
        const D3D11_RASTERIZER_DESC rasterizer = DescribeRasterizer(pipeline);
        DIHEDRAL_TRY(m_backend.Check(m_backend.Device().CreateBlendState(&blend, &m_blend), "CreateBlendState"));
        DIHEDRAL_TRY(m_backend.Check(m_backend.Device().CreateDepthStencilState(&depthStencil, &m_depthStencil),
                                     "CreateDepthStencilState"));
        return m_backend.Check(m_backend.Device().CreateRasterizerState(&rasterizer, &m_rasterizer),
                               "CreateRasterizerState");
    }

    void Bind() override {
        m_backend.Context().OMSetBlendState(m_blend.Get(), &m_blendConstant.r, 0xFFFFFFFF);
        m_backend.Context().OMSetDepthStencilState(m_depthStencil.Get(), m_stencilReference);
        m_backend.Context().RSSetState(m_rasterizer.Get());
    }

private:
    cBackend& m_backend;
    ComPtr<ID3D11BlendState> m_blend;
    ComPtr<ID3D11DepthStencilState> m_depthStencil;
    ComPtr<ID3D11RasterizerState> m_rasterizer;
    glm::vec4 m_blendConstant{0};
    UINT m_stencilReference = 0;
};

} // namespace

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

void cProgram::Bind() {
    ID3D11DeviceContext1& context = m_backend.Context();
    if (m_compute) {
        m_backend.UnbindViews();
        m_backend.BindForCompute();
        context.OMSetRenderTargets(0, nullptr, nullptr);
        context.CSSetShader(m_compute.Get(), nullptr, 0);
    } else {
        context.VSSetShader(m_vertex.Get(), nullptr, 0);
        context.PSSetShader(m_pixel.Get(), nullptr, 0);
    }
}

cResult cBackend::CreateProgram(const sShaderPackage& package, std::unique_ptr<iProgram>& program) {
    return CreateNative<cProgram>(program, *this, package);
}

cResult cBackend::CreatePipeline(const sPipelineSpecification& specification, std::unique_ptr<iPipeline>& pipeline) {
    return CreateNative<cPipeline>(pipeline, *this, specification);
}

void cBackend::Dispatch(glm::uvec3 groups, const iBuffer* arguments) {
    if (arguments != nullptr)
        m_context->DispatchIndirect(cBuffer::Of(*arguments).Resource(), 0);
    else
        m_context->Dispatch(groups.x, groups.y, groups.z);
    UnbindViews();
}

} // namespace dihedral::Internal::Direct3D
