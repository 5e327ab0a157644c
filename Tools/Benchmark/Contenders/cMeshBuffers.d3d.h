#pragma once

#include "cDevice.d3d.h"

namespace dihedral::Benchmark::Direct3D {

/// A baseline's geometry. Direct has two buffers for each mesh. Tuned pools all in two, which stay bound.
class cMeshBuffers {
public:
    cMeshBuffers(const cDevice& device, const sSortedScene& sorted)
        : m_device(device), m_sorted(sorted), m_recipe(sorted.scene.recipe) {}

    /// Replaces any meshes that there are. A pool keeps its buffers.
    cResult Create() {
        if (m_sorted.IsTuned())
            return FillPool();
        m_meshes.clear();
        m_bound = none;
        const D3D11_USAGE usage = m_recipe.rewritesMeshes ? D3D11_USAGE_DYNAMIC : D3D11_USAGE_IMMUTABLE;
        for (std::size_t mesh = 0; mesh < m_recipe.meshes; ++mesh)
            DIHEDRAL_TRY(Add(m_sorted.Vertices(mesh), m_sorted.Indices(mesh), usage));
        return {};
    }

    cResult Rewrite(std::size_t version) {
        if (m_sorted.IsTuned()) {
            DIHEDRAL_TRY(m_vertices.Fill(m_device, m_sorted.geometry[version].vertices));
            DIHEDRAL_TRY(m_indices.Fill(m_device, m_sorted.geometry[version].indices));
            BindBuffers(m_vertices.Buffer(), m_indices.Buffer());
            return {};
        }
        for (std::size_t i = 0; i < m_meshes.size(); ++i) {
            DIHEDRAL_TRY(m_device.Rewrite(m_meshes[i].vertices.Get(), m_sorted.Vertices(i, version)));
            DIHEDRAL_TRY(m_device.Rewrite(m_meshes[i].indices.Get(), m_sorted.Indices(i, version)));
        }
        return {};
    }

    void Bind(std::uint32_t mesh) {
        if (std::exchange(m_bound, mesh) != mesh)
            BindBuffers(m_meshes[mesh].vertices.Get(), m_meshes[mesh].indices.Get());
    }

    void EndFrame() {
        m_vertices.EndFrame(m_device);
        m_indices.EndFrame(m_device);
    }

private:
    struct sMesh {
        ComPtr<ID3D11Buffer> vertices;
        ComPtr<ID3D11Buffer> indices;
    };

    static constexpr std::uint32_t none = 0xFFFFFFFF;

    void BindBuffers(ID3D11Buffer* vertices, ID3D11Buffer* indices) const {
        m_device.BindVertices(0, vertices, sizeof(sVertex));
        m_device.Context()->IASetIndexBuffer(indices, DXGI_FORMAT_R16_UINT, 0);
    }

    cResult Add(cBytes vertices, cBytes indices, D3D11_USAGE usage) {
        sMesh& mesh = m_meshes.emplace_back();
        DIHEDRAL_TRY(m_device.MakeBuffer(vertices, D3D11_BIND_VERTEX_BUFFER, usage, mesh.vertices));
        return m_device.MakeBuffer(indices, D3D11_BIND_INDEX_BUFFER, usage, mesh.indices);
    }

    cResult FillPool() {
        const sSortedScene::sGeometry& all = m_sorted.geometry[0];
        if (m_meshes.empty()) {
            DIHEDRAL_TRY(
                Add(all.vertices, all.indices, m_recipe.recreatesMeshes ? D3D11_USAGE_DEFAULT : D3D11_USAGE_IMMUTABLE));
            Bind(0);
            return {};
        }
        m_device.Context()->UpdateSubresource(m_meshes[0].vertices.Get(), 0, nullptr, all.vertices.data(), 0, 0);
        m_device.Context()->UpdateSubresource(m_meshes[0].indices.Get(), 0, nullptr, all.indices.data(), 0, 0);
        return {};
    }

    const cDevice& m_device;
    const sSortedScene& m_sorted;
    const sRecipe& m_recipe;
    std::vector<sMesh> m_meshes;
    cRing m_vertices{D3D11_BIND_VERTEX_BUFFER};
    cRing m_indices{D3D11_BIND_INDEX_BUFFER};
    std::uint32_t m_bound = none;
};

} // namespace dihedral::Benchmark::Direct3D
