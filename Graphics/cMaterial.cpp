#include "Device/Calls.h"

#include <Dihedral/Graphics/cMaterial.h>

namespace dihedral {

using namespace Internal;

namespace {

template <typename Change>
cResult ChangeMaterial(const cMaterial& material, std::string_view call, Change change) {
    return WithDevice(call, [&](sDevice& device) -> cResult {
        cMaterialState* state = nullptr;
        DIHEDRAL_TRY(Usable(material, "material", state));
        const cResult result = change(device, *state);
        return result ? cResult{} : result.Within(state->Label());
    });
}

} // namespace

cResult cMaterial::Initialize(const cEffect& effect, std::string_view name) {
    return WithDevice("cMaterial::Initialize", [&](sDevice& device) -> cResult {
        cMaterialState* source = nullptr;
        DIHEDRAL_TRY(Usable(effect, "effect", source).Within(LabelOf("material", name)));
        // From the second material on they may be drawn together, and that frame should not wait for a compiler.
        if (sEffect& shared = *source->Current().effect; std::exchange(shared.hasHadMaterial, true))
            DIHEDRAL_TRY(shared.program->CompileMerging(*device.backend));
        const auto state = device.resources.Make<cMaterialState>("material", name.empty() ? source->Name() : name,
                                                                 device.materials, device.collector);
        state->Initialize(source->Inputs().effect);
        sAccess::Assign(*this, state);
        return {};
    });
}

cResult cMaterial::SetConstants(cConstants<eBlockScope::Material> constants) {
    return ChangeMaterial(*this, "cMaterial::SetConstants",
                          [&](sDevice&, cMaterialState& material) { return material.SetConstants(constants); });
}

cResult cMaterial::SetTexture(std::string_view name, const cTexture& texture, const sSampler& sampler) {
    return ChangeMaterial(*this, "cMaterial::SetTexture", [&](sDevice& device, cMaterialState& material) -> cResult {
        sResourceBinding binding{sAccess::Share<cResourceState>(texture)};
        DIHEDRAL_TRY(device.samplers.Find(sampler, binding.sampler));
        return material.SetResource("texture", name, std::move(binding));
    });
}

cResult cMaterial::SetBuffer(std::string_view name, const cBuffer& buffer) {
    return ChangeMaterial(*this, "cMaterial::SetBuffer", [&](sDevice&, cMaterialState& material) {
        return material.SetResource("buffer", name, {sAccess::Share<cResourceState>(buffer)});
    });
}

cResult cMaterial::SetImage(std::string_view name, const cTexture& texture, std::uint32_t mip) {
    return ChangeMaterial(*this, "cMaterial::SetImage", [&](sDevice&, cMaterialState& material) {
        return material.SetResource("image", name, {sAccess::Share<cResourceState>(texture), nullptr, mip});
    });
}

void cMaterial::Bind() const {
    BindForDrawing(sAccess::State<cMaterialState>(*this), "cMaterial::Bind", "material");
}

} // namespace dihedral
