#include "Lowering.h"

#include <algorithm>
#include <utility>

namespace dihedral::shaders {

void OfferClipDistances(cModule& fragment, std::uint32_t count) {
    const Id wanted =
        fragment.Declare(spv::OpTypeArray, 0, {fragment.Float(), fragment.Constant(fragment.Uint(), count)});
    const Id distances = fragment.BuiltInInput(spv::BuiltInClipDistance, wanted);
    count = std::min(count, fragment.LengthOf(fragment.ElementOf(fragment.TypeOf(distances))));

    const auto isEntry = [&](const sFunction& function) { return function.definition.result == fragment.EntryPoint(); };
    Rewrite(fragment, *std::ranges::find_if(fragment.Functions(), isEntry), [&](cEmitter& emitter, sInstruction&) {
        for (std::uint32_t left = std::exchange(count, 0); left > 0; --left) {
            const cValue distance = emitter.Load(emitter.Chain(emitter.Value(distances), emitter.Uint(left - 1)));
            CallHlsl(emitter, eHlslIntrinsic::ClipLate, fragment.Float(), {distance.Result()});
        }
        return std::nullopt;
    });
}

} // namespace dihedral::shaders
