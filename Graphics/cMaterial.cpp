#include "Device/Calls.h"
#include "Uploads/Uploads.h"

#include <Dihedral/Graphics/cMaterial.h>

namespace dihedral {

using namespace Internal;

namespace {

// `now` changes the material on the frame's thread, and `later` queues that on any other.
template <typename Now, typename Later>
cResult ChangeMaterial(const cMaterial& material, std::string_view call, Now now, Later later) {
    return WithDeviceOnAnyThread(call, [&](sDevice& device) -> cResult {
        cMaterialState* state = nullptr;
        DIHEDRAL_TRY(Usable(material, "material", state));
        const cResult result =
            IsFrameThread() ? now(device, *state) : later(device, sAccess::Share<cMaterialState>(material));
        return result ? cResult{} : result.Within(state->Label());
    });
}

cResult SetResource(const cMaterial& material, std::string_view call, std::string_view kind, std::string_view name,
                    const cResource& resource, const sTextureView& view, const std::optional<sSampler>& sampler = {}) {
    return ChangeMaterial(
        material, call,
        [&](sDevice& device, cMaterialState& state) -> cResult {
            sResourceBinding binding{sAccess::Share<cResourceState>(resource), nullptr, view};
            if (sampler)
                DIHEDRAL_TRY(device.samplers.Find(*sampler, binding.sampler));
            return state.SetResource(kind, name, std::move(binding));
        },
        [&](sDevice& device, const auto& state) {
            return Uploads::SetResource(device.uploads, state, kind, name,
                                        {sAccess::Share<cResourceState>(resource), nullptr, view}, device.samplers,
                                        sampler);
        });
}

cResult StartMaterial(iBackend& backend, const cMaterialState& source, bool mayMerge, cMaterialState& state) {
    source.FinishUploads();
    DIHEDRAL_TRY(CheckUsable(&source, "effect").Within(state.Label()));
    if (mayMerge)
        DIHEDRAL_TRY(state.Effect()->program->CompileMerging(backend));
    state.Initialize();
    return {};
}

} // namespace

cResult cMaterial::Initialize(const cEffect& effect, std::string_view name) {
    return WithDeviceOnAnyThread("cMaterial::Initialize", [&](sDevice& device) -> cResult {
        cMaterialState* source = nullptr;
        DIHEDRAL_TRY(Usable(effect, "effect", source).Within(LabelOf("material", name)));
        // From the second material on they may be drawn together, and that frame should not wait for a compiler.
        const bool mayMerge = std::atomic_ref(source->Effect()->hasHadMaterial).exchange(true);
        const auto state = device.resources.Make<cMaterialState>("material", name.empty() ? source->Name() : name,
                                                                 device.materials, device.collector, source->Effect());
        if (IsFrameThread()) {
            DIHEDRAL_TRY(StartMaterial(*device.backend, *source, mayMerge, *state));
        } else {
            if (mayMerge)
                source->Effect()->program->CompileMergingAhead(*device.backend);
            DIHEDRAL_TRY(
                device.uploads.Add(state, cUploadQueue::eRole::Creates, 0,
                                   [&backend = *device.backend, held = sAccess::Share<cMaterialState>(effect), mayMerge,
                                    &made = *state] { return StartMaterial(backend, *held, mayMerge, made); }));
        }
        sAccess::Assign(*this, state);
        return {};
    });
}

cResult cMaterial::SetConstants(cConstants<eBlockScope::Material> constants) {
    return ChangeMaterial(
        *this, "cMaterial::SetConstants",
        [&](sDevice&, cMaterialState& state) { return state.SetConstants(constants); },
        [&](sDevice& device, const auto& state) { return Uploads::SetConstants(device.uploads, state, constants); });
}

cResult cMaterial::SetConstant(std::string_view name, cConstantValue value) {
    return ChangeMaterial(
        *this, "cMaterial::SetConstant",
        [&](sDevice&, cMaterialState& state) { return state.SetConstant(name, value); },
        [&](sDevice& device, const auto& state) { return Uploads::SetConstant(device.uploads, state, name, value); });
}

cResult cMaterial::SetTexture(std::string_view name, const cTexture& texture, const sSampler& sampler,
                              const sTextureView& view) {
    return SetResource(*this, "cMaterial::SetTexture", "texture", name, texture, view, sampler);
}

cResult cMaterial::SetBuffer(std::string_view name, const cBuffer& buffer) {
    return SetResource(*this, "cMaterial::SetBuffer", "buffer", name, buffer, {});
}

cResult cMaterial::SetImage(std::string_view name, const cTexture& texture, std::uint32_t mip) {
    return SetResource(*this, "cMaterial::SetImage", "image", name, texture, {mip, 1});
}

cResult cMaterial::SetStencilReference(std::uint8_t reference) {
    return ChangeMaterial(
        *this, "cMaterial::SetStencilReference",
        [&](sDevice&, cMaterialState& state) { return state.SetStencilReference(reference); },
        [&](sDevice& device, const auto& state) {
            return Uploads::SetStencilReference(device.uploads, state, reference);
        });
}

void cMaterial::Bind() const {
    BindForDrawing(sAccess::State<cMaterialState>(*this), "cMaterial::Bind", "material");
}

} // namespace dihedral
