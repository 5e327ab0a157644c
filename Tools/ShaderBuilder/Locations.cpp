#include "CameraUse.h"
#include "ObjectBlock.h"
#include "Types.h"
#include "sStage.h"

#include <algorithm>

namespace dihedral::shaders {

namespace {

using spirv_cross::Resource;
using spirv_cross::SPIRType;

std::uint32_t ElementCount(const SPIRType& type) {
    std::uint64_t count = 1;
    for (const std::uint32_t length : type.array)
        count = std::min<std::uint64_t>(count * length, 1 << 20);
    return static_cast<std::uint32_t>(count);
}

std::string InterfaceTypeName(const SPIRType& type) {
    std::string name =
        type.columns > 1 ? Concat("mat", type.columns, 'x', type.vecsize) : VectorName(ScalarOf(type), type.vecsize);
    for (const std::uint32_t length : type.array)
        name += Concat('[', length, ']');
    return name;
}

const Resource* FindByName(const spirv_cross::SmallVector<Resource>& list, const std::string& name) {
    const auto found = std::find_if(list.begin(), list.end(), [&](const Resource& item) { return item.name == name; });
    return found == list.end() ? nullptr : &*found;
}

cResult AssignAttributes(const cSourceFiles& files, const sStage& vertex, sShaderPackage& package) {
    const auto& inputs = vertex.declared.stage_inputs;
    const auto isInstanceData = [](const Resource& input) { return input.name.starts_with(instanceAttributePrefix); };
    auto location = static_cast<std::uint32_t>(std::count_if(inputs.begin(), inputs.end(), isInstanceData));
    for (std::uint32_t row = 0; row < location; ++row) {
        const Resource* input = FindByName(inputs, Concat(instanceAttributePrefix, row));
        if (!input || row >= ShaderLimits::inputLocations)
            return files.Error(vertex.start, "names that start with ", instanceAttributePrefix, " are reserved");
        vertex.compiler->set_decoration(input->id, spv::DecorationLocation, row);
    }
    const std::uint32_t available = ShaderLimits::inputLocations - location;
    // Sorted, so that shaders which read the same attributes have one signature.
    std::vector<Resource> attributes;
    std::remove_copy_if(inputs.begin(), inputs.end(), std::back_inserter(attributes), isInstanceData);
    std::sort(attributes.begin(), attributes.end(), [](const auto& a, const auto& b) { return a.name < b.name; });
    for (const Resource& input : attributes) {
        if (!vertex.Uses(input)) {
            vertex.Hide(input);
            continue;
        }
        const SPIRType& type = vertex.compiler->get_type(input.type_id);
        if (type.columns > 1 || !type.array.empty())
            return files.Error(vertex.PlaceOf(input.name), "the attribute ", input.name, " must be a scalar or vector");
        if (location == ShaderLimits::inputLocations)
            return files.Error(vertex.PlaceOf(input.name), input.name, " is past the limit of ", available,
                               " attributes that the per-object data leaves");
        vertex.compiler->set_decoration(input.id, spv::DecorationLocation, location);
        package.inputs.push_back({input.name, location++, ScalarOf(type), type.vecsize});
    }
    vertex.compiler->update_active_builtins();
    package.readsVertexIndex = vertex.compiler->has_active_builtin(spv::BuiltInVertexIndex, spv::StorageClassInput);
    package.readsInstanceIndex = vertex.compiler->has_active_builtin(spv::BuiltInInstanceIndex, spv::StorageClassInput);
    package.isPlacedByCamera = IsPlacedByCamera(cModule(vertex.spirv));
    if (!vertex.compiler->has_active_builtin(spv::BuiltInPosition, spv::StorageClassOutput))
        return files.Error(vertex.start, "the vertex stage never sets gl_Position");
    return {};
}

// HLSL packs varyings by their interpolation, so both stages get every qualifier that either has.
void ShareInterpolation(const sStage& vertex, const Resource& output, const sStage& fragment, const Resource& input) {
    for (const spv::Decoration qualifier : interpolationQualifiers) {
        if (vertex.compiler->has_decoration(output.id, qualifier) ||
            fragment.compiler->has_decoration(input.id, qualifier)) {
            vertex.compiler->set_decoration(output.id, qualifier);
            fragment.compiler->set_decoration(input.id, qualifier);
        }
    }
}

cResult RefuseCompoundVaryings(const cSourceFiles& files, const sStage& stage,
                               const spirv_cross::SmallVector<Resource>& varyings) {
    for (const Resource& varying : varyings) {
        const SPIRType& type = stage.compiler->get_type(varying.type_id);
        if (type.basetype == SPIRType::Struct || type.array.size() + (type.columns > 1) > 1)
            return files.Error(stage.PlaceOf(varying.name), "the varying ", varying.name,
                               " must be a scalar, a vector, a matrix or an array of vectors: declare its parts "
                               "one by one");
    }
    return {};
}

cResult AssignVaryings(const cSourceFiles& files, const sStage& vertex) {
    DIHEDRAL_TRY(RefuseCompoundVaryings(files, vertex, vertex.declared.stage_outputs));
    std::uint32_t location = 0;
    for (const Resource& output : vertex.declared.stage_outputs) {
        if (!vertex.Uses(output)) {
            vertex.Hide(output);
            continue;
        }
        const SPIRType& type = vertex.compiler->get_type(output.type_id);
        vertex.compiler->set_decoration(output.id, spv::DecorationLocation, location);
        if (type.basetype != SPIRType::Float)
            vertex.compiler->set_decoration(output.id, spv::DecorationFlat);
        location += ElementCount(type) * type.columns;
        if (location > varyingLocationLimit)
            return files.Error(vertex.PlaceOf(output.name), output.name, " is past the limit of ", varyingLocationLimit,
                               " vectors between the stages");
    }
    return {};
}

cResult MatchVaryings(const cSourceFiles& files, const sStage& vertex, const sStage& fragment) {
    DIHEDRAL_TRY(RefuseCompoundVaryings(files, fragment, fragment.declared.stage_inputs));
    for (const Resource& input : fragment.declared.stage_inputs) {
        if (!fragment.Uses(input)) {
            fragment.Hide(input);
            continue;
        }
        const sPlace place = fragment.PlaceOf(input.name);
        const Resource* output = FindByName(vertex.declared.stage_outputs, input.name);
        if (!output || !vertex.Uses(*output))
            return files.Error(place, "the fragment stage reads ", input.name, ", which the vertex stage never writes");
        const std::string written = InterfaceTypeName(vertex.compiler->get_type(output->type_id));
        const std::string read = InterfaceTypeName(fragment.compiler->get_type(input.type_id));
        if (written != read)
            return files.Error(place, input.name, " is ", read, " here, but ", written, " in the vertex stage");
        fragment.compiler->set_decoration(input.id, spv::DecorationLocation,
                                          vertex.compiler->get_decoration(output->id, spv::DecorationLocation));
        ShareInterpolation(vertex, *output, fragment, input);
    }
    return {};
}

cResult AssignColorOutputs(const cSourceFiles& files, const sStage& fragment, sShaderPackage& package) {
    const auto& outputs = fragment.declared.stage_outputs;
    for (const Resource& output : outputs) {
        const sPlace place = fragment.PlaceOf(output.name);
        if (outputs.size() > 1 && !fragment.compiler->has_decoration(output.id, spv::DecorationLocation))
            return files.Error(place, output.name, " is one of several outputs, so it needs layout(location = N)");
        if (!fragment.Uses(output)) {
            fragment.Hide(output);
            continue;
        }
        const SPIRType& type = fragment.compiler->get_type(output.type_id);
        const std::uint32_t first = fragment.compiler->get_decoration(output.id, spv::DecorationLocation);
        if (first + ElementCount(type) > ShaderLimits::colorTargets)
            return files.Error(place, output.name, " is past the limit of ", ShaderLimits::colorTargets, " targets");
        fragment.compiler->set_decoration(output.id, spv::DecorationLocation, first);
        for (std::uint32_t i = 0; i < ElementCount(type); ++i)
            package.outputs.push_back({first + i, ScalarOf(type), type.vecsize});
    }
    std::sort(package.outputs.begin(), package.outputs.end(),
              [](const sShaderOutput& a, const sShaderOutput& b) { return a.location < b.location; });
    return {};
}

std::uint32_t LocationAfter(const sStage& stage, const spirv_cross::SmallVector<Resource>& variables) {
    std::uint32_t end = 0;
    for (const Resource& variable : variables) {
        const SPIRType& type = stage.compiler->get_type(variable.type_id);
        if (!stage.compiler->get_remapped_variable_state(variable.id))
            end = std::max(end, stage.compiler->get_decoration(variable.id, spv::DecorationLocation) +
                                    ElementCount(type) * type.columns);
    }
    return end;
}

} // namespace

std::uint32_t FirstFreeAttribute(const sStage& vertex) {
    return LocationAfter(vertex, vertex.declared.stage_inputs);
}

std::uint32_t FirstFreeVarying(const sStage& vertex) {
    return LocationAfter(vertex, vertex.declared.stage_outputs);
}

cResult AssignLocations(const cSourceFiles& files, std::span<const sStage> stages, sShaderPackage& package) {
    DIHEDRAL_TRY(AssignAttributes(files, stages[0], package));
    DIHEDRAL_TRY(AssignVaryings(files, stages[0]));
    if (stages.size() == 1)
        return {};
    DIHEDRAL_TRY(MatchVaryings(files, stages[0], stages[1]));
    return AssignColorOutputs(files, stages[1], package);
}

} // namespace dihedral::shaders
