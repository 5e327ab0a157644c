#include "Device/Calls.h"

#include <Dihedral/Graphics/cEffect.h>

namespace dihedral {

using namespace Internal;

namespace {

cResult StartEffect(sDevice& device, const cShader& shader, std::string_view label, cMaterialState& state) {
    sEffect& effect = *state.Effect();
    if (!effect.program->native) {
        DIHEDRAL_TRY(effect.program->Compile(*device.backend).Within(label));
        device.shaderReloader.Watch(shader, effect.program);
    }
    effect.Link(device.globals);
    state.Initialize();
    return {};
}

} // namespace

cResult cEffect::Initialize(const sEffectDescriptor& descriptor) {
    return WithDeviceOnAnyThread("cEffect::Initialize", [&](sDevice& device) -> cResult {
        const auto effect = std::make_shared<sEffect>(sEffect{.renderState = descriptor.renderState});
        const std::string label = LabelOf("effect", descriptor.name);
        DIHEDRAL_TRY(descriptor.renderState.Validate().Within(label));
        DIHEDRAL_TRY(device.programs.Find(descriptor.shader, effect->program).Within(label));
        effect->name = descriptor.name.empty() ? effect->program->SharePackage()->name : descriptor.name;
        const auto state =
            device.resources.Make<cMaterialState>("effect", effect->name, device.materials, device.collector, effect);
        if (IsFrameThread()) {
            DIHEDRAL_TRY(StartEffect(device, descriptor.shader, label, *state));
        } else {
            DIHEDRAL_TRY(effect->program->CompileAhead(*device.backend).Within(label));
            DIHEDRAL_TRY(device.uploads.Add(state, cUploadQueue::eRole::Creates, 0,
                                            [&device, shader = descriptor.shader, label, &made = *state] {
                                                return StartEffect(device, shader, label, made);
                                            }));
        }
        sAccess::Assign(*this, state);
        return {};
    });
}

void cEffect::Bind() const {
    BindForDrawing(sAccess::State<cMaterialState>(*this), "cEffect::Bind", "effect");
}

} // namespace dihedral
