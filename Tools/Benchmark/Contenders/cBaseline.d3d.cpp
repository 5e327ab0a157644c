#include "Baselines.h"
#include "cDevice.d3d.h"
#include "cMeshBuffers.d3d.h"

#include <Dihedral/Platform/cClock.h>

#include <cstring>

namespace dihedral::Benchmark::Direct3D {
namespace {

class cBaseline final : public iBaseline {
public:
    explicit cBaseline(const sSortedScene& sorted)
        : m_scene(sorted.scene), m_recipe(m_scene.recipe), m_sorted(sorted), m_meshes(m_device, sorted),
          m_records(sorted.IsTuned() ? D3D11_BIND_VERTEX_BUFFER : D3D11_BIND_CONSTANT_BUFFER),
          m_blocks(sorted.IsTuned() ? D3D11_BIND_SHADER_RESOURCE : D3D11_BIND_CONSTANT_BUFFER) {}

    cResult Initialize() {
        DIHEDRAL_TRY(m_device.Initialize());
        m_context = m_device.Context();
        DIHEDRAL_TRY(CreateTargets());
        DIHEDRAL_TRY(CreateMeshes());
        for (std::uint32_t i = 0; i < (m_recipe.shading == eShading::Plain ? m_recipe.materials : 1); ++i)
            DIHEDRAL_TRY(CreateProgram(i, m_programs.emplace_back()));
        if (m_recipe.HasDepthPass())
            DIHEDRAL_TRY(CreateProgram(casterMaterial, m_casterProgram));
        DIHEDRAL_TRY(m_sorted.IsTuned() ? CreateTextureArrays() : CreateTextures());
        DIHEDRAL_TRY(CreateStaticBuffers());
        m_queries.resize(m_recipe.hasQueries ? framesInFlight * m_sorted.records.size() : 0);
        const D3D11_QUERY_DESC occlusion{D3D11_QUERY_OCCLUSION, 0};
        for (ComPtr<ID3D11Query>& query : m_queries)
            DIHEDRAL_TRY(Check(m_device->CreateQuery(&occlusion, &query), "a query"));
        return SetFixedState();
    }

    void Activate() override {}

    cResult DrawFrame() override {
        m_drawCalls = 0;
        DIHEDRAL_TRY(Upload());
        if (m_recipe.shading == eShading::Shadowed) {
            ID3D11ShaderResourceView* const nothing = nullptr;
            m_context->PSSetShaderResources(1, 1, &nothing);
            m_device.BindTarget(nullptr, m_shadowTarget.Get(), glm::vec2(shadowMapSide));
            m_context->ClearDepthStencilView(m_shadowTarget.Get(), D3D11_CLEAR_DEPTH, 1, 0);
            DIHEDRAL_TRY(DrawPass(m_sorted.depthPass));
            m_device.BindTarget(m_colorTarget.Get(), m_depthTarget.Get(), {frameWidth, frameHeight});
            m_context->PSSetShaderResources(1, 1, m_shadowMap.GetAddressOf());
        }
        constexpr std::array<float, 4> black{0, 0, 0, 1};
        m_context->ClearRenderTargetView(m_colorTarget.Get(), black.data());
        m_context->ClearDepthStencilView(m_depthTarget.Get(), D3D11_CLEAR_DEPTH | D3D11_CLEAR_STENCIL, 1, 0);
        if (m_recipe.hasPrepass)
            DIHEDRAL_TRY(DrawPrepass());
        DIHEDRAL_TRY(DrawPass(m_sorted.mainPass));
        for (cRing* ring : {&m_records, &m_blocks, &m_placements})
            ring->EndFrame(m_device);
        m_meshes.EndFrame();
        ++m_frame;
        m_context->Flush();
        return {};
    }

    cResult WaitForGpu() override { return m_device.WaitUntilIdle(); }

    cResult ReadFrame(sImage& image) override { return m_device.Read(m_color.Get(), image); }

    std::size_t DrawCalls() const override { return m_drawCalls; }

    cResult CreateMeshes() override { return m_meshes.Create(); }

    cResult RewriteMeshes(std::size_t version) override { return m_meshes.Rewrite(version); }

    cResult RewriteTextures(std::size_t version) override {
        const UINT layers = m_sorted.IsTuned() ? pageLayers : 1;
        for (UINT i = 0; i < m_scene.textures[version].size(); ++i)
            m_context->UpdateSubresource(m_textures[i / layers].texture.Get(), i % layers, nullptr,
                                         m_scene.textures[version][i].data(), m_recipe.textureSide * 4, 0);
        return {};
    }

    cResult ClearAndRead(const glm::vec4& color, sImage& image) override {
        if (!m_readTarget)
            DIHEDRAL_TRY(m_device.MakeColorTarget(glm::uvec2(m_recipe.textureSide), m_readColor, m_readTarget));
        m_context->ClearRenderTargetView(m_readTarget.Get(), &color.r);
        return m_device.Read(m_readColor.Get(), image);
    }

    cResult CopyPlacements(double& seconds) override {
        const std::span placements(m_scene.placements);
        return m_placements.Fill(m_device, placements.size_bytes(), [&](std::byte* memory) {
            const cClock clock;
            std::memcpy(memory, placements.data(), placements.size_bytes());
            seconds += clock.Seconds();
        });
    }

private:
    struct sTexture {
        ComPtr<ID3D11Texture2D> texture;
        ComPtr<ID3D11ShaderResourceView> view;
    };

    struct sProgram {
        ComPtr<ID3D11VertexShader> vertexShader;
        ComPtr<ID3D11PixelShader> pixelShader;
    };

    static constexpr UINT recordBytes = sizeof(sSortedScene::Record);
    static constexpr DXGI_FORMAT colorFormat = DXGI_FORMAT_R8G8B8A8_UNORM_SRGB;

    cResult CreateTargets() {
        constexpr glm::uvec2 size(frameWidth, frameHeight);
        DIHEDRAL_TRY(m_device.MakeColorTarget(size, m_color, m_colorTarget));
        DIHEDRAL_TRY(m_device.MakeDepthTarget(size, m_depthTarget));
        m_device.BindTarget(m_colorTarget.Get(), m_depthTarget.Get(), size);
        if (m_recipe.shading != eShading::Shadowed)
            return {};

        ComPtr<ID3D11Texture2D> depth;
        DIHEDRAL_TRY(m_device.MakeTexture(DXGI_FORMAT_R32_TYPELESS, glm::uvec2(shadowMapSide),
                                          D3D11_BIND_DEPTH_STENCIL | D3D11_BIND_SHADER_RESOURCE, nullptr, depth));
        const D3D11_DEPTH_STENCIL_VIEW_DESC target{DXGI_FORMAT_D32_FLOAT, D3D11_DSV_DIMENSION_TEXTURE2D, 0, {}};
        D3D11_SHADER_RESOURCE_VIEW_DESC map{DXGI_FORMAT_R32_FLOAT, D3D11_SRV_DIMENSION_TEXTURE2D, {}};
        map.Texture2D.MipLevels = 1;
        DIHEDRAL_TRY(Check(m_device->CreateDepthStencilView(depth.Get(), &target, &m_shadowTarget), "a target"));
        return Check(m_device->CreateShaderResourceView(depth.Get(), &map, &m_shadowMap), "a view");
    }

    cResult CreateTextures() {
        for (const std::vector<std::uint32_t>& pixels : m_scene.textures[0]) {
            sTexture& made = m_textures.emplace_back();
            DIHEDRAL_TRY(m_device.MakeTexture(colorFormat, glm::uvec2(m_recipe.textureSide), D3D11_BIND_SHADER_RESOURCE,
                                              pixels.data(), made.texture));
            DIHEDRAL_TRY(Check(m_device->CreateShaderResourceView(made.texture.Get(), nullptr, &made.view), "a view"));
        }
        return {};
    }

    cResult CreateTextureArrays() {
        const auto count = static_cast<std::uint32_t>(m_scene.textures[0].size());
        for (std::uint32_t i = 0; i < count; i += pageLayers) {
            sTexture& made = m_textures.emplace_back();
            DIHEDRAL_TRY(m_device.MakeTextureArray(colorFormat, m_recipe.textureSide, std::min(count - i, pageLayers),
                                                   made.texture, made.view));
        }
        return RewriteTextures(0);
    }

    cResult CreateStaticBuffers() {
        constexpr D3D11_USAGE usage = D3D11_USAGE_IMMUTABLE;
        if (m_sorted.IsTuned() && m_recipe.isStatic) {
            DIHEDRAL_TRY(m_device.MakeBuffer(m_sorted.records, D3D11_BIND_VERTEX_BUFFER, usage, m_staticRecords));
            m_device.BindVertices(1, m_staticRecords.Get(), recordBytes);
        }
        if (!m_sorted.lookups.empty()) {
            DIHEDRAL_TRY(m_device.MakeBuffer(m_sorted.lookups, D3D11_BIND_VERTEX_BUFFER, usage, m_lookups));
            m_device.BindVertices(2, m_lookups.Get(), sizeof(sSortedScene::sLookup));
        }
        if (m_recipe.shading != eShading::Surface)
            return {};
        std::vector<std::byte> blocks(m_sorted.BlockBytes());
        m_sorted.WriteBlocks(blocks.data());
        if (!m_sorted.IsTuned())
            return m_device.MakeBuffer(blocks, D3D11_BIND_CONSTANT_BUFFER, usage, m_staticBlocks);
        DIHEDRAL_TRY(m_device.MakeBuffer(blocks, D3D11_BIND_SHADER_RESOURCE, usage, m_staticBlocks));
        DIHEDRAL_TRY(m_device.MakeVectorView(m_staticBlocks.Get(), blocks.size(), m_staticBlocksView));
        m_context->VSSetShaderResources(2, 1, m_staticBlocksView.GetAddressOf());
        return {};
    }

    cResult CreateProgram(std::uint32_t material, sProgram& program) {
        const std::string source = BaselineShader(eApi::Direct3D11, m_sorted.kind, m_recipe, material);
        ID3DBlob* code = nullptr;
        DIHEDRAL_TRY(m_device.MakeVertexShader(source, program.vertexShader, code));
        if (material == 0 || material == casterMaterial)
            DIHEDRAL_TRY(CreateLayout(*code, material == 0 ? m_layout : m_casterLayout));
        return material == casterMaterial ? cResult{} : m_device.MakePixelShader(source, program.pixelShader);
    }

    cResult CreateLayout(ID3DBlob& code, ComPtr<ID3D11InputLayout>& layout) {
        constexpr auto perVertex = D3D11_INPUT_PER_VERTEX_DATA;
        std::vector<D3D11_INPUT_ELEMENT_DESC> elements{
            {"POSITION", 0, DXGI_FORMAT_R32G32B32_FLOAT, 0, offsetof(sVertex, position), perVertex, 0},
            {"COLOR", 0, DXGI_FORMAT_R32G32B32A32_FLOAT, 0, offsetof(sVertex, color), perVertex, 0},
            {"TEXCOORD", 0, DXGI_FORMAT_R32G32_FLOAT, 0, offsetof(sVertex, uv), perVertex, 0},
            {"NORMAL", 0, DXGI_FORMAT_R32G32B32_FLOAT, 0, offsetof(sVertex, normal), perVertex, 0},
            {"TANGENT", 0, DXGI_FORMAT_R32G32B32A32_FLOAT, 0, offsetof(sVertex, tangent), perVertex, 0}};
        if (!m_sorted.lookups.empty())
            elements.push_back({"LOOKUP", 0, DXGI_FORMAT_R32G32_SINT, 2, 0, D3D11_INPUT_PER_INSTANCE_DATA, 1});
        for (UINT column = 0; m_sorted.IsTuned() && column < 4; ++column)
            elements.push_back(
                {"OBJECT", column, DXGI_FORMAT_R32G32B32A32_FLOAT, 1, column * 16, D3D11_INPUT_PER_INSTANCE_DATA, 1});
        return Check(m_device->CreateInputLayout(elements.data(), static_cast<UINT>(elements.size()),
                                                 code.GetBufferPointer(), code.GetBufferSize(), &layout),
                     "an input layout");
    }

    cResult SetFixedState() {
        m_context->IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
        const D3D11_RASTERIZER_DESC counterClockwise{D3D11_FILL_SOLID, D3D11_CULL_BACK, TRUE, 0, 0, 0, TRUE};
        DIHEDRAL_TRY(Check(m_device->CreateRasterizerState(&counterClockwise, &m_rasterizer), "a rasteriser state"));
        m_context->RSSetState(m_rasterizer.Get());

        constexpr auto wrap = D3D11_TEXTURE_ADDRESS_WRAP;
        for (UINT slot = 0; slot < m_samplers.size(); ++slot) {
            const D3D11_FILTER filter =
                slot == 0 ? D3D11_FILTER_MIN_MAG_MIP_LINEAR : D3D11_FILTER_COMPARISON_MIN_MAG_MIP_LINEAR;
            const D3D11_SAMPLER_DESC sampler{
                filter, wrap, wrap, wrap, 0, 1, D3D11_COMPARISON_LESS_EQUAL, {}, 0, D3D11_FLOAT32_MAX};
            DIHEDRAL_TRY(Check(m_device->CreateSamplerState(&sampler, &m_samplers[slot]), "a sampler"));
            m_context->PSSetSamplers(slot, 1, m_samplers[slot].GetAddressOf());
        }
        DIHEDRAL_TRY(m_device.MakeBuffer(m_sorted.mainPass.constants, D3D11_BIND_CONSTANT_BUFFER, D3D11_USAGE_DYNAMIC,
                                         m_passConstants));
        m_context->VSSetConstantBuffers(0, 1, m_passConstants.GetAddressOf());
        if (m_recipe.hasPrepass)
            return CreatePrepassStates();
        return m_recipe.isBlended ? SetBlending() : cResult{};
    }

    cResult CreateReadOnlyDepth(D3D11_COMPARISON_FUNC test) {
        const D3D11_DEPTH_STENCIL_DESC depth{TRUE, D3D11_DEPTH_WRITE_MASK_ZERO, test};
        return Check(m_device->CreateDepthStencilState(&depth, &m_readOnlyDepth), "a depth state");
    }

    cResult CreatePrepassStates() {
        const D3D11_BLEND_DESC writesNoColor{};
        DIHEDRAL_TRY(Check(m_device->CreateBlendState(&writesNoColor, &m_writesNoColor), "a blend state"));
        return CreateReadOnlyDepth(D3D11_COMPARISON_EQUAL);
    }

    cResult SetBlending() {
        DIHEDRAL_TRY(m_device.BindAlphaBlending());
        DIHEDRAL_TRY(CreateReadOnlyDepth(D3D11_COMPARISON_LESS));
        m_context->OMSetDepthStencilState(m_readOnlyDepth.Get(), 0);
        return {};
    }

    // One map a frame, and an offset for each draw, costs less than a map for each draw.
    cResult Upload() {
        const std::span records(m_sorted.records);
        if (m_recipe.ChangesConstants()) {
            DIHEDRAL_TRY(m_blocks.Fill(m_device, m_sorted.BlockBytes(),
                                       [&](std::byte* memory) { m_sorted.WriteBlocks(memory); }));
            if (m_sorted.IsTuned())
                m_context->VSSetShaderResources(2, 1, m_blocks.View());
        }
        if (!m_sorted.IsTuned())
            return m_records.Fill(m_device, records.size() * constantAlignment, [&](std::byte* memory) {
                for (std::size_t i = 0; i < records.size(); ++i)
                    std::memcpy(memory + i * constantAlignment, &records[i], recordBytes);
            });
        if (m_recipe.isStatic)
            return {};
        DIHEDRAL_TRY(m_records.Fill(m_device, records));
        m_device.BindVertices(1, m_records.Buffer(), recordBytes);
        return {};
    }

    void BindConstants(UINT slot, ID3D11Buffer* buffer, UINT index, UINT stride, bool isForPixelsToo = false) {
        const UINT count = stride / 16;
        const UINT first = index * count;
        m_context->VSSetConstantBuffers1(slot, 1, &buffer, &first, &count);
        if (isForPixelsToo)
            m_context->PSSetConstantBuffers1(slot, 1, &buffer, &first, &count);
    }

    void BindMaterial(std::uint32_t material) {
        const bool isCaster = material == casterMaterial;
        const sProgram* program = isCaster ? &m_casterProgram : &m_programs[m_textures.empty() ? material : 0];
        if (program != m_boundProgram) {
            if (isCaster || m_boundProgram == nullptr || m_boundProgram == &m_casterProgram)
                m_context->IASetInputLayout(isCaster ? m_casterLayout.Get() : m_layout.Get());
            m_context->VSSetShader(program->vertexShader.Get(), nullptr, 0);
            m_context->PSSetShader(program->pixelShader.Get(), nullptr, 0);
            m_boundProgram = program;
        }
        if (isCaster || m_textures.empty())
            return;
        m_context->PSSetShaderResources(0, 1, m_textures[material].view.GetAddressOf());
        if (!m_sorted.IsTuned() && m_staticBlocks)
            BindConstants(1, m_staticBlocks.Get(), material, m_sorted.blockStride, true);
    }

    cResult DrawPrepass() {
        m_context->OMSetBlendState(m_writesNoColor.Get(), nullptr, 0xFFFFFFFF);
        m_context->OMSetDepthStencilState(nullptr, 0);
        DIHEDRAL_TRY(DrawPass(m_sorted.depthPass));
        m_context->OMSetBlendState(nullptr, nullptr, 0xFFFFFFFF);
        m_context->OMSetDepthStencilState(m_readOnlyDepth.Get(), 0);
        return {};
    }

    cResult DrawPass(const sSortedScene::sPass& pass) {
        DIHEDRAL_TRY(m_device.Rewrite(m_passConstants.Get(), pass.constants));
        for (const sSortedScene::sRun& run : pass.runs) {
            BindMaterial(run.material);
            if (m_sorted.IsTuned())
                DrawInstanced(run);
            else
                DrawOneByOne(run);
        }
        return {};
    }

    void DrawInstanced(const sSortedScene::sRun& run) {
        m_drawCalls += run.endGroup - run.firstGroup;
        for (std::uint32_t i = run.firstGroup; i < run.endGroup; ++i) {
            const sSortedScene::sGroup& group = m_sorted.groups[i];
            m_context->DrawIndexedInstanced(group.indexCount, group.objects, group.firstIndex,
                                            static_cast<INT>(group.firstVertex), group.firstObject);
        }
    }

    ID3D11Query* BeginQuery(std::size_t object) const {
        ID3D11Query* query = m_queries[object * framesInFlight + m_frame % framesInFlight].Get();
        if (UINT64 samples = 0; m_frame >= framesInFlight)
            m_context->GetData(query, &samples, sizeof samples, D3D11_ASYNC_GETDATA_DONOTFLUSH);
        m_context->Begin(query);
        return query;
    }

    void DrawOneByOne(const sSortedScene::sRun& run) {
        const bool hasBlocks = m_recipe.ChangesConstants();
        for (std::uint32_t i = run.firstGroup; i < run.endGroup; ++i) {
            const sSortedScene::sGroup group = m_sorted.groups[i];
            m_meshes.Bind(m_sorted.groupMeshes[i]);
            m_drawCalls += group.objects;
            for (std::uint32_t object = group.firstObject; object < group.firstObject + group.objects; ++object) {
                // The pixel shader reads only the tint, which a group's objects share.
                if (hasBlocks)
                    BindConstants(1, m_blocks.Buffer(), object, m_sorted.blockStride, object == group.firstObject);
                BindConstants(2, m_records.Buffer(), object, constantAlignment);
                ID3D11Query* query = m_recipe.hasQueries ? BeginQuery(object) : nullptr;
                m_context->DrawIndexed(group.indexCount, 0, 0);
                if (query != nullptr)
                    m_context->End(query);
            }
        }
    }

    const sScene& m_scene;
    const sRecipe& m_recipe;
    const sSortedScene& m_sorted;
    cDevice m_device;
    ID3D11DeviceContext1* m_context = nullptr;
    ComPtr<ID3D11Texture2D> m_color;
    ComPtr<ID3D11RenderTargetView> m_colorTarget;
    ComPtr<ID3D11Texture2D> m_readColor;
    ComPtr<ID3D11RenderTargetView> m_readTarget;
    ComPtr<ID3D11DepthStencilView> m_depthTarget;
    ComPtr<ID3D11DepthStencilView> m_shadowTarget;
    ComPtr<ID3D11ShaderResourceView> m_shadowMap;
    ComPtr<ID3D11RasterizerState> m_rasterizer;
    ComPtr<ID3D11BlendState> m_writesNoColor;
    ComPtr<ID3D11DepthStencilState> m_readOnlyDepth;
    std::array<ComPtr<ID3D11SamplerState>, 2> m_samplers;
    ComPtr<ID3D11Buffer> m_passConstants;
    ComPtr<ID3D11Buffer> m_staticRecords;
    ComPtr<ID3D11Buffer> m_lookups;
    ComPtr<ID3D11Buffer> m_staticBlocks;
    ComPtr<ID3D11ShaderResourceView> m_staticBlocksView;
    ComPtr<ID3D11InputLayout> m_layout;
    ComPtr<ID3D11InputLayout> m_casterLayout;
    sProgram m_casterProgram;
    std::vector<sProgram> m_programs;
    std::vector<sTexture> m_textures;
    cMeshBuffers m_meshes;
    cRing m_records;
    cRing m_blocks;
    cRing m_placements{D3D11_BIND_VERTEX_BUFFER};
    const sProgram* m_boundProgram = nullptr;
    std::size_t m_drawCalls = 0;
    std::vector<ComPtr<ID3D11Query>> m_queries;
    std::size_t m_frame = 0;
};

} // namespace
} // namespace dihedral::Benchmark::Direct3D

dihedral::cResult dihedral::Benchmark::CreateDirect3DBaseline(const sSortedScene& sorted,
                                                              std::unique_ptr<iBaseline>& baseline) {
    return CreateInitialized<Direct3D::cBaseline>(sorted, baseline);
}
