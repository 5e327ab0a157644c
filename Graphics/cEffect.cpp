#include "Batching/Recording.h"
#include "Debugging/ShaderReloading.h"

namespace dihedral {

using namespace Internal;

namespace {

// Two solid draws commute only if they test depth the same way and leave the same channels alone.
std::uint32_t OrderClassOf(const cRenderState& state, std::uint8_t outputMask) {
    if (!state.IsOrderIndependent())
        return sEffect::ordered;
    return static_cast<std::uint32_t>(state.depthTest) | std::uint32_t{state.colorMask} << 8 |
           std::uint32_t{outputMask} << 16;
}

cResult CreateEffect(sDevice& device, const sEffectDescriptor& descriptor, sEffect& effect) {
    DIHEDRAL_TRY(descriptor.renderState.Validate());
    DIHEDRAL_TRY(device.states.Program(descriptor.shader, effect.program));
    if (effect.program.use_count() == 1)
        WatchShader(device, descriptor.shader, effect.program);
    effect.name = descriptor.name.empty() ? effect.Package().name : descriptor.name;
    effect.renderState = descriptor.renderState;
    effect.Link(device);
    return {};
}

} // namespace

void sEffect::Link(sDevice& device) {
    const sShaderPackage& package = Package();
    for (const sShaderOutput& output : package.outputs)
        outputMask |= static_cast<std::uint8_t>(1 << output.location);
    orderClass = OrderClassOf(renderState, outputMask);

    readsView = std::any_of(package.blocks.begin(), package.blocks.end(),
                            [](const sShaderBlock& block) { return block.name == viewBlockName; });
    blocks.clear();
    for (const sShaderBlock& block : package.blocks) {
        if (block.scope == eBlockScope::Object)
            objectBlock = &block;
        else
            blocks.push_back({&block,
                              block.scope == eBlockScope::Frame ? &device.binder.SubmittedConstants(block) : nullptr,
                              {block.defaults}});
    }
    submittedResources.clear();
    for (const sShaderResource& resource : package.resources)
        submittedResources.push_back(&device.binder.SubmittedResource(resource.name, IsBuffer(resource)));
}

cResult cEffect::Initialize(const sEffectDescriptor& descriptor) {
    return WithDevice("cEffect::Initialize", [&](sDevice& device) -> cResult {
        const auto effect = std::make_shared<sEffect>();
        DIHEDRAL_TRY(CreateEffect(device, descriptor, *effect).Within(LabelOf("effect", descriptor.name)));
        const auto state = MakeState<sMaterialState>(device, "effect", effect->name);
        state->Revise(device, effect);
        sAccess::Assign(*this, state);
        return {};
    });
}

void cEffect::Bind() const {
    BindForDrawing(sAccess::State<sMaterialState>(*this), "cEffect::Bind", "effect");
}

} // namespace dihedral
