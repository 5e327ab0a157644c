#include "Pipelines.h"

namespace dihedral::Internal {
namespace {

cResult MissingAttribute(const sShaderInput& input, const sVertexLayout& layout) {
    std::string names;
    for (const sVertexAttribute& attribute : layout.attributes)
        names += Concat(names.empty() ? "" : ", ", attribute.name);
    return cResult::Failure(Checks::attributeMismatch, "the shader reads '", input.name,
                            "', but the vertex layout has only: ", names);
}

} // namespace

sFixedState FixedStateOf(const sEffect& effect, const sEffect::sUse& use) {
    const cRenderState& wanted = effect.renderState;
    sFixedState state{.blend = wanted.blend,
                      .isDepthEnabled = wanted.depthWrite || wanted.depthTest != eCompare::Always,
                      .depthTest = wanted.depthTest,
                      .depthWrite = wanted.depthWrite,
                      .depthBias = wanted.depthBias,
                      .slopeDepthBias = wanted.slopeDepthBias,
                      .stencil = wanted.stencil,
                      .cull = use.facing == eFacing::Lost ? eCull::None : wanted.cull,
                      .isMirrored = use.facing == eFacing::Mirrored,
                      .wireframe = wanted.wireframe,
                      // With one sample, OpenGL ignores this and Direct3D does not.
                      .alphaToCoverage = wanted.alphaToCoverage && use.targets.samples > 1};
    state.stencil.reference = 0;
    // Neither API says what lands in a target that the shader has no output for.
    for (std::uint32_t target = 0; target < state.colorMasks.size(); ++target)
        state.colorMasks[target] = (effect.outputMask >> target & 1) != 0 ? wanted.colorMask : std::uint8_t{0};
    return state;
}

cResult MatchVertexLayout(const sEffect& effect, const sVertexLayout& layout, std::vector<sVertexElement>& elements) {
    const std::uint32_t rows =
        ShaderLimits::objectRows + (effect.objectBlock != nullptr ? effect.objectBlock->size / 16 : 0);
    for (std::uint32_t row = 0; row < rows; ++row)
        elements.push_back({row, row < ShaderLimits::objectRows ? eVertexFormat::Float4 : eVertexFormat::Uint4,
                            row * 16, eVertexSource::Objects});

    for (const sShaderInput& wanted : effect.Package().inputs) {
        const sVertexAttribute* attribute = layout.Find(wanted.name);
        if (attribute == nullptr)
            return MissingAttribute(wanted, layout);
        if (const sVertexFormatInfo& format = Describe(attribute->format); format.Scalar() != wanted.scalar)
            return cResult::Failure(Checks::attributeMismatch, "the shader reads '", wanted.name, "' as ",
                                    NameOf(wanted.scalar), ", but the vertex layout has it as ", format.name);
        elements.push_back({wanted.location, attribute->format, attribute->offset});
    }
    return {};
}

cResult CreatePipelineFor(iBackend& backend, sEffect& effect, const sEffect::sUse& use, const sVertexLayout& layout) {
    sPipelineSpecification specification{{}, use.primitive, FixedStateOf(effect, use), use.targets};
    DIHEDRAL_TRY(MatchVertexLayout(effect, layout, specification.elements));
    sProgram& program = *effect.program;
    for (sVertexElement& element : specification.elements)
        element.staysAtFirst = use.isCounted && element.source == eVertexSource::Objects;
    if (use.isMerging)
        specification.elements.push_back(
            {effect.Package().recordLocation, eVertexFormat::Float, 0, eVertexSource::Records});
    std::shared_ptr<iPipeline> pipeline;
    DIHEDRAL_TRY(program.pipelines.FindOrCreate(specification, pipeline, [&](std::unique_ptr<iPipeline>& made) {
        return backend.CreatePipeline(use.isMerging ? *program.merging : *program.native, specification, made);
    }));
    if (std::find(program.drawnLayouts.begin(), program.drawnLayouts.end(), use.layout) == program.drawnLayouts.end())
        program.drawnLayouts.push_back(use.layout);
    effect.pipelines.emplace_back(use, std::move(pipeline));
    return {};
}

} // namespace dihedral::Internal
