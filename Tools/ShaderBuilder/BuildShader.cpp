#include "BuildShader.h"

#include "Glslang.h"
#include "Merging/Merging.h"
#include "ObjectBlock.h"
#include "Pragmas.h"
#include "Refusals.h"
#include "Translation.h"

#include <algorithm>

namespace dihedral::shaders {

namespace {

// SPIRV-Cross counts a vertex stage's outputs as used once they are declared.
void ForgetUntouchedOutputs(sStage& stage) {
    std::unordered_set<std::uint32_t> touched;
    ForEachInstruction(stage.spirv, [&](std::uint32_t operation, std::size_t at) {
        const auto words = stage.spirv.begin() + at;
        if (operation == spv::OpStore)
            touched.insert(words[1]);
        else if (operation == spv::OpLoad || operation == spv::OpAccessChain)
            touched.insert(words[3]);
        else if (operation == spv::OpExtInst) // modf writes through its last operand
            touched.insert(words[(words[0] >> spv::WordCountShift) - 1]);
    });
    for (const spirv_cross::Resource& output : stage.declared.stage_outputs) {
        if (!touched.contains(output.id))
            stage.used.erase(output.id);
    }
}

cResult CompileStage(const cSourceFiles& files, sStage& stage, std::string_view epilogue = {}) {
    const std::string prologue = stage.kind == eShaderStage::Vertex ? DeclareObjectRows() : "";
    const std::string glsl = Concat("#version 450\n#extension GL_GOOGLE_cpp_style_line_directive : enable",
                                    LineDirective(stage.start), prologue, JoinTokens(stage.tokens), '\n', epilogue);
    std::vector<std::uint32_t> spirv;
    DIHEDRAL_TRY(CompileToSpirv(files, stage.kind, stage.start, glsl, spirv));
    stage.SetCode(std::move(spirv));
    ForgetUntouchedOutputs(stage);
    return {};
}

// The block's layout is known only once it has compiled as a uniform block, so its stages compile twice.
cResult MoveObjectBlockToAttributes(const cSourceFiles& files, sBuiltShader& built, std::span<sStage> stages) {
    const auto object = std::find_if(built.blocks.begin(), built.blocks.end(),
                                     [](const auto& declared) { return declared.block.scope == eBlockScope::Object; });
    if (object == built.blocks.end() || !UsesObjectBlock(stages))
        return {};
    built.package.blocks.push_back(object->block);
    const bool forwards = UsesObjectBlock(stages.subspan(1));
    for (sStage& stage : stages) {
        const bool reads = UsesObjectBlock({&stage, 1});
        if (reads || stage.kind == eShaderStage::Vertex) {
            const std::string epilogue = RewriteObjectBlock(stage.kind, object->type, reads, forwards, stage.tokens);
            DIHEDRAL_TRY(CompileStage(files, stage, epilogue));
        }
    }
    return {};
}

cResult Build(const sBuildOptions& options, cSourceFiles& files, sBuiltShader& built) {
    std::vector<sSection> sections;
    DIHEDRAL_TRY(files.ReadSections(options.source, sections));

    std::vector<sStage> stages;
    std::vector<Tokens> pragmas;
    for (const sSection& section : sections) {
        sStage& stage = stages.emplace_back();
        stage.kind = section.stage;
        stage.start = section.start;
        DIHEDRAL_TRY(Preprocess(files, section, options.defines, stage.tokens));
        ExtractPragmas(stage.tokens, pragmas);
        DIHEDRAL_TRY(RefuseUnportableWords(files, stage.tokens));
        DIHEDRAL_TRY(CompileStage(files, stage));
    }

    built.package.name = options.name.empty() ? ToUtf8(options.source.stem()) : options.name;
    std::vector<sShaderResource> declaredResources;
    DIHEDRAL_TRY(ReflectResources(files, stages, built, declaredResources));
    DIHEDRAL_TRY(ApplyPragmas(files, pragmas, built, declaredResources));
    DIHEDRAL_TRY(MoveObjectBlockToAttributes(files, built, stages));
    DIHEDRAL_TRY(AssignSlots(files, stages, declaredResources, built));
    if (stages.front().kind == eShaderStage::Vertex)
        DIHEDRAL_TRY(AssignLocations(files, stages, built.package));
    DIHEDRAL_TRY(Translate(files, stages, built.package.stages));
    AddMergingStages(files, stages, built.package);
#ifdef _WIN32
    DIHEDRAL_TRY(AddBytecode(files, stages, options, built.package));
#endif
    return {};
}

} // namespace

cResult BuildShader(const sBuildOptions& options, sBuiltShader& built) {
    return CatchOutOfMemory([&]() -> cResult {
        cSourceFiles files(options.includeFolders);
        sBuiltShader fresh;
        cResult result;
        try {
            result = Build(options, files, fresh);
        } catch (const spirv_cross::CompilerError& error) {
            result = cResult::Failure(eResult::ShaderError, options.source, ":1: error: ", error.what());
        }
        if (result)
            built = std::move(fresh);
        else if (result.Code() == eResult::ShaderError)
            result = PointOutHlsl(files, result);
        built.files = files.PathsOnDisk();
        return result;
    });
}

} // namespace dihedral::shaders
