#include "cMaterialChecker.h"

namespace dihedral::Internal {
namespace {

bool ReadsSourceAlpha(const sBlendEquation& equation) {
    const auto reads = [](eBlendFactor factor) {
        return factor == eBlendFactor::SourceAlpha || factor == eBlendFactor::OneMinusSourceAlpha;
    };
    return reads(equation.source) || reads(equation.target);
}

cResult CheckOutput(const sShaderOutput& output, const cRenderState& state, const sTextureState& color) {
    const sFormatInfo& format = Describe(color.shape.format);
    const auto mismatch = [&](const auto&... why) {
        return cResult::Failure(Checks::outputMismatch, "cannot draw into ", color.Label(), ", which is ", format.name,
                                ": ", why...);
    };
    if (output.scalar != format.scalar)
        return mismatch("output ", output.location, " is ", NameOf(output.scalar));
    if (format.scalar != eScalar::Float && state.blend.IsEnabled())
        return mismatch("integer formats do not blend");
    const bool needsAlpha = ReadsSourceAlpha(state.blend.color) || (state.alphaToCoverage && output.location == 0);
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
    }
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
    return CheckResources(material, &target);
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
        if (target != nullptr && target->DrawsInto(bound.resource.get()))
            return cResult::Failure(Checks::targetInUse, bound.resource->Label(), " cannot be '", declared.name,
                                    "' while the pass draws into it");
        if (!IsBuffer(declared) && declared.kind != eShaderResource::Image)
            DIHEDRAL_TRY(bound.sampler->Prepare(m_backend, declared));
        if (const sTextureState* paged = material.isMerging ? material.PagedTexture(i) : nullptr)
            DIHEDRAL_TRY(paged->page->Fill());
        else if (!IsBuffer(declared))
            DIHEDRAL_TRY(static_cast<sTextureState&>(*bound.resource)
                             .PrepareAlone(material.isMerging && declared.IsPlainTexture()));
    }
    return {};
}

// Direct3D silently unbinds a resource that is both written and used in another way.
cResult cMaterialChecker::CheckWrites(const sMaterialVersion& material) const {
    const std::vector<sShaderResource>& resources = material.effect->Package().resources;
    for (std::size_t written = 0; written < resources.size(); ++written) {
        if (resources[written].kind != eShaderResource::WriteBuffer &&
            resources[written].kind != eShaderResource::Image)
            continue;
        const sResourceBinding& bound = ResourceOf(material, written, m_defaults);
        for (std::size_t other = 0; other < resources.size(); ++other) {
            const sResourceBinding& also = ResourceOf(material, other, m_defaults);
            const bool isAnotherMip = resources[other].kind == eShaderResource::Image && also.mip != bound.mip;
            if (other != written && also.resource == bound.resource && !isAnotherMip)
                return cResult::Failure(Checks::writeHazard, bound.resource->Label(), " is written as '",
                                        resources[written].name, "', so it cannot also be '", resources[other].name,
                                        "'");
        }
    }
    return {};
}

} // namespace dihedral::Internal
