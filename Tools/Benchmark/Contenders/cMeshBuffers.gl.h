#pragma once

#include "Objects.gl.h"

namespace dihedral::Benchmark::OpenGL {

/// A baseline's geometry. Direct has two buffers for each mesh. Tuned pools all in two, which stay bound.
class cMeshBuffers {
public:
    explicit cMeshBuffers(const sSortedScene& sorted) : m_sorted(sorted), m_recipe(sorted.scene.recipe) {}

    /// Replaces any meshes that there are. A pool keeps its buffers.
    void Create() {
        if (m_sorted.IsTuned())
            return FillPool();
        glDeleteBuffers(static_cast<GLsizei>(m_buffers.size()), m_buffers.data());
        m_buffers.clear();
        m_bound = none;
        const GLbitfield flags = m_recipe.rewritesMeshes ? GL_DYNAMIC_STORAGE_BIT : 0;
        for (std::size_t mesh = 0; mesh < m_recipe.meshes; ++mesh) {
            m_buffers.push_back(MakeBuffer(m_sorted.Vertices(mesh), flags));
            m_buffers.push_back(MakeBuffer(m_sorted.Indices(mesh), flags));
        }
    }

    cResult Rewrite(std::size_t version) {
        if (m_sorted.IsTuned()) {
            DIHEDRAL_TRY(m_vertices.Fill(m_sorted.geometry[version].vertices));
            DIHEDRAL_TRY(m_indices.Fill(m_sorted.geometry[version].indices));
            BindBuffers(m_vertices.Buffer(), m_indices.Buffer());
            return {};
        }
        for (std::size_t mesh = 0; mesh < m_recipe.meshes; ++mesh) {
            WriteBuffer(m_buffers[2 * mesh], m_sorted.Vertices(mesh, version));
            WriteBuffer(m_buffers[2 * mesh + 1], m_sorted.Indices(mesh, version));
        }
        return {};
    }

    void Bind(std::uint32_t mesh) {
        if (std::exchange(m_bound, mesh) != mesh)
            BindBuffers(m_buffers[2 * mesh], m_buffers[2 * mesh + 1]);
    }

    void EndFrame() {
        m_vertices.EndFrame();
        m_indices.EndFrame();
    }

private:
    static constexpr std::uint32_t none = 0xFFFFFFFF;

    static void BindBuffers(GLuint vertices, GLuint indices) {
        glBindVertexBuffer(0, vertices, 0, sizeof(sVertex));
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
    }

    void FillPool() {
        const sSortedScene::sGeometry& all = m_sorted.geometry[0];
        if (m_buffers.empty()) {
            const GLbitfield flags = m_recipe.recreatesMeshes ? GL_DYNAMIC_STORAGE_BIT : 0;
            m_buffers = {MakeBuffer(all.vertices, flags), MakeBuffer(all.indices, flags)};
            return Bind(0);
        }
        WriteBuffer(m_buffers[0], all.vertices);
        WriteBuffer(m_buffers[1], all.indices);
    }

    const sSortedScene& m_sorted;
    const sRecipe& m_recipe;
    std::vector<GLuint> m_buffers; // vertices and indices in turn
    cRing m_vertices;
    cRing m_indices;
    std::uint32_t m_bound = none;
};

} // namespace dihedral::Benchmark::OpenGL
