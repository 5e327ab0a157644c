#include "sDevice.h"

namespace dihedral::Internal {
namespace {

std::size_t DefaultTextureIndex(const sShaderResource& declared) {
    const bool isShadow =
        declared.kind == eShaderResource::ShadowTexture && declared.defaultTexture != eDefaultTexture::None;
    return isShadow ? 4 : static_cast<std::size_t>(declared.defaultTexture);
}

template <typename Material, typename Block>
auto& ConstantsFor(Material& material, Block& block) {
    auto& supplied = block.submitted != nullptr ? *block.submitted : material.constants;
    return supplied.bytes.empty() ? block.defaults : supplied;
}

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

} // namespace

cBinder::cBinder(sDevice& device)
    : m_device(device), m_backend(*device.backend),
      m_stream(m_backend, eBufferUse::Constants, "Constants", m_backend.ConstantAlignment()),
      m_alignment(m_backend.ConstantAlignment()), m_view{std::vector<std::byte>(sizeof(sViewConstants))} {}

sResourceBinding& cBinder::SubmittedResource(std::string_view name, bool isBuffer) {
    auto& named = m_submittedResources[isBuffer ? 1 : 0];
    const auto known = named.find(name);
    return known != named.end() ? known->second : named[std::string(name)];
}

void cBinder::ReleaseResources() {
    m_defaultTextures = {};
    for (auto& named : m_submittedResources) {
        for (auto& [name, binding] : named)
            binding = {};
    }
}

void cBinder::Begin(const sPassView& view) {
    ++m_flush;
    m_pass = &view;
    m_staged.Clear();
    m_bound = {};
    std::memcpy(m_view.bytes.data(), &view.constants, sizeof view.constants);
}

cResult cBinder::Prepare(sMaterialVersion& material, bool isDispatch) {
    if (std::exchange(material.preparedInFlush, m_flush) == m_flush)
        return {};
    material.isUsable = false;
    const cResult result = [&]() -> cResult {
        DIHEDRAL_TRY(CheckEffect(*material.effect, isDispatch));
        DIHEDRAL_TRY(PrepareResources(material));
        if (isDispatch)
            DIHEDRAL_TRY(CheckWrites(material));
        return PrepareConstants(material);
    }();
    material.isUsable = static_cast<bool>(result);
    return result ? cResult{} : result.Within(material.Label());
}

cResult cBinder::CheckEffect(sEffect& effect, bool isDispatch) const {
    if (effect.checkedInFlush == m_flush)
        return {};
    if (effect.Package().IsCompute() != isDispatch)
        return cResult::Failure(Checks::shaderKind, isDispatch ? "only a compute shader can be dispatched"
                                                               : "a compute shader cannot draw");
    if (!isDispatch) {
        const sTargetState& target = *m_pass->target;
        for (const sShaderOutput& output : effect.Package().outputs) {
            if (output.location < target.colors.size())
                DIHEDRAL_TRY(CheckOutput(output, effect.renderState,
                                         *sAccess::State<sTextureState>(target.colors[output.location])));
        }
        if (effect.renderState.stencil.IsEnabled() && !Describe(target.depthFormat).hasStencil)
            return cResult::Failure(Checks::outputMismatch, "it uses the stencil, and ", target.Label(), " has none");
    }
    effect.checkedInFlush = m_flush;
    return {};
}

cResult cBinder::PrepareConstants(sMaterialVersion& material) {
    for (sEffect::sBlock& block : material.effect->blocks) {
        sConstants& constants = ConstantsFor(material, block);
        if (constants.stagedInFlush == m_flush)
            continue;
        if (constants.bytes.empty())
            return cResult::Failure(
                Checks::missingConstants, "the block '", block.declared->name, "' has no default, so call ",
                block.submitted != nullptr ? "Graphics::SubmitConstants" : "cMaterial::SetConstants",
                " with its struct");
        constants.offset = static_cast<std::uint32_t>(m_staged.size());
        std::memcpy(m_staged.Extend(RoundUp<std::size_t>(constants.bytes.size(), m_alignment)), constants.bytes.data(),
                    constants.bytes.size());
        constants.stagedInFlush = m_flush;
    }
    return {};
}

const sResourceBinding& cBinder::Resolve(const sMaterialVersion& material, std::size_t index) const {
    if (material.resources[index].resource)
        return material.resources[index];
    const sResourceBinding& submitted = *material.effect->submittedResources[index];
    return submitted.resource ? submitted
                              : m_defaultTextures[DefaultTextureIndex(material.effect->Package().resources[index])];
}

cResult cBinder::PrepareResources(const sMaterialVersion& material) {
    const std::vector<sShaderResource>& resources = material.effect->Package().resources;
    for (std::size_t i = 0; i < resources.size(); ++i) {
        const sShaderResource& declared = resources[i];
        const sResourceBinding& bound = Resolve(material, i);
        if (!bound.resource)
            DIHEDRAL_TRY(CreateDefaultTexture(declared));
        // What a material sets was checked when it was set.
        if (&bound != &material.resources[i])
            DIHEDRAL_TRY(CheckResource(declared, bound));
        if (m_pass->target != nullptr && m_pass->target->DrawsInto(bound.resource.get()))
            return cResult::Failure(Checks::targetInUse, bound.resource->Label(), " cannot be '", declared.name,
                                    "' while the pass draws into it");
        if (!IsBuffer(declared) && declared.kind != eShaderResource::Image)
            DIHEDRAL_TRY(m_device.states.NativeSampler(*bound.sampler, declared));
    }
    return {};
}

// Direct3D silently unbinds a resource that is both written and used in another way.
cResult cBinder::CheckWrites(const sMaterialVersion& material) const {
    const std::vector<sShaderResource>& resources = material.effect->Package().resources;
    for (std::size_t written = 0; written < resources.size(); ++written) {
        if (resources[written].kind != eShaderResource::WriteBuffer &&
            resources[written].kind != eShaderResource::Image)
            continue;
        const sResourceBinding& bound = Resolve(material, written);
        for (std::size_t other = 0; other < resources.size(); ++other) {
            const sResourceBinding& also = Resolve(material, other);
            const bool isAnotherMip = resources[other].kind == eShaderResource::Image && also.mip != bound.mip;
            if (other != written && also.resource == bound.resource && !isAnotherMip)
                return cResult::Failure(Checks::writeHazard, bound.resource->Label(), " is written as '",
                                        resources[written].name, "', so it cannot also be '", resources[other].name,
                                        "'");
        }
    }
    return {};
}

cResult cBinder::CreateDefaultTexture(const sShaderResource& declared) {
    if (declared.defaultTexture == eDefaultTexture::None)
        return cResult::Failure(Checks::unboundResource, "no ", IsBuffer(declared) ? "buffer" : "texture",
                                " is bound to '", declared.name, "'");
    // A float format, because 8 bits cannot hold the 0.5 of a flat normal.
    const std::array pixel{declared.defaultTexture == eDefaultTexture::White   ? glm::vec4(1)
                           : declared.defaultTexture == eDefaultTexture::Black ? glm::vec4(0, 0, 0, 1)
                                                                               : glm::vec4(0.5f, 0.5f, 1, 1)};
    const bool isShadow = declared.kind == eShaderResource::ShadowTexture;
    std::shared_ptr<sTextureState> texture;
    DIHEDRAL_TRY(CreateTexture(m_device,
                               {.name = "Default",
                                .width = 1,
                                .height = 1,
                                .format = isShadow ? eFormat::Depth16 : eFormat::RGBA32Float,
                                .pixels = isShadow ? cBytes() : cBytes(pixel)},
                               texture));
    sResourceBinding& binding = m_defaultTextures[DefaultTextureIndex(declared)];
    DIHEDRAL_TRY(m_device.states.Sampler(
        {.filter = eFilter::Nearest, .wrap = eWrap::Clamp, .compare = eCompare::Always}, binding.sampler));
    binding.resource = std::move(texture);
    return {};
}

cResult cBinder::Upload() {
    m_device.frame.statistics.uploadedBytes += m_staged.size();
    return m_staged.size() != 0 ? m_stream.Write({m_staged.data(), m_staged.size()}) : cResult{};
}

cResult cBinder::Bind(const sMaterialVersion& material, bool isMirrored) {
    sEffect& effect = *material.effect;
    if (std::exchange(m_bound.program, effect.program.get()) != effect.program.get())
        effect.program->native->Bind();

    if (!effect.Package().IsCompute()) {
        const bool isMultisampled = m_pass->target->samples > 1;
        std::shared_ptr<iPipeline>& pipeline = effect.pipelines[(isMirrored ? 1 : 0) + (isMultisampled ? 2 : 0)];
        if (pipeline == nullptr) {
            sPipelineSpecification specification{effect.renderState, effect.outputMask, isMirrored, isMultisampled};
            // With one sample, OpenGL ignores alpha to coverage and Direct3D does not.
            specification.state.alphaToCoverage &= isMultisampled;
            DIHEDRAL_TRY(m_device.states.Pipeline(specification, pipeline).Within(material.Label()));
        }
        if (std::exchange(m_bound.pipeline, pipeline.get()) != pipeline.get())
            pipeline->Bind();
    }

    if (std::exchange(m_bound.material, &material) == &material)
        return {};
    for (const sEffect::sBlock& block : effect.blocks) {
        const sConstants& constants = ConstantsFor(material, block);
        if (std::exchange(m_bound.constants[block.declared->slot], &constants) != &constants)
            m_backend.BindConstants(block.declared->slot, m_stream.Buffer(), m_stream.Offset() + constants.offset,
                                    block.declared->size);
    }
    for (std::size_t i = 0; i < material.resources.size(); ++i)
        BindResource(effect.Package().resources[i], Resolve(material, i));
    return {};
}

void cBinder::BindResource(const sShaderResource& declared, const sResourceBinding& bound) {
    const cResourceState* resource = bound.resource.get();
    if (IsBuffer(declared)) {
        if (std::exchange(m_bound.buffers[declared.slot], resource) != resource)
            m_backend.BindStorage(declared.slot, *static_cast<const sBufferState*>(resource)->native,
                                  declared.kind == eShaderResource::WriteBuffer);
        return;
    }
    const iTexture& texture = *static_cast<const sTextureState*>(resource)->native;
    if (declared.kind == eShaderResource::Image)
        return m_backend.BindImage(declared.slot, texture, bound.mip);
    if (std::exchange(m_bound.textures[declared.slot], resource) != resource)
        m_backend.BindTexture(declared.slot, texture);
    const iSampler* sampler = bound.sampler->natives[cStateCache::SamplerVariant(declared)].get();
    if (std::exchange(m_bound.samplers[declared.slot], sampler) != sampler)
        m_backend.BindSampler(declared.slot, *sampler);
}

} // namespace dihedral::Internal
