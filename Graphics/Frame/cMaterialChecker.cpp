#include "cMaterialChecker.h"

#include <bit>

namespace dihedral::Internal {
namespace {

bool Reads(const sBlendEquation& equation, eBlendFactor first, eBlendFactor last) {
    return (equation.source >= first && equation.source <= last) ||
           (equation.target >= first && equation.target <= last);
}

bool ReadsSecondSource(const sBlend& blend) {
    using enum eBlendFactor;
    return Reads(blend.color, SecondColor, OneMinusSecondAlpha) || Reads(blend.alpha, SecondColor, OneMinusSecondAlpha);
}

bool WritesStencil(const sStencil& stencil) {
    const auto writes = [](const sStencilFace& face) { return face != sStencilFace{face.test}; };
    return stencil.writeMask != 0 && (writes(stencil.front) || writes(stencil.back));
}

cResult CheckOutput(const sShaderOutput& output, const cRenderState& state, const sTextureState& color) {
    const sFormatInfo& format = Describe(color.shape.format);
    const auto mismatch = [&](const auto&... why) {
        return cResult::Failure(Checks::outputMismatch, "cannot draw into ", color.Label(), ", which is ", format.name,
                                ": ", why...);
    };
    if (output.scalar != format.scalar)
        return mismatch("output ", output.location, " is ", NameOf(output.scalar));
    const sBlend blend = state.ColorAt(output.location).blend;
    if (format.scalar != eScalar::Float && blend.IsEnabled())
        return mismatch("integer formats do not blend");
    const bool needsAlpha = Reads(blend.color, eBlendFactor::SourceAlpha, eBlendFactor::OneMinusSourceAlpha) ||
                            (state.alphaToCoverage && output.location == 0);
    if (const std::uint32_t needed = needsAlpha ? 4 : format.channels; output.components < needed)
        return mismatch("output ", output.location, " has ", output.components, " components, and needs ", needed);
    return {};
}

cResult CheckDrawsInto(const sEffect& effect, const sTargetState& target) {
    if (effect.Package().IsCompute())
        return cResult::Failure(Checks::shaderKind, "a compute shader cannot draw");
    for (const sShaderOutput& output : effect.Package().outputs) {
        if (output.location < target.colors.size())
            DIHEDRAL_TRY(CheckOutput(output, effect.renderState, *target.colors[output.location]));
        if (ReadsSecondSource(effect.renderState.ColorAt(output.location).blend) &&
            (!effect.Package().hasSecondSource || target.colors.size() > 1))
            return cResult::Failure(Checks::outputMismatch,
                                    "it blends with a second source, which needs an output with `layout(location = 0, "
                                    "index = 1)` and a target of one colour");
    }
    for (const sShaderResource& resource : effect.Package().resources) {
        const std::size_t colors = std::max<std::size_t>(target.colors.size(), std::bit_width(effect.outputMask));
        if (resource.IsWritten() && colors + resource.slot >= ShaderLimits::storageSlots)
            return cResult::Failure(Checks::limit, "it writes '", resource.name, "' beside ", colors,
                                    " colours, and the limit on both together is ", ShaderLimits::storageSlots);
    }
    if (target.isDepthReadOnly && (effect.renderState.depthWrite || WritesStencil(effect.renderState.stencil)))
        return cResult::Failure(Checks::outputMismatch, "it writes the ",
                                effect.renderState.depthWrite ? "depth" : "stencil", ", which is read-only in ",
                                target.Label());
    if (effect.renderState.stencil.IsEnabled() && !Describe(target.formats.depth).hasStencil)
        return cResult::Failure(Checks::outputMismatch, "it uses the stencil, and ", target.Label(), " has none");
    return {};
}

} // namespace

cResult cMaterialChecker::CheckDraw(const sMaterialVersion& material, const sTargetState& target, std::uint64_t flush) {
    if (sEffect& effect = *material.effect; effect.checkedInFlush != flush) {
        DIHEDRAL_TRY(CheckDrawsInto(effect, target));
        effect.checkedInFlush = flush;
    }
    DIHEDRAL_TRY(CheckResources(material, &target));
    return material.effect->orderClass.WritesStorage() ? CheckWrites(material) : cResult{};
}

cResult cMaterialChecker::CheckDispatch(const sMaterialVersion& material, const sTargetState* target) {
    if (!material.effect->Package().IsCompute())
        return cResult::Failure(Checks::shaderKind, "only a compute shader can be dispatched");
    DIHEDRAL_TRY(CheckResources(material, target));
    return CheckWrites(material);
}

cResult cMaterialChecker::CheckResources(const sMaterialVersion& material, const sTargetState* target) {
    const std::vector<sShaderResource>& resources = material.effect->Package().resources;
    for (std::size_t i = 0; i < resources.size(); ++i) {
        const sShaderResource& declared = resources[i];
        const sResourceBinding& bound = ResourceOf(material, i, m_defaults);
        if (!bound.resource)
            DIHEDRAL_TRY(m_defaults.Create(declared));
        // What a material sets was checked when it was set.
        if (&bound != &material.resources[i] || material.hasUncheckedResources)
            DIHEDRAL_TRY(CheckResource(declared, bound));
        if (IsBuffer(declared))
            continue;
        auto& texture = static_cast<sTextureState&>(*bound.resource);
        if (target != nullptr && target->DrawsInto(texture, bound.view))
            return cResult::Failure(Checks::targetInUse, bound.resource->Label(), " cannot be '", declared.name,
                                    "' while the pass draws into it; see sTextureView and readOnlyDepth");
        if (declared.kind != eShaderResource::Image)
            DIHEDRAL_TRY(bound.sampler->Prepare(m_backend, declared));
        if (const sTextureState* paged = material.isMerging ? material.PagedTexture(i) : nullptr)
            DIHEDRAL_TRY(paged->page->Fill());
        else
            DIHEDRAL_TRY(texture.PrepareAlone(ViewOf(material, declared, bound)));
    }
    return {};
}

// Direct3D silently unbinds a resource that is both written and used in another way.
cResult cMaterialChecker::CheckWrites(const sMaterialVersion& material) const {
    const std::vector<sShaderResource>& resources = material.effect->Package().resources;
    for (std::size_t written = 0; written < resources.size(); ++written) {
        if (!resources[written].IsWritten())
            continue;
        const sResourceBinding& bound = ResourceOf(material, written, m_defaults);
        for (std::size_t other = 0; other < resources.size(); ++other) {
            const sResourceBinding& also = ResourceOf(material, other, m_defaults);
            const bool isAnotherMip = !IsBuffer(resources[other]) &&
                                      (bound.view.mip < also.view.mip ||
                                       (also.view.mips != 0 && bound.view.mip >= also.view.mip + also.view.mips));
            if (other != written && also.resource == bound.resource && !isAnotherMip)
                return cResult::Failure(Checks::writeHazard, bound.resource->Label(), " is written as '",
                                        resources[written].name, "', so it cannot also be '", resources[other].name,
                                        "'");
        }
    }
    return {};
}

} // namespace dihedral::Internal
