#include "Device/Calls.h"

#include <Dihedral/Graphics/cEffect.h>

namespace dihedral {

using namespace Internal;

cResult cEffect::Initialize(const sEffectDescriptor& descriptor) {
    return WithDevice("cEffect::Initialize", [&](sDevice& device) -> cResult {
        const auto effect = std::make_shared<sEffect>(sEffect{.renderState = descriptor.renderState});
        DIHEDRAL_TRY(descriptor.renderState.Validate().Within(LabelOf("effect", descriptor.name)));
        DIHEDRAL_TRY(
            device.programs.Find(descriptor.shader, effect->program).Within(LabelOf("effect", descriptor.name)));
        if (effect->program.use_count() == 1)
            device.shaderReloader.Watch(descriptor.shader, effect->program);
        effect->name = descriptor.name.empty() ? effect->Package().name : descriptor.name;
        effect->Link(device.globals);
        const auto state =
            device.resources.Make<cMaterialState>("effect", effect->name, device.materials, device.collector);
        state->Initialize(effect);
        sAccess::Assign(*this, state);
        return {};
    });
}

void cEffect::Bind() const {
    BindForDrawing(sAccess::State<cMaterialState>(*this), "cEffect::Bind", "effect");
}

} // namespace dihedral
