#pragma once

#include "../Backend/cStream.h"
#include "../Resources/cScratchArray.h"
#include "cMaterialChecker.h"

namespace dihedral::Internal {

// Uploads the constants of one flush together, and keeps binds that would change nothing from the back end. A flush is
// one pass of the back end's, or one dispatch.
class cBinder {
public:
    cBinder(iBackend& backend, const cDefaultTextures& defaults);

    // Call Begin, Stage for each material, Upload, and then the rest within the back end's pass.
    void Begin(const sViewConstants& view);
    cResult Stage(const sMaterialVersion& material);
    // Adds the number of bytes to `uploaded`.
    cResult Upload(std::uint64_t& uploaded);
    void BindPipeline(const iPipeline& pipeline, const sStencil& stencil);
    void BindMaterial(const sMaterialVersion& material);
    void BindGeometry(const sGeometryBinding& geometry);

    // Counts the calls of Begin.
    std::uint64_t Flush() const { return m_flush; }
    std::uint64_t StreamBytes() const { return m_stream.Bytes(); }
    void EndFrame() { m_stream.EndFrame(); }
    void ReleaseMemory() { m_staged = {}; }

private:
    struct sBound {
        const iPipeline* pipeline = nullptr;
        std::optional<std::uint8_t> stencilReference;
        sGeometryBinding geometry;
        const sMaterialVersion* material = nullptr;
        std::array<const sConstants*, ShaderLimits::blockSlots> constants{};
        std::array<const iTexture*, ShaderLimits::textureSlots> textures{};
        std::array<const iSampler*, ShaderLimits::textureSlots> samplers{};
        std::array<const cResourceState*, ShaderLimits::storageSlots> buffers{};
    };

    const sConstants& ConstantsFor(const sMaterialVersion& material, const sEffect::sBlock& block) const;
    void BindResource(const sMaterialVersion& material, std::size_t index);

    iBackend& m_backend;
    const cDefaultTextures& m_defaults;
    std::uint32_t m_alignment;
    cStream m_stream;
    std::uint64_t m_flush = 0;
    sConstants m_view;
    cScratchArray<std::byte> m_staged;
    sBound m_bound;
};

} // namespace dihedral::Internal
