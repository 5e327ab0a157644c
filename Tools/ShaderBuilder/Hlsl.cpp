#include "HlslEdits.h"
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

} // namespace dihedral::shaders
