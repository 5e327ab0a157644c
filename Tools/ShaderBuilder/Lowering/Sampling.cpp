#include "Lowering.h"

#include <Dihedral/Engine/cResult.h>

#include <algorithm>

// Reads of textures and varyings that HLSL spells differently, or lacks.
namespace dihedral::shaders {

namespace {

// The operands of OpTypeImage.
struct sImageType {
    Id scalar = 0;
    bool isVolume = false;
    bool isShadow = false;
};

sImageType ImageTypeOf(const cModule& module, Id texture) {
    const std::vector<Id>& operands = module.Definition(module.ElementOf(module.TypeOf(texture))).operands;
    return {operands[0], operands[1] == spv::Dim3D, operands[2] == 1};
}

// The optional operands follow their mask in the order of its bits. A gradient is two of them.
std::span<const Id> OptionalOperands(const sInstruction& read, std::uint32_t wanted) {
    std::size_t index = read.ImageMaskIndex();
    const std::uint32_t mask = index < read.operands.size() ? read.operands[index++] : 0;
    for (std::uint32_t bit = 1; bit <= mask; bit <<= 1) {
        const std::size_t count = (mask & bit) == 0 ? 0 : bit == spv::ImageOperandsGradMask ? 2 : 1;
        if (count > 0 && (wanted & bit) != 0)
            return std::span(read.operands).subspan(index, count);
        index += count;
    }
    return {};
}

bool IsConstantZero(const cModule& module, Id value) {
    const std::vector<std::uint32_t> bits = module.ConstantBits(value);
    return !bits.empty() && std::all_of(bits.begin(), bits.end(), [](std::uint32_t word) { return word << 1 == 0; });
}

void RefuseWhatDirect3DLacks(const cModule& module, const sInstruction& read) {
    const bool isSample =
        read.operation >= spv::OpImageSampleImplicitLod && read.operation <= spv::OpImageSampleProjDrefExplicitLod;
    if (!isSample && read.operation != spv::OpImageQueryLod)
        return;
    const sImageType image = ImageTypeOf(module, read.operands[0]);
    const auto name = [&] { return module.NameOf(module.Definition(read.operands[0]).operands[0]); };
    if (isSample && module.KindOf(image.scalar) != spv::OpTypeFloat)
        throw sUntranslatable{read.place,
                              Concat("Direct3D cannot sample the integer texture ", name(), ": use texelFetch")};
    if (!image.isShadow)
        return;
    const auto isZero = [&](Id value) { return IsConstantZero(module, value); };
    const auto levelChoice = [&] {
        return OptionalOperands(read,
                                spv::ImageOperandsBiasMask | spv::ImageOperandsLodMask | spv::ImageOperandsGradMask);
    };
    if (!isSample || !std::ranges::all_of(levelChoice(), isZero))
        throw sUntranslatable{read.place, Concat("Direct3D cannot choose or tell a level of the shadow texture ",
                                                 name(), ": use texture, or textureLod with the level 0.0")};
}

cValue Gather(cEmitter& emitter, const sInstruction& gather, std::span<const Id> offset) {
    std::vector<Id> operands(gather.operands.begin(), gather.operands.begin() + 3);
    if (gather.operation == spv::OpImageGather && !offset.empty())
        operands.push_back(spv::ImageOperandsOffsetMask);
    operands.insert(operands.end(), offset.begin(), offset.end());
    return gather.operation == spv::OpImageGather
               ? emitter.Compute(spv::OpImageGather, gather.type, std::move(operands))
               : CallHlsl(emitter, eHlslIntrinsic::GatherCompare, gather.type, std::move(operands));
}

cValue ReplaceGather(cEmitter& emitter, const sInstruction& gather) {
    const std::span<const Id> offsets = OptionalOperands(gather, spv::ImageOperandsConstOffsetsMask);
    if (offsets.empty())
        return Gather(emitter, gather,
                      OptionalOperands(gather, spv::ImageOperandsConstOffsetMask | spv::ImageOperandsOffsetMask));
    // Each offset gives the texel with the lowest coordinates, which a gather puts last.
    std::vector<Id> texels;
    for (const Id& offset : emitter.Module().Definition(offsets[0]).operands)
        texels.push_back(Gather(emitter, gather, {&offset, 1}).Part(3).Result());
    return emitter.Compute(spv::OpCompositeConstruct, gather.type, std::move(texels));
}

std::optional<cValue> ReplaceInterpolation(cEmitter& emitter, const sInstruction& call) {
    cModule& module = emitter.Module();
    const std::vector<Id> arguments(call.operands.begin() + 2, call.operands.end());
    switch (BuiltInFunctionOf(module, call)) {
    case GLSLstd450InterpolateAtCentroid:
        return CallHlsl(emitter, eHlslIntrinsic::EvaluateCentroid, call.type, arguments);
    case GLSLstd450InterpolateAtSample:
        return CallHlsl(emitter, eHlslIntrinsic::EvaluateAtSample, call.type, arguments);
    case GLSLstd450InterpolateAtOffset: {
        const cValue sixteenths =
            Call(GLSLstd450FClamp, Call(GLSLstd450Floor, emitter.Value(arguments[1]) * 16), {-8, 7});
        const cValue offset =
            emitter.Compute(spv::OpConvertFToS, module.Vector(module.Int(), 2), {sixteenths.Result()});
        return CallHlsl(emitter, eHlslIntrinsic::EvaluateSnapped, call.type, {arguments[0], offset.Result()});
    }
    default: return std::nullopt;
    }
}

std::optional<cValue> ReplaceRead(cEmitter& emitter, sInstruction& read) {
    RefuseWhatDirect3DLacks(emitter.Module(), read);
    switch (read.operation) {
    case spv::OpImageSampleProjImplicitLod:
    case spv::OpImageSampleProjExplicitLod:
    case spv::OpImageSampleProjDrefImplicitLod:
    case spv::OpImageSampleProjDrefExplicitLod: DivideByLastCoordinate(emitter, read); return std::nullopt;
    case spv::OpImageGather:
    case spv::OpImageDrefGather: return ReplaceGather(emitter, read);
    case spv::OpImageQueryLod: return CallHlsl(emitter, eHlslIntrinsic::LevelsOfDetail, read.type, read.operands);
    case spv::OpExtInst: return ReplaceInterpolation(emitter, read);
    default: return std::nullopt;
    }
}

} // namespace

void DivideByLastCoordinate(cEmitter& emitter, sInstruction& read) {
    constexpr int toPlainForm = spv::OpImageSampleImplicitLod - spv::OpImageSampleProjImplicitLod;
    cModule& module = emitter.Module();
    const sImageType image = ImageTypeOf(module, read.operands[0]);
    const std::uint32_t axes = image.isVolume ? 3 : 2;
    const cValue coordinates = emitter.Value(read.operands[1]);
    const cValue divisor = coordinates.Part(axes);
    std::vector<Id> divided(axes);
    for (std::uint32_t axis = 0; axis < axes; ++axis)
        divided[axis] = (coordinates.Part(axis) / divisor).Result();
    read.operands[1] =
        emitter.Compute(spv::OpCompositeConstruct, module.Vector(module.Float(), axes), divided).Result();
    if (image.isShadow)
        read.operands[2] = (emitter.Value(read.operands[2]) / divisor).Result();
    read.operation = static_cast<spv::Op>(read.operation + toPlainForm);
}

void ReplaceHlslSampling(cModule& module) {
    Rewrite(module, ReplaceRead);
}

} // namespace dihedral::shaders
