#include "Batching/Recording.h"

namespace dihedral {

using namespace Internal;

namespace {

template <typename Change>
cResult ChangeMaterial(const cMaterial& material, std::string_view call, Change change) {
    return WithDevice(call, [&](sDevice& device) -> cResult {
        sMaterialState* state = nullptr;
        DIHEDRAL_TRY(Usable(material, "material", state));
        const cResult result = change(device, *state);
        return result ? cResult{} : result.Within(state->Label());
    });
}

std::string_view KindOf(const sShaderResource& resource) {
    return IsBuffer(resource) ? "buffer" : resource.kind == eShaderResource::Image ? "image" : "texture";
}

cResult SetResource(sDevice& device, sMaterialState& material, std::string_view kind, std::string_view name,
                    sResourceBinding binding) {
    if (!binding.resource || !binding.resource->IsAlive())
        return Unusable(binding.resource.get(), kind).Within('\'', name, '\'');
    const std::vector<sShaderResource>& resources = material.package->resources;
    for (std::size_t i = 0; i < resources.size(); ++i) {
        if (resources[i].name == name && KindOf(resources[i]) == kind) {
            DIHEDRAL_TRY(CheckResource(resources[i], binding));
            if (device.materials[material.Version()].resources[i] != binding)
                material.Revise(device).resources[i] = std::move(binding);
            return {};
        }
    }
    std::string used;
    for (const sShaderResource& resource : resources)
        used += Concat(used.empty() ? "; it uses " : ", ", KindOf(resource), " '", resource.name, '\'');
    return cResult::Failure(Checks::unknownName, "shader '", material.package->name, "' uses no ", kind, " named '",
                            name, '\'', used);
}

} // namespace

cResult cMaterial::Initialize(const cEffect& effect, std::string_view name) {
    return WithDevice("cMaterial::Initialize", [&](sDevice& device) -> cResult {
        sMaterialState* source = nullptr;
        DIHEDRAL_TRY(Usable(effect, "effect", source).Within(LabelOf("material", name)));
        const auto state = MakeState<sMaterialState>(device, "material", name.empty() ? source->Name() : name);
        state->Revise(device, std::shared_ptr(device.materials[source->Version()].effect));
        sAccess::Assign(*this, state);
        return {};
    });
}

cResult cMaterial::SetConstants(cConstants<eBlockScope::Material> constants) {
    return ChangeMaterial(*this, "cMaterial::SetConstants", [&](sDevice& device, sMaterialState& material) -> cResult {
        const std::vector<sShaderBlock>& blocks = material.package->blocks;
        const auto block = std::find_if(blocks.begin(), blocks.end(), [](const sShaderBlock& candidate) {
            return candidate.scope == eBlockScope::Material;
        });
        const std::span<const std::byte> bytes = constants.Bytes();
        DIHEDRAL_TRY(
            CheckConstants(block != blocks.end() ? &*block : nullptr, "Material", constants.Identity(), bytes.size()));
        const std::vector<std::byte>& current = device.materials[material.Version()].constants.bytes;
        if (current.empty() || std::memcmp(current.data(), bytes.data(), bytes.size()) != 0)
            material.Revise(device).constants.bytes.assign(bytes.begin(), bytes.end());
        return {};
    });
}

cResult cMaterial::SetTexture(std::string_view name, const cTexture& texture, const sSampler& sampler) {
    return ChangeMaterial(*this, "cMaterial::SetTexture", [&](sDevice& device, sMaterialState& material) -> cResult {
        sResourceBinding binding{sAccess::Share<cResourceState>(texture)};
        DIHEDRAL_TRY(device.states.Sampler(sampler, binding.sampler));
        return SetResource(device, material, "texture", name, std::move(binding));
    });
}

cResult cMaterial::SetBuffer(std::string_view name, const cBuffer& buffer) {
    return ChangeMaterial(*this, "cMaterial::SetBuffer", [&](sDevice& device, sMaterialState& material) {
        return SetResource(device, material, "buffer", name, {sAccess::Share<cResourceState>(buffer)});
    });
}

cResult cMaterial::SetImage(std::string_view name, const cTexture& texture, std::uint32_t mip) {
    return ChangeMaterial(*this, "cMaterial::SetImage", [&](sDevice& device, sMaterialState& material) {
        return SetResource(device, material, "image", name, {sAccess::Share<cResourceState>(texture), nullptr, mip});
    });
}

void cMaterial::Bind() const {
    BindForDrawing(sAccess::State<sMaterialState>(*this), "cMaterial::Bind", "material");
}

} // namespace dihedral
