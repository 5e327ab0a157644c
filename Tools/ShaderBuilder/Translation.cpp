#include "Translation.h"

#include "Lowering/Lowering.h"

#include <algorithm>

namespace dihedral::shaders {

namespace {

std::string TranslateToGlsl(const sStage& stage, cModule module) {
    LowerForGlsl(module);
    spirv_cross::CompilerGLSL compiler(module.Words());
    spirv_cross::CompilerGLSL::Options options;
    options.version = 450;
    options.vertex.support_nonzero_base_instance = false;
    compiler.set_common_options(options);
    CopyAssignments(stage, compiler);
    return compiler.compile();
}

} // namespace

cModule PortableModuleOf(const sStage& stage) {
    cModule module(stage.spirv);
    LowerForBothApis(module);
    return module;
}

void CopyAssignments(const sStage& stage, spirv_cross::Compiler& compiler) {
    const spirv_cross::ShaderResources& all = stage.declared;
    for (const auto* list : {&all.stage_inputs, &all.stage_outputs, &all.uniform_buffers, &all.storage_buffers,
                             &all.sampled_images, &all.storage_images}) {
        for (const spirv_cross::Resource& resource : *list) {
            compiler.set_remapped_variable_state(resource.id, stage.compiler->get_remapped_variable_state(resource.id));
            const auto copy = [&](spv::Decoration decoration) {
                if (stage.compiler->has_decoration(resource.id, decoration))
                    compiler.set_decoration(resource.id, decoration,
                                            stage.compiler->get_decoration(resource.id, decoration));
            };
            copy(spv::DecorationLocation);
            copy(spv::DecorationBinding);
            std::for_each(interpolationQualifiers.begin(), interpolationQualifiers.end(), copy);
        }
    }
}

cResult Translate(const cSourceFiles& files, std::span<const sStage> stages, StageSources& sources) {
    for (const sStage& stage : stages) {
        sStageSource& source = sources[static_cast<std::size_t>(stage.kind)];
        try {
            cModule module = PortableModuleOf(stage);
            source.glsl = TranslateToGlsl(stage, module);
            source.hlsl = TranslateToHlsl(stage, std::move(module));
        } catch (const sUntranslatable& refusal) {
            return files.Error(refusal.place, refusal.reason);
        } catch (const spirv_cross::CompilerError& error) {
            return files.Error(stage.start, "this stage cannot be the same on both APIs: ", error.what());
        }
    }
    if (stages.size() == 2)
        MatchHlslSignatures(sources[0].hlsl, sources[1].hlsl);
    return {};
}

} // namespace dihedral::shaders
