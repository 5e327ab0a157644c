#include "Uploads.h"

namespace dihedral::Internal {
namespace {

const sShaderBlock* MaterialBlockOf(const sShaderPackage& package) {
    const auto block = std::ranges::find(package.blocks, eBlockScope::Material, &sShaderBlock::scope);
    return block != package.blocks.end() ? &*block : nullptr;
}

template <typename Change>
cResult QueueChange(cUploadQueue& queue, const std::shared_ptr<cMaterialState>& material, std::size_t bytes,
                    Change change) {
    return queue.Add(material, cUploadQueue::eRole::Changes, bytes, [&state = *material, change = std::move(change)] {
        const cResult result = change(state);
        return result ? cResult{} : result.Within(state.Label());
    });
}

} // namespace

cResult Uploads::SetConstants(cUploadQueue& queue, const std::shared_ptr<cMaterialState>& material,
                              cConstants<eBlockScope::Material> constants) {
    const auto package = material->Effect()->program->SharePackage();
    const std::span<const std::byte> bytes = constants.Bytes();
    DIHEDRAL_TRY(CheckConstants(MaterialBlockOf(*package), "Material", constants.Identity(), bytes.size()));
    return QueueChange(queue, material, bytes.size(),
                       [copy = std::vector(bytes.begin(), bytes.end())](cMaterialState& state) {
                           state.SetBytes(copy);
                           return cResult{};
                       });
}

cResult Uploads::SetConstant(cUploadQueue& queue, const std::shared_ptr<cMaterialState>& material,
                             std::string_view name, cConstantValue value) {
    const auto package = material->Effect()->program->SharePackage();
    const sShaderBlock* block = MaterialBlockOf(*package);
    std::vector<std::byte> trial(block != nullptr ? block->size : 0);
    DIHEDRAL_TRY(WriteMember(*package, name, value, trial));
    std::vector<double> values(value.Count());
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = value[i];
    return QueueChange(queue, material, value.Count() * sizeof(double),
                       [member = std::string(name), values = std::move(values)](cMaterialState& state) {
                           return state.SetConstant(member, values);
                       });
}

cResult Uploads::SetStencilReference(cUploadQueue& queue, const std::shared_ptr<cMaterialState>& material,
                                     std::uint8_t reference) {
    DIHEDRAL_TRY(material->CheckUsesStencil());
    return QueueChange(queue, material, 0,
                       [reference](cMaterialState& state) { return state.SetStencilReference(reference); });
}

cResult Uploads::SetResource(cUploadQueue& queue, const std::shared_ptr<cMaterialState>& material,
                             std::string_view kind, std::string_view name, sResourceBinding binding,
                             cSamplerCache& samplers, const std::optional<sSampler>& sampler) {
    if (sampler)
        DIHEDRAL_TRY(CheckSampler(*sampler));
    {
        const std::lock_guard lock(ReloadMutex());
        std::size_t index = 0;
        DIHEDRAL_TRY(FindResource(material->Effect()->Package(), kind, name, binding, index));
    }
    return QueueChange(queue, material, 0,
                       [kind, slot = std::string(name), given = std::move(binding), &samplers,
                        sampler](cMaterialState& state) -> cResult {
                           sResourceBinding whole = given;
                           whole.resource->FinishUploads();
                           if (sampler)
                               DIHEDRAL_TRY(samplers.Find(*sampler, whole.sampler));
                           return state.SetResource(kind, slot, std::move(whole));
                       });
}

} // namespace dihedral::Internal
