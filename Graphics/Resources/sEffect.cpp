#include "sEffect.h"

namespace dihedral::Internal {
namespace {

// Two solid draws commute only if they test depth the same way and leave the same channels alone.
std::uint16_t OrderClassOf(const cRenderState& state, std::uint8_t outputMask) {
    if (!state.IsOrderIndependent())
        return state.blend.IsEnabled() || state.depthTest == eCompare::Always ? sEffect::covering : sEffect::ordered;
    return static_cast<std::uint16_t>((state.depthTest == eCompare::Less ? 2 : 3) | state.colorMask << 2 |
                                      outputMask << 6);
}

} // namespace

void sEffect::Link(cShaderGlobals& globals) {
    const sShaderPackage& package = Package();
    for (const sShaderOutput& output : package.outputs)
        outputMask |= static_cast<std::uint8_t>(1 << output.location);
    orderClass = OrderClassOf(renderState, outputMask);

    pipelines.clear();
    blocks.clear();
    for (const sShaderBlock& block : package.blocks) {
        if (block.scope == eBlockScope::Object)
            objectBlock = &block;
        else if (block.scope == eBlockScope::Material || IsViewBlock(block))
            blocks.push_back({&block, nullptr, IsViewBlock(block), {block.defaults}});
        else
            blocks.push_back({&block, &globals.Constants(block.layout), false, {block.defaults}});
    }
    submittedResources.clear();
    for (const sShaderResource& resource : package.resources)
        submittedResources.push_back(&globals.Resource(resource.name, IsBuffer(resource)));
}

} // namespace dihedral::Internal
