#include "../Lowering/Lowering.h"
#include "Merging.h"

#include <algorithm>

namespace dihedral::shaders {

namespace {

class cLayerRewriter {
public:
    cLayerRewriter(cModule& module, std::span<const sShaderResource> resources, cRecordReader& record)
        : m_module(module), m_resources(resources), m_record(record) {}

    void Run() {
        // The operands of OpTypeImage.
        constexpr std::size_t dimension = 1, isShadow = 2, isArray = 3;
        for (sInstruction type : m_module.Declarations()) {
            if (type.operation == spv::OpTypeImage && type.operands[dimension] == spv::Dim2D &&
                type.operands[isShadow] == 0 && type.operands[isArray] == 0) {
                type.operands[isArray] = 1;
                m_module.Redeclare(type);
                m_changedTypes.insert(type.result);
            }
        }
        // No function calls itself, so the layer that goes with a parameter can travel in a global.
        for (const sFunction& function : m_module.Functions()) {
            for (const sInstruction& parameter : function.parameters) {
                m_parameters[function.definition.result].push_back(parameter.result);
                if (HasChangedType(parameter.result))
                    m_layerOfParameter[parameter.result] =
                        m_module.AddGlobal(spv::StorageClassPrivate, m_module.Uint());
            }
        }
        Rewrite(m_module,
                [this](cEmitter& emitter, sInstruction& instruction) { return Replace(emitter, instruction); });
    }

private:
    // For an image, a sampled image, or a pointer to one.
    bool HasChangedType(Id texture) const {
        return m_changedTypes.contains(m_module.ElementOf(m_module.ElementOf(m_module.TypeOf(texture))));
    }

    cValue LayerOf(cEmitter& emitter, Id texture) {
        const sInstruction& source = m_module.Definition(texture);
        if (source.IsAnyOf({spv::OpLoad, spv::OpImage}))
            return LayerOf(emitter, source.operands[0]);
        if (source.operation == spv::OpFunctionParameter)
            return emitter.Load(emitter.Value(m_layerOfParameter.at(texture)));
        const auto resource = std::ranges::find(m_resources, m_module.NameOf(texture), &sShaderResource::name);
        return m_record.Layer(emitter, resource != m_resources.end() ? resource->layerHalf : 0);
    }

    void PassLayers(cEmitter& emitter, const sInstruction& call) {
        const std::vector<Id>& parameters = m_parameters[call.operands[0]];
        for (std::size_t i = 0; i < parameters.size(); ++i) {
            if (const auto layer = m_layerOfParameter.find(parameters[i]); layer != m_layerOfParameter.end())
                emitter.Store(emitter.Value(layer->second), LayerOf(emitter, call.operands[i + 1]));
        }
    }

    void AddLayerToCoordinates(cEmitter& emitter, sInstruction& read) {
        const Id scalar = m_module.ElementOf(m_module.TypeOf(read.operands[1]));
        const cValue layer = LayerOf(emitter, read.operands[0]);
        const cValue coordinate = m_module.KindOf(scalar) == spv::OpTypeFloat
                                      ? emitter.Compute(spv::OpConvertUToF, scalar, {layer.Result()})
                                      : layer.As(scalar);
        read.operands[1] =
            emitter
                .Compute(spv::OpCompositeConstruct, m_module.Vector(scalar, 3), {read.operands[1], coordinate.Result()})
                .Result();
    }

    std::optional<cValue> Replace(cEmitter& emitter, sInstruction& instruction) {
        using namespace spv;
        if (instruction.operation == OpFunctionCall)
            PassLayers(emitter, instruction);
        if ((instruction.ImageMaskIndex() == 0 && instruction.operation != OpImageQuerySizeLod) ||
            !HasChangedType(instruction.operands[0]))
            return std::nullopt;
        if (instruction.operation == OpImageQuerySizeLod) {
            const Id sizes =
                emitter.Compute(OpImageQuerySizeLod, m_module.Vector(m_module.Int(), 3), instruction.operands).Result();
            return emitter.Compute(OpVectorShuffle, instruction.type, {sizes, sizes, 0, 1});
        }
        if (instruction.IsAnyOf({OpImageSampleProjImplicitLod, OpImageSampleProjExplicitLod}))
            DivideByLastCoordinate(emitter, instruction);
        AddLayerToCoordinates(emitter, instruction);
        return std::nullopt;
    }

    cModule& m_module;
    std::span<const sShaderResource> m_resources;
    cRecordReader& m_record;
    std::unordered_set<Id> m_changedTypes;
    std::unordered_map<Id, std::vector<Id>> m_parameters; // of each function
    std::unordered_map<Id, Id> m_layerOfParameter;
};

} // namespace

void ReadTexturesFromLayers(cModule& module, std::span<const sShaderResource> resources, cRecordReader& record) {
    cLayerRewriter(module, resources, record).Run();
}

} // namespace dihedral::shaders
