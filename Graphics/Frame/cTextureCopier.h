#pragma once

#include "../Backend/cStream.h"
#include "../Resources/cSharedCache.h"
#include "../Resources/sTargetState.h"

namespace dihedral::Internal {

// A call of cTexture::Copy or CopyScaled, not checked yet.
struct sTextureCopy {
    sTextureState* source = nullptr;
    sTextureRegion from;
    sTextureState* destination = nullptr;
    sTextureRegion to;
    std::optional<eFilter> scaling;
};

// Copies between textures, outside a pass. What the APIs cannot copy as it is gets drawn, by one shader for both.
class cTextureCopier {
public:
    cTextureCopier(iBackend& backend, cTextureFactory& textures)
        : m_backend(backend), m_textures(textures), m_objects(backend, eBufferUse::Vertices, "Copies", 64) {}

    cResult Copy(sTextureCopy copy);
    // For a multisampled target that has a depth texture.
    cResult ResolveDepth(const sTargetState& target);
    void EndFrame() { m_objects.EndFrame(); }

private:
    enum class eProgram : std::uint8_t { Color, Depth, DepthFromSamples };

    struct sCopyProgram {
        std::unique_ptr<iProgram> native;
        cSharedCache<eFormat, iPipeline, static_cast<std::size_t>(eFormat::Count)> pipelines;
    };

    cResult CopyByDrawing(const sTextureCopy& copy);
    cResult Draw(const sTextureCopy& copy);
    cResult FindTarget(sTextureState& texture, const sTextureRegion& region, const iTarget*& target);
    cResult FindPipeline(eProgram kind, eFormat format, std::shared_ptr<iPipeline>& pipeline);
    cResult CreateTriangle();

    iBackend& m_backend;
    cTextureFactory& m_textures;
    cStream m_objects;
    std::array<sCopyProgram, 3> m_programs;
    std::array<std::unique_ptr<iSampler>, 2> m_samplers; // by eFilter
    std::unique_ptr<iBuffer> m_vertices;
    std::unique_ptr<iBuffer> m_indices;
};

} // namespace dihedral::Internal
