#include "Translation.h"

#include <Dihedral/Engine/Shaders/cHlslCompiler.h>

#include <regex>

namespace dihedral::shaders {

namespace {

// The compiler's log names lines of HLSL, which the user never sees. It names those of the GLSL once it is told them.
cResult ErrorInSource(const cSourceFiles& files, const sStage& stage, const cHlslCompiler& compiler,
                      const cResult& failure) {
    std::vector<std::byte> unused;
    const std::string hlsl = TranslateToHlsl(stage, PortableModuleOf(stage), true);
    const std::string log(compiler.Compile(hlsl, "generated", stage.kind, false, unused).Message());
    constexpr std::string_view refusal = "Direct3D's compiler refuses this: ";
    static const std::regex error(R"((\d{1,9})\((\d{1,9}),[-\d]+\): error ([^\r\n]*))");
    std::smatch match;
    if (!std::regex_search(log, match, error))
        return files.Error(stage.start, refusal, failure.Message());
    const auto number = [&](std::size_t group) { return static_cast<std::uint32_t>(std::stoul(match[group])); };
    return files.Error({number(1), number(2)}, refusal, match.str(3));
}

} // namespace

cResult AddBytecode(const cSourceFiles& files, std::span<const sStage> stages, const sBuildOptions& options,
                    sShaderPackage& package) {
    cHlslCompiler compiler;
    DIHEDRAL_TRY(compiler.Load(options.hlslCompiler.empty() ? cHlslCompiler::systemLibrary : options.hlslCompiler));
    for (const sStage& stage : stages) {
        sStageSource& source = package.stages[static_cast<std::size_t>(stage.kind)];
        const cResult result = compiler.Compile(source.hlsl, package.name, stage.kind, options.debug, source.bytecode);
        if (!result)
            return ErrorInSource(files, stage, compiler, result);
    }
    // A shader is right without its merging stages, only slower.
    for (const sStage& stage : stages) {
        sStageSource& source = package.mergingStages[static_cast<std::size_t>(stage.kind)];
        if (package.CanMerge() &&
            !compiler.Compile(source.hlsl, package.name, stage.kind, options.debug, source.bytecode))
            package.mergingStages = {};
    }
    return {};
}

} // namespace dihedral::shaders
