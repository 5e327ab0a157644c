#include "WriteOutputs.h"

#include <CLI/CLI.hpp>

#include <cstdio>

using namespace dihedral;

int main(int argc, char** argv) {
    shaders::sBuildOptions build;
    shaders::sOutputOptions output;
    std::vector<std::string> includeFolders;

    CLI::App app("Builds one GLSL file into a shader for Direct3D 11 and OpenGL. With no output, only checks it.");
    const auto addPath = [&](const char* name, std::filesystem::path& path, const char* help) {
        const auto set = [&path](const std::string& text) { path = PathFromUtf8(text); };
        return app.add_option_function<std::string>(name, set, help)->type_name("PATH");
    };
    addPath("file", build.source, "The GLSL source")->required();
    CLI::Option* package = addPath("-o,--output", output.package, "The .shader file to write");
    app.add_option("-I", includeFolders, "A folder to search for includes")->allow_extra_args(false);
    app.add_option("-D", build.defines, "A define, as NAME or NAME=VALUE")->allow_extra_args(false);
    app.add_option("--name", build.name, "The shader's name, if not the file's");
    app.add_option("--namespace", output.cppNamespace, "The namespace of the C++ code")->capture_default_str();
    addPath("--header", output.header, "The C++ header to write");
    addPath("--source", output.source, "The C++ source to write, which embeds the shader");
    addPath("--depfile", output.depfile, "Where to list the files read, as a Make rule")->needs(package);
    addPath("--recipe", output.recipe, "Where to describe this build and its errors, for hot reload");
    addPath("--stages", output.stagesFolder, "A folder for each stage's HLSL and GLSL");
#ifdef _WIN32
    addPath("--hlsl-compiler", build.hlslCompiler, "The d3dcompiler_47.dll to use, if not that of Windows");
    app.add_flag("--debug", build.debug, "Put the HLSL in the bytecode, for graphics debuggers");
    app.allow_windows_style_options(false);
#endif
    CLI11_PARSE(app, argc, argv);
    for (const std::string& folder : includeFolders)
        build.includeFolders.push_back(PathFromUtf8(folder));

    shaders::sBuiltShader built;
    cResult result = shaders::BuildShader(build, built);
    if (result)
        result = shaders::WriteOutputs(built, output);
    cResult recipe;
    if (!output.recipe.empty())
        recipe = shaders::WriteRecipe(output.recipe, PathFromUtf8(argv[0]), build, built, result);
    if (!result || !recipe)
        std::fprintf(stderr, "%s\n", (result ? recipe : result).Message().c_str());
    return result && recipe ? 0 : 1;
}
