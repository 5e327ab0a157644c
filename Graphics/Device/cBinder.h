#pragma once

#include "../Backend/cStream.h"
#include "cStateCache.h"

namespace dihedral::Internal {

// Where and how the draws of one flush land.
struct sPassView {
    const sTargetState* target = nullptr;
    sRectangle viewport;
    sRectangle scissor;
    sViewConstants constants{};
    bool isMirrored = false;
    eDrawOrder order = eDrawOrder::Batched;
};

// Checks the materials of one flush, uploads their constants together, and binds each with as few calls as it can.
class cBinder {
public:
    explicit cBinder(sDevice& device);

    // What Graphics::Submit... sets, by layout or by name. The references stay valid.
    sConstants& SubmittedConstants(const sShaderBlock& block) {
        return block.name == viewBlockName && block.size == sizeof(sViewConstants) ? m_view
                                                                                   : m_submittedConstants[block.layout];
    }
    sConstants& SubmittedConstants(std::uint64_t layout) { return m_submittedConstants[layout]; }
    sResourceBinding& SubmittedResource(std::string_view name, bool isBuffer);

    // Call Begin, Prepare for each material, Upload, and then Bind for each that is usable.
    void Begin(const sPassView& view);
    // A failure comes only once in a flush, and leaves the material not usable.
    cResult Prepare(sMaterialVersion& material, bool isDispatch);
    cResult Upload();
    cResult Bind(const sMaterialVersion& material, bool isMirrored);

    cStream& Stream() { return m_stream; }
    void ReleaseResources();

private:
    struct sBound {
        const sProgram* program = nullptr;
        const iPipeline* pipeline = nullptr;
        const sMaterialVersion* material = nullptr;
        std::array<const sConstants*, ShaderLimits::blockSlots> constants{};
        std::array<const cResourceState*, ShaderLimits::textureSlots> textures{};
        std::array<const iSampler*, ShaderLimits::textureSlots> samplers{};
        std::array<const cResourceState*, ShaderLimits::storageSlots> buffers{};
    };

    cResult CheckEffect(sEffect& effect, bool isDispatch) const;
    cResult PrepareConstants(sMaterialVersion& material);
    cResult PrepareResources(const sMaterialVersion& material);
    cResult CheckWrites(const sMaterialVersion& material) const;
    cResult CreateDefaultTexture(const sShaderResource& declared);
    const sResourceBinding& Resolve(const sMaterialVersion& material, std::size_t index) const;
    void BindResource(const sShaderResource& declared, const sResourceBinding& bound);

    sDevice& m_device;
    iBackend& m_backend;
    cStream m_stream;
    std::uint32_t m_alignment;
    std::map<std::uint64_t, sConstants> m_submittedConstants;
    std::array<std::map<std::string, sResourceBinding, std::less<>>, 2> m_submittedResources; // textures, buffers
    std::array<sResourceBinding, 5> m_defaultTextures; // by eDefaultTexture, then the one for shadows

    std::uint64_t m_flush = 0;
    const sPassView* m_pass = nullptr;
    sConstants m_view;
    cScratchArray<std::byte> m_staged;
    sBound m_bound;
};

inline bool IsBuffer(const sShaderResource& declared) {
    return declared.kind == eShaderResource::ReadBuffer || declared.kind == eShaderResource::WriteBuffer;
}

} // namespace dihedral::Internal
