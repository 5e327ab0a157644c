#include "Commands.h"

#include <CLI/CLI.hpp>

#include <cstdio>

int main(int argc, char** argv) {
    using namespace dihedral;

    CLI::App app("Inspects, converts and makes meshes. A file's extension gives its format: .obj, .3vn, .mesh, or, to "
                 "read, .gltf or .glb.",
                 "MeshBuilder");
    // Otherwise a path that starts with a slash is taken for an option on Windows.
    app.allow_windows_style_options(false);
    app.require_subcommand(1);
    app.failure_message(CLI::FailureMessage::help);
    std::string input;
    std::string output;

    MeshBuilder::sInfoRequest request;
    CLI::App* info = app.add_subcommand("info", "Print a model's counts, bounds, area and volume, and if it is closed");
    info->add_option("FILE", input, "The model")->required();
    info->add_flag("--json", request.asJson, "Print one JSON object");
    CLI::Option* animation =
        info->add_option("--animation", request.animation, "Pose it with the clip of this index")->type_name("INDEX");
    info->add_option("--time", request.seconds, "The moment of that clip; by default 0")
        ->type_name("SECONDS")
        ->needs(animation);

    bool copiesTextures = false;
    bool compressesTextures = false;
    std::string depfile;
    CLI::App* convert = app.add_subcommand("convert", "Save a model in another format");
    convert->add_option("IN", input, "The model")->required();
    convert->add_flag("--copy-textures", copiesTextures, "Copy its textures into a folder beside OUT, and name those");
    convert->add_flag("--compress", compressesTextures, "From glTF to .mesh: store the images as BC1, BC3 or BC5");
    convert->add_option("--depfile", depfile, "Where to list the files read, as a Make rule")
        ->check([](const std::string& name) { return name.ends_with(".d") ? "" : "the name must end in .d"; });

    std::string name;
    CLI::App* shape = app.add_subcommand("shape", "Save a standard shape");
    shape->add_option("NAME", name, "The shape")
        ->required()
        ->transform(CLI::IsMember(MeshBuilder::ShapeNames(), CLI::ignore_case));

    float height = 0;
    std::string points;
    CLI::App* prism = app.add_subcommand("prism", "Extrude an outline in the x-y plane along z");
    prism->add_option("--height", height, "The z of the cap")->required();
    prism->add_option("--points", points, "The outline, as \"x,y x,y ...\"")->required();

    for (CLI::App* command : {convert, shape, prism})
        command->add_option("OUT", output, "The file to write")->required();
    CLI11_PARSE(app, argc, argv);

    const cResult result = CatchOutOfMemory([&] {
        request.input = PathFromUtf8(input);
        if (info->parsed())
            return MeshBuilder::PrintInfo(request);
        if (convert->parsed())
            return MeshBuilder::Convert(
                {PathFromUtf8(input), PathFromUtf8(output), copiesTextures, PathFromUtf8(depfile), compressesTextures});
        if (shape->parsed())
            return MeshBuilder::WriteShape(name, PathFromUtf8(output));
        return MeshBuilder::WritePrism(points, height, PathFromUtf8(output));
    });
    if (!result)
        std::fprintf(stderr, "%s\n", result.Message().c_str());
    return result ? 0 : 1;
}
