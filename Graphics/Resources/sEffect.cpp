#include "sEffect.h"

namespace dihedral::Internal {

void sEffect::Link(cShaderGlobals& globals) {
    const sShaderPackage& package = Package();
    for (const sShaderOutput& output : package.outputs)
        outputMask |= static_cast<std::uint8_t>(1 << output.location);
    orderClass = {renderState, outputMask};

    pipelines.clear();
    blocks.clear();
    materialBlock = nullptr;
    for (const sShaderBlock& block : package.blocks) {
        if (block.scope == eBlockScope::Material)
            materialBlock = &block;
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
