#pragma once

#include "iContender.h"

#include <Dihedral/Graphics/Graphics.h>
#include <Dihedral/Graphics/cRetainedList.h>

#include <any>
#include <memory>

namespace dihedral::Benchmark {

/// Draws through the public API, with a Bind and a Draw for each object. Those alive at one time share Graphics.
class cDihedralContender final : public iResourceContender {
public:
    /// With `threads` above 0, that many threads each record a part of a Plain scene into a cDrawList.
    explicit cDihedralContender(const sScene& scene, std::uint32_t threads = 0);
    ~cDihedralContender() override;

    cResult Initialize(eApi api, const std::filesystem::path& shaderCache = {});

    void Activate() override;
    cResult DrawFrame() override;
    cResult WaitForGpu() override { return Graphics::WaitForGpu(); }
    cResult ReadFrame(sImage& image) override { return Graphics::ReadFrame(image); }
    cResult CreateMeshes() override;
    cResult RewriteMeshes(std::size_t version) override;
    cResult RewriteTextures(std::size_t version) override;
    cResult ClearAndRead(const glm::vec4& color, sImage& image) override;

    /// For measurements that record frames of their own.
    const cMesh& Mesh(std::size_t index) const { return m_meshes[index]; }
    const cMaterial& Material(std::size_t index) const { return m_materials[index]; }
    /// The plain loop. There is a placement for each look.
    void RecordObjects(std::span<const sLook> looks, const sPlacement* placements) const;

    /// Totals over all frames. Batching includes Graphics::Submit of the threads' lists.
    double RecordingSeconds() const { return m_recordingSeconds; }
    double BatchingSeconds() const { return m_batchingSeconds; }

private:
    struct sSession;
    class cRecorders;

    cResult CreateMaterials();
    cResult CreateShadows();
    cResult Record();
    void RecordDepth() const;
    void RecordShadows() const;
    cResult RecordWithConstants();
    void CreateBlocks();
    template <typename Block>
    void CreateBlocksOf();

    const sScene& m_scene;
    std::uint32_t m_threads;
    std::shared_ptr<sSession> m_session;
    std::vector<cMesh> m_meshes;
    std::vector<cTexture> m_textures;
    std::vector<cMaterial> m_materials;
    std::any m_blockStructs;
    std::vector<cConstants<eBlockScope::Material>> m_blocks; // refers to those
    cEffect m_caster;
    cRenderTarget m_shadowTarget;
    cRenderTarget m_readTarget;
    cRetainedList m_scenery;
    std::unique_ptr<cRecorders> m_recorders;
    double m_recordingSeconds = 0;
    double m_batchingSeconds = 0;
};

} // namespace dihedral::Benchmark
