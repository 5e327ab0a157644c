#include "Merging.h"

#include "../Translation.h"

#include <algorithm>

namespace dihedral::shaders {

namespace {

// Rewrites the stage, and returns the words of the header that it reads.
cRecordReader::Words MakeMergingStage(const sStage& stage, std::span<const sShaderResource> resources,
                                      cRecordReader::sLocations locations, cRecordReader::Words forwarded,
                                      sStage& merging) {
    cModule module(stage.spirv);
    cRecordReader record(module, stage.kind, locations);
    const auto& blocks = stage.declared.uniform_buffers;
    const auto material = std::ranges::find(blocks, materialBlockName, &spirv_cross::Resource::name);
    if (material != blocks.end())
        ReadBlockFromRecord(module, material->id, record);
    ReadTexturesFromLayers(module, resources, record);
    record.Forward(forwarded);

    merging.kind = stage.kind;
    merging.start = stage.start;
    merging.SetCode(module.Words());
    CopyAssignments(stage, *merging.compiler);
    if (material != blocks.end())
        merging.Hide(*material);
    return record.UsedWords();
}

} // namespace

void AddMergingStages(const cSourceFiles& files, std::span<const sStage> stages, sShaderPackage& package) {
    std::vector<sShaderResource> resources = package.resources;
    std::uint8_t half = ShaderLimits::firstLayerHalf;
    for (sShaderResource& resource : resources) {
        if (resource.IsPlainTexture() && half < ShaderLimits::headerHalves)
            resource.layerHalf = half++;
    }
    const bool hasBlock =
        std::ranges::find(package.blocks, eBlockScope::Material, &sShaderBlock::scope) != package.blocks.end();
    if (package.IsCompute() || (!hasBlock && half == ShaderLimits::firstLayerHalf))
        return;
    const cRecordReader::sLocations locations{FirstFreeAttribute(stages[0]), FirstFreeVarying(stages[0])};
    if (locations.attribute == ShaderLimits::inputLocations ||
        locations.firstVarying + ShaderLimits::headerRows > varyingLocationLimit)
        return;

    std::vector<sStage> merging(stages.size());
    cRecordReader::Words forwarded;
    for (std::size_t stage = stages.size(); stage-- > 0;)
        forwarded = MakeMergingStage(stages[stage], resources, locations, forwarded, merging[stage]);
    // A shader that copies a very long array out of its block may now need too many registers. It is right without.
    if (StageSources sources; Translate(files, merging, sources)) {
        package.mergingStages = std::move(sources);
        package.recordLocation = locations.attribute;
        package.resources = std::move(resources);
    }
}

} // namespace dihedral::shaders
