#include "Translation.h"

#include "HlslEdits.h"
#include "Lowering/Lowering.h"

#include <Dihedral/Engine/Shaders/cHlslCompiler.h>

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

// Where the compiler has no clip distances, they travel as varyings and the fragment stage discards.
std::string DefineLateClipping() {
    return Concat("#ifdef ", cHlslCompiler::lacksClipDistances, R"(
#define SV_ClipDistance0 DISTANCES0
#define SV_ClipDistance1 DISTANCES1
#define DIHEDRAL_CLIP(distance) clip(distance)
#else
#define DIHEDRAL_CLIP(distance)
#endif
)");
}

} // namespace

std::uint32_t CountClipDistances(const sStage& vertex) {
    vertex.compiler->update_active_builtins();
    for (const spirv_cross::BuiltInResource& output : vertex.declared.builtin_outputs) {
        if (output.builtin == spv::BuiltInClipDistance &&
            vertex.compiler->has_active_builtin(output.builtin, spv::StorageClassOutput))
            return vertex.compiler->get_type(output.value_type_id).array.front();
    }
    return 0;
}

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
    const std::uint32_t clipDistances = stages.size() == 2 ? CountClipDistances(stages[0]) : 0;
    for (const sStage& stage : stages) {
        sStageSource& source = sources[static_cast<std::size_t>(stage.kind)];
        try {
            cModule module = PortableModuleOf(stage);
            source.glsl = TranslateToGlsl(stage, module);
            if (clipDistances > 0 && stage.kind == eShaderStage::Fragment)
                OfferClipDistances(module, clipDistances);
            source.hlsl =
                Concat(clipDistances > 0 ? DefineLateClipping() : "", TranslateToHlsl(stage, std::move(module)));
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
