#include "sEffect.h"

namespace dihedral::Internal {
namespace {

// Two solid draws commute only if they test depth the same way and leave the same channels alone.
std::uint32_t OrderClassOf(const cRenderState& state, std::uint8_t outputMask) {
    if (!state.IsOrderIndependent())
        return sEffect::ordered;
    return static_cast<std::uint32_t>(state.depthTest) | std::uint32_t{state.colorMask} << 8 |
           std::uint32_t{outputMask} << 16;
}

} // namespace

void sEffect::Link(cShaderGlobals& globals) {
    const sShaderPackage& package = Package();
    for (const sShaderOutput& output : package.outputs)
        outputMask |= static_cast<std::uint8_t>(1 << output.location);
    orderClass = OrderClassOf(renderState, outputMask);

    readsView = std::any_of(package.blocks.begin(), package.blocks.end(),
                            [](const sShaderBlock& block) { return block.name == viewBlockName; });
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
