#include "cBackend.d3d.h"
#include "cTypedResolve.d3d.h"

namespace dihedral::Internal::Direct3D {
namespace {

D3D11_RENDER_TARGET_VIEW_DESC ColorView(const sSubresource& place) {
    const cTexture& texture = cTexture::Of(*place.texture);
    D3D11_RENDER_TARGET_VIEW_DESC view{texture.Formats().target, D3D11_RTV_DIMENSION_TEXTURE2DMS, {}};
    if (texture.Shape().type == eTextureType::Texture3D) {
        view.ViewDimension = D3D11_RTV_DIMENSION_TEXTURE3D;
        view.Texture3D = {place.mip, place.layer, 1};
    } else if (!texture.IsMultisampled()) {
        view.ViewDimension = texture.Shape().type == eTextureType::Texture2D ? D3D11_RTV_DIMENSION_TEXTURE2D
                                                                             : D3D11_RTV_DIMENSION_TEXTURE2DARRAY;
        view.Texture2DArray = {place.mip, place.layer, 1};
    }
    return view;
}

D3D11_DEPTH_STENCIL_VIEW_DESC DepthView(const sSubresource& place, bool isReadOnly) {
    const cTexture& texture = cTexture::Of(*place.texture);
    D3D11_DEPTH_STENCIL_VIEW_DESC view{texture.Formats().target, D3D11_DSV_DIMENSION_TEXTURE2DMS, 0, {}};
    if (isReadOnly)
        view.Flags =
            D3D11_DSV_READ_ONLY_DEPTH | (Describe(texture.Shape().format).hasStencil ? D3D11_DSV_READ_ONLY_STENCIL : 0);
    if (!texture.IsMultisampled()) {
        view.ViewDimension = texture.Shape().type == eTextureType::Texture2D ? D3D11_DSV_DIMENSION_TEXTURE2D
                                                                             : D3D11_DSV_DIMENSION_TEXTURE2DARRAY;
        view.Texture2DArray = {place.mip, place.layer, 1};
    }
    return view;
}

// Direct3D cannot copy into a multisampled texture, so this draws one triangle over all of it.
sShaderPackage SampleLoader() {
    sShaderPackage package;
    package.name = "Load samples";
    package.stages[static_cast<std::size_t>(eShaderStage::Vertex)].hlsl = R"(
        float4 main(uint corner : SV_VertexID) : SV_Position {
            return float4(corner == 1 ? 3.0 : -1.0, corner == 2 ? -3.0 : 1.0, 0.0, 1.0);
        })";
    package.stages[static_cast<std::size_t>(eShaderStage::Fragment)].hlsl = R"(
        Texture2DArray<float4> source : register(t0);
        float4 main(float4 position : SV_Position) : SV_Target {
            return source.Load(int4(int2(position.xy), 0, 0));
        })";
    return package;
}

} // namespace

class cTarget final : public iTarget {
public:
    explicit cTarget(cBackend& backend) : m_backend(backend) {}

    cResult Initialize(const sTargetSpecification& specification, std::string_view name) {
        m_specification = specification;
        for (const sSubresource& color : specification.colors) {
            D3D11_RENDER_TARGET_VIEW_DESC view = ColorView(color);
            if (!specification.encodesSrgb && view.Format == DXGI_FORMAT_R8G8B8A8_UNORM_SRGB)
                view.Format = DXGI_FORMAT_R8G8B8A8_UNORM;
            if (!specification.encodesSrgb && view.Format == DXGI_FORMAT_B8G8R8A8_UNORM_SRGB)
                view.Format = DXGI_FORMAT_B8G8R8A8_UNORM;
            DIHEDRAL_TRY(m_backend.Check(m_backend.Device().CreateRenderTargetView(
                                             cTexture::Of(*color.texture).Resource(), &view, &m_colors.emplace_back()),
                                         "CreateRenderTargetView"));
            SetName(m_colors.back().Get(), name);
        }
        for (std::size_t i = 0; i < specification.resolves.size(); ++i)
            DIHEDRAL_TRY(m_typedResolves[i].Initialize(m_backend, cTexture::Of(*specification.colors[i].texture)));
        if (specification.depth.texture != nullptr) {
            const D3D11_DEPTH_STENCIL_VIEW_DESC view = DepthView(specification.depth, specification.isDepthReadOnly);
            DIHEDRAL_TRY(m_backend.Check(m_backend.Device().CreateDepthStencilView(
                                             cTexture::Of(*specification.depth.texture).Resource(), &view, &m_depth),
                                         "CreateDepthStencilView"));
            SetName(m_depth.Get(), name);
        }
        return {};
    }

    void Bind() const {
        std::array<ID3D11RenderTargetView*, ShaderLimits::colorTargets> colors{};
        for (std::size_t i = 0; i < m_colors.size(); ++i)
            colors[i] = m_colors[i].Get();
        m_backend.Context().OMSetRenderTargets(static_cast<UINT>(m_colors.size()), colors.data(), m_depth.Get());
    }

    void Clear(const sClear& clear) const {
        for (std::size_t i = 0; clear.color && i < m_colors.size(); ++i)
            m_backend.Context().ClearRenderTargetView(m_colors[i].Get(), &clear.color->r);
        if (!m_depth)
            return;
        const bool clearsStencil =
            clear.stencil && Describe(cTexture::Of(*m_specification.depth.texture).Shape().format).hasStencil;
        if (const UINT parts = (clear.depth ? D3D11_CLEAR_DEPTH : 0) | (clearsStencil ? D3D11_CLEAR_STENCIL : 0);
            parts != 0)
            m_backend.Context().ClearDepthStencilView(m_depth.Get(), parts, clear.depth.value_or(1),
                                                      clear.stencil.value_or(0));
    }

    void Resolve() const {
        for (std::size_t i = 0; i < m_specification.resolves.size(); ++i) {
            const sSubresource& place = m_specification.resolves[i];
            const cTexture& texture = cTexture::Of(*place.texture);
            const UINT subresource = texture.Subresource(place.mip, place.layer);
            ID3D11Resource* samples = cTexture::Of(*m_specification.colors[i].texture).Resource();
            if (m_typedResolves[i].IsNeeded())
                m_typedResolves[i].Resolve(m_backend.Context(), texture.Resource(), subresource, samples);
            else
                m_backend.Context().ResolveSubresource(texture.Resource(), subresource, samples, 0,
                                                       texture.Formats().target);
        }
    }

    // A view of just the place that a colour is resolved into.
    cResult FindResolvedView(std::uint32_t color, ID3D11ShaderResourceView*& view) const {
        const sSubresource& place = m_specification.resolves[color];
        const cTexture& texture = cTexture::Of(*place.texture);
        D3D11_SHADER_RESOURCE_VIEW_DESC read{texture.Formats().sampled, D3D11_SRV_DIMENSION_TEXTURE2DARRAY, {}};
        read.Texture2DArray = {place.mip, 1, place.layer, 1};
        ComPtr<ID3D11ShaderResourceView>& known = m_resolvedViews[color];
        if (!known)
            DIHEDRAL_TRY(m_backend.Check(m_backend.Device().CreateShaderResourceView(texture.Resource(), &read, &known),
                                         "CreateShaderResourceView"));
        view = known.Get();
        return {};
    }

    void BindWholeColor(std::uint32_t color) const {
        const glm::ivec2 size = m_specification.size;
        m_backend.Context().OMSetRenderTargets(1, m_colors[color].GetAddressOf(), nullptr);
        m_backend.SetViewport({0, 0, size.x, size.y}, {0, 0, size.x, size.y});
    }

private:
    cBackend& m_backend;
    sTargetSpecification m_specification;
    std::vector<ComPtr<ID3D11RenderTargetView>> m_colors;
    ComPtr<ID3D11DepthStencilView> m_depth;
    std::array<cTypedResolve, ShaderLimits::colorTargets> m_typedResolves;
    mutable std::array<ComPtr<ID3D11ShaderResourceView>, ShaderLimits::colorTargets> m_resolvedViews;
};

void BindTarget(const iTarget& target) {
    static_cast<const cTarget&>(target).Bind();
}

cResult cBackend::CreateTarget(const sTargetSpecification& specification, std::string_view name,
                               std::unique_ptr<iTarget>& target) {
    return CreateNative<cTarget>(target, *this, specification, name);
}

cResult cBackend::LoadSamples(const iTarget& target, std::uint32_t color) {
    const cLoan loan(m_sharing, eReach::Everything);
    if (!m_sampleLoader)
        DIHEDRAL_TRY(CreateNative<cProgram>(m_sampleLoader, *this, SampleLoader()));
    ID3D11ShaderResourceView* resolved = nullptr;
    DIHEDRAL_TRY(static_cast<const cTarget&>(target).FindResolvedView(color, resolved));
    UnbindViews();
    static_cast<const cTarget&>(target).BindWholeColor(color);
    BindReadView(0, resolved);
    m_sampleLoader->Bind();
    m_context->IASetInputLayout(nullptr);
    m_context->IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    m_context->OMSetBlendState(nullptr, nullptr, 0xFFFFFFFF);
    m_context->RSSetState(nullptr);
    m_context->Draw(3, 0);
    UnbindViews();
    return {};
}

void cBackend::BeginPass(const iTarget& target, const sClear& clear) {
    m_passLoan.emplace(m_sharing, eReach::Everything);
    m_target = &static_cast<const cTarget&>(target);
    m_pipeline = nullptr;
    UnbindViews();
    m_target->Bind();
    m_target->Clear(clear);
}

void cBackend::SetViewport(const sRectangle& viewport, const sRectangle& scissor) {
    const glm::vec4 area(viewport.x, viewport.y, viewport.width, viewport.height);
    const D3D11_VIEWPORT nativeViewport{area.x, area.y, area.z, area.w, 0, 1};
    const D3D11_RECT nativeScissor{scissor.x, scissor.y, scissor.x + scissor.width, scissor.y + scissor.height};
    m_context->RSSetViewports(1, &nativeViewport);
    m_context->RSSetScissorRects(1, &nativeScissor);
}

void cBackend::EndPass(eSamples samples) {
    if (samples == eSamples::Resolve)
        m_target->Resolve();
    m_passLoan.reset();
}

} // namespace dihedral::Internal::Direct3D
