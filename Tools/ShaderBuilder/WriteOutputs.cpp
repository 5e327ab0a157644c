#include "WriteOutputs.h"

#include "../Depfile.h"
#include "cSourceFiles.h"

#include <Dihedral/Engine/Files.h>
#include <Dihedral/Engine/Shaders/sShaderRecipe.h>

#include <algorithm>

namespace dihedral::shaders {

namespace {

bool FileHolds(const std::filesystem::path& path, std::string_view text) {
    std::vector<std::byte> bytes;
    const std::span expected = std::as_bytes(std::span(text));
    return ReadWholeFile(path, text.size(), bytes) &&
           std::equal(bytes.begin(), bytes.end(), expected.begin(), expected.end());
}

cResult RefuseReplacingSource(const sBuiltShader& built, const std::filesystem::path& output) {
    for (const std::filesystem::path& input : built.files) {
        if (std::error_code error; std::filesystem::equivalent(output, input, error))
            return cResult::Failure(eResult::InvalidArgument, output, ": the output would replace a source file");
    }
    return {};
}

cResult WriteStages(const sBuiltShader& built, const std::filesystem::path& folder) {
    if (std::error_code error; !std::filesystem::create_directories(folder, error) && error)
        return cResult::Failure(eResult::FileError, folder, ": cannot make the folder: ", error.message());
    const sShaderPackage& package = built.package;
    for (std::size_t i = 0; i < shaderStageCount; ++i) {
        const auto write = [&](std::string_view ending, const std::string& text) -> cResult {
            const auto path = folder / PathFromUtf8(Concat(package.name, '.', stageNames[i], ending));
            DIHEDRAL_TRY(RefuseReplacingSource(built, path));
            return text.empty() ? cResult{} : WriteWholeFile(path, text);
        };
        DIHEDRAL_TRY(write(".glsl", package.stages[i].glsl));
        DIHEDRAL_TRY(write(".hlsl", package.stages[i].hlsl));
        DIHEDRAL_TRY(write(".merging.glsl", package.mergingStages[i].glsl));
        DIHEDRAL_TRY(write(".merging.hlsl", package.mergingStages[i].hlsl));
    }
    return {};
}

} // namespace

cResult WriteOutputs(const sBuiltShader& built, const sOutputOptions& options) {
    for (const auto* output : {&options.package, &options.header, &options.source, &options.depfile})
        DIHEDRAL_TRY(RefuseReplacingSource(built, *output));
    std::string header;
    if (!options.header.empty() || !options.source.empty())
        DIHEDRAL_TRY(GenerateHeader(built, options.cppNamespace, header).Within(built.files.front()));

    if (!options.header.empty() && !FileHolds(options.header, header))
        DIHEDRAL_TRY(WriteWholeFile(options.header, header));
    if (!options.source.empty())
        DIHEDRAL_TRY(WriteWholeFile(options.source, GenerateSource(built.package, options)));
    if (!options.stagesFolder.empty())
        DIHEDRAL_TRY(WriteStages(built, options.stagesFolder));
    if (!options.depfile.empty())
        DIHEDRAL_TRY(WriteDepfile(options.depfile, options.package, built.files));
    return options.package.empty() ? cResult{} : WriteWholeFile(options.package, EncodeShaderPackage(built.package));
}

cResult WriteRecipe(const std::filesystem::path& path, const std::filesystem::path& program,
                    const sBuildOptions& options, const sBuiltShader& built, const cResult& outcome) {
    DIHEDRAL_TRY(RefuseReplacingSource(built, path));
    sShaderRecipe recipe{outcome.Message(), {ToUtf8(Anchor(program)), ToUtf8(Anchor(options.source))}};
    if (!options.name.empty())
        recipe.command.insert(recipe.command.end(), {"--name", options.name});
    if (!options.hlslCompiler.empty())
        recipe.command.insert(recipe.command.end(), {"--hlsl-compiler", ToUtf8(Anchor(options.hlslCompiler))});
    if (options.debug)
        recipe.command.emplace_back("--debug");
    for (const std::filesystem::path& folder : options.includeFolders)
        recipe.command.insert(recipe.command.end(), {"-I", ToUtf8(Anchor(folder))});
    for (const std::string& define : options.defines)
        recipe.command.insert(recipe.command.end(), {"-D", define});
    for (const std::filesystem::path& file : built.files)
        recipe.files.push_back(Anchor(file));
    return WriteShaderRecipe(path, recipe);
}

} // namespace dihedral::shaders
