#include "Lowering/Lowering.h"
#include "Translation.h"

#include <Dihedral/Engine/Shaders/cHlslCompiler.h>

#include <spirv_hlsl.hpp>

#include <algorithm>
#include <set>

namespace dihedral::shaders {

namespace {

class cHlslWriter final : public spirv_cross::CompilerHLSL {
public:
    using CompilerHLSL::CompilerHLSL;

private:
    // Writes an eHlslIntrinsic.
    void emit_spv_amd_gcn_shader_op(Id type, Id result, Id intrinsic, const Id* arguments, Id count) override {
        const std::string first = to_expression(arguments[0]);
        std::string others;
        for (const Id argument : std::span(arguments, count).subspan(1))
            others += Concat(", ", to_unpacked_expression(argument));
        const auto function = [&](std::string_view name) { return Concat(name, '(', first, others, ')'); };
        const auto method = [&](std::string_view name) {
            return Concat(first, '.', name, "(_", first, "_sampler", others, ')');
        };
        std::string call;
        switch (static_cast<eHlslIntrinsic>(intrinsic)) {
        case eHlslIntrinsic::GatherCompare: call = method("GatherCmp"); break;
        case eHlslIntrinsic::EvaluateCentroid: call = function("EvaluateAttributeCentroid"); break;
        case eHlslIntrinsic::EvaluateAtSample: call = function("EvaluateAttributeAtSample"); break;
        case eHlslIntrinsic::EvaluateSnapped: call = function("EvaluateAttributeSnapped"); break;
        case eHlslIntrinsic::ClipLate: statement(function("DIHEDRAL_CLIP"), ";"); return;
        case eHlslIntrinsic::LevelsOfDetail:
            call = Concat("float2(", method("CalculateLevelOfDetail"), ", ", method("CalculateLevelOfDetailUnclamped"),
                          ')');
            break;
        }
        emit_op(type, result, call, false);
    }
};

// SPIRV-Cross counts one dimension too many when it copies a whole array from or to a buffer through a pointer.
// It is right if the access chain has the array's own type.
void RetypeCopiedArrays(cModule& module) {
    std::set<Id> chains;
    for (const sFunction& function : module.Functions()) {
        function.ForEachInstruction([&](const sInstruction& access) {
            if (access.IsAnyOf({spv::OpLoad, spv::OpStore}) && module.IsInBuffer(access.operands[0]) &&
                module.KindOf(module.ElementOf(module.TypeOf(access.operands[0]))) == spv::OpTypeArray)
                chains.insert(access.operands[0]);
        });
    }
    Rewrite(module, [&](cEmitter&, sInstruction& instruction) {
        if (chains.contains(instruction.result))
            instruction.type = module.ElementOf(instruction.type);
        return std::nullopt;
    });
}

// HLSL reserves many words that GLSL does not, such as lerp, point and Buffer, but none ends in an underscore.
// Overloads get names of their own, because Wine's compiler cannot choose among them.
void RenameForHlsl(spirv_cross::Compiler& compiler) {
    const auto renamed = [](const std::string& name) {
        return name == "main" || name.starts_with("gl_") || name.ends_with('_') ? name : name + '_';
    };
    for (std::uint32_t id = 1; id < compiler.get_current_id_bound(); ++id) {
        const std::string name = compiler.get_name(id);
        if (const std::size_t signature = name.find('('); signature != std::string::npos)
            compiler.set_name(id, Concat(renamed(name.substr(0, signature)), id));
        else if (!name.empty())
            compiler.set_name(id, renamed(name));
        for (std::uint32_t member = 0; !compiler.get_member_name(id, member).empty(); ++member)
            compiler.set_member_name(id, member, renamed(compiler.get_member_name(id, member)));
    }
}

// As ShaderLimits::storageSlots says.
void ChooseStorageRegisters(const sStage& stage, spirv_cross::Compiler& hlsl) {
    const auto choose = [&](const spirv_cross::Resource& storage, bool isOnlyRead) {
        const std::uint32_t slot = hlsl.get_decoration(storage.id, spv::DecorationBinding);
        hlsl.set_decoration(storage.id, spv::DecorationBinding,
                            isOnlyRead                             ? ShaderLimits::textureSlots + slot
                            : stage.kind == eShaderStage::Fragment ? ShaderLimits::storageSlots - 1 - slot
                                                                   : slot);
    };
    for (const spirv_cross::Resource& buffer : stage.declared.storage_buffers)
        choose(buffer, hlsl.get_buffer_block_flags(buffer.id).get(spv::DecorationNonWritable));
    for (const spirv_cross::Resource& image : stage.declared.storage_images)
        choose(image, false);
}

// Defines <buffer><method> to do on a buffer of words what that method does on a ByteAddressBuffer.
std::string DefineBufferMethod(const std::string& buffer, const std::string& method) {
    const std::string name = buffer + method;
    if (method.starts_with("Interlocked")) {
        const std::string_view rest = method.ends_with("CompareExchange") ? "expected, value, old" : "value, old";
        return Concat("#define ", name, "(at, ", rest, ") ", method, '(', buffer, "[uint(at) >> 2], ", rest, ")\n");
    }
    if (method == "GetDimensions")
        return Concat("void ", name, "(out uint bytes) { ", buffer, ".GetDimensions(bytes); bytes *= 4u; }\n");

    const bool isLoad = method.starts_with("Load");
    const int count = method.back() >= '2' && method.back() <= '4' ? method.back() - '0' : 1;
    const std::string type = count > 1 ? Concat("uint", count) : "uint";
    std::string words;
    for (int i = 0; i < count; ++i) {
        const std::string word = Concat(buffer, "[(at >> 2) + ", i, "u]");
        words += isLoad ? Concat(i > 0 ? ", " : "", word) : Concat(word, " = value.", "xyzw"[i], "; ");
    }
    return isLoad ? Concat(type, ' ', name, "(uint at) { return ", type, '(', words, "); }\n")
                  : Concat("void ", name, "(uint at, ", type, " value) { ", words, "}\n");
}

// Wine's compiler cannot load from a RWByteAddressBuffer. Typed buffers of uint need only feature level 11_0.
void UseBufferOfWords(std::string& hlsl, const std::string& buffer) {
    std::set<std::string> methods;
    const std::string call = buffer + '.';
    for (std::size_t at = 0; (at = hlsl.find(call, at + 1)) != std::string::npos;) {
        if (IsWordCharacter(hlsl[at - 1]) || hlsl[at - 1] == '.')
            continue;
        std::string_view rest = std::string_view(hlsl).substr(at + call.size());
        const std::string method(TakeWord(rest));
        if (rest.starts_with('(')) {
            methods.insert(method);
            hlsl.erase(at + buffer.size(), 1);
        }
    }
    constexpr std::string_view rawType = "ByteAddressBuffer";
    const std::size_t declaration = hlsl.find(Concat(rawType, ' ', buffer, ' '));
    std::string definitions;
    for (const std::string& method : methods)
        definitions += DefineBufferMethod(buffer, method);
    hlsl.insert(hlsl.find('\n', declaration) + 1, definitions);
    hlsl.replace(declaration, rawType.size(), "Buffer<uint>");
}

// SPIRV-Cross asks for it on loops that copy arrays, and Wine's compiler fails if they are nested.
void RemoveUnrollAttributes(std::string& hlsl) {
    constexpr std::string_view attribute = " [unroll]\n";
    for (std::size_t at = 0; (at = hlsl.find(attribute, at)) != std::string::npos;)
        hlsl.replace(at, attribute.size(), "\n");
}

// The lines between the braces of a struct, or nothing if the code lacks it.
std::string_view StructBody(const std::string& hlsl, std::string_view name) {
    const std::string opening = Concat("struct ", name, "\n{\n");
    const std::size_t start = hlsl.find(opening);
    if (start == std::string::npos)
        return {};
    const std::string_view rest = std::string_view(hlsl).substr(start + opening.size());
    return rest.substr(0, rest.find("};"));
}

std::string_view SemanticOf(std::string_view field) {
    return field.substr(field.rfind(" : "));
}

} // namespace

std::string TranslateToHlsl(const sStage& stage, cModule module, bool namesLines) {
    // Lowering hides some of the jumps, and adds some of the writes.
    const bool hadRiskyLoop = HasLoopThatOptimizerSpoils(module);
    LowerForHlsl(module);
    RetypeCopiedArrays(module);
    cHlslWriter compiler(module.Words(namesLines));
    spirv_cross::CompilerGLSL::Options common;
    common.emit_line_directives = namesLines;
    compiler.set_common_options(common);
    spirv_cross::CompilerHLSL::Options options;
    options.shader_model = 50;
    compiler.set_hlsl_options(options);
    // Microsoft's compiler takes a discard that is sure to happen for the end of its function, and then fails.
    if (stage.kind == eShaderStage::Fragment)
        compiler.add_header_line("#define discard clip(-1.0)");
    // The driver optimises the bytecode in any case.
    if (hadRiskyLoop || HasLoopThatOptimizerSpoils(module))
        compiler.add_header_line(std::string(cHlslCompiler::unoptimizedMark));
    CopyAssignments(stage, compiler);
    ChooseStorageRegisters(stage, compiler);
    RenameForHlsl(compiler);
    // A buffer may lack an instance name, and a local variable may hide one.
    std::vector<std::string> buffers;
    for (const spirv_cross::Resource& buffer : stage.declared.storage_buffers) {
        if (stage.Uses(buffer))
            compiler.set_name(buffer.id, buffers.emplace_back(Concat("dihedralBuffer", buffers.size())));
    }
    std::string hlsl = compiler.compile();
    for (const std::string& buffer : buffers)
        UseBufferOfWords(hlsl, buffer);
    RemoveUnrollAttributes(hlsl);
    return hlsl;
}

void MatchHlslSignatures(const std::string& vertex, std::string& fragment) {
    const std::string_view inputs = StructBody(fragment, "SPIRV_Cross_Input");
    if (inputs.empty())
        return;
    std::vector<std::string_view> unmatched;
    for (std::string_view rest = inputs; !rest.empty();)
        unmatched.push_back(TakeLine(rest));

    std::string fields;
    for (std::string_view outputs = StructBody(vertex, "SPIRV_Cross_Output"); !outputs.empty();) {
        const std::string_view output = TakeLine(outputs);
        const auto input = std::find_if(unmatched.begin(), unmatched.end(), [&](std::string_view field) {
            return SemanticOf(field) == SemanticOf(output);
        });
        fields += Concat(input == unmatched.end() ? output : *input, '\n');
        if (input != unmatched.end())
            unmatched.erase(input);
    }
    // What is left comes from the rasteriser, such as SV_IsFrontFace.
    for (const std::string_view field : unmatched)
        fields += Concat(field, '\n');
    fragment.replace(inputs.data() - fragment.data(), inputs.size(), fields);
}

} // namespace dihedral::shaders
