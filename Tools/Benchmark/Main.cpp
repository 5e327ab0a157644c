#include "Measurements.h"

#include <Dihedral/Engine/Log.h>
#include <Dihedral/Engine/Scenes/SceneFiles.h>
#include <Dihedral/Graphics/Graphics.h>
#include <Dihedral/Graphics/cModel.h>
#include <Dihedral/Shaders/MovingPbr.h>
#include <Dihedral/Shaders/ScenePbr.h>
#include <Loading.h>
#include <SceneLoading.h>

#include <CLI/CLI.hpp>

#include <cstdio>

namespace dihedral::Benchmark {
namespace {

struct sOptions {
#ifdef DIHEDRAL_DIRECT3D
    std::string api = "d3d";
#else
    std::string api = "gl";
#endif
    std::vector<std::string> scenes;
    std::optional<std::uint32_t> objects;
    std::uint32_t scale = 1;
    sSchedule schedule;
    std::optional<std::string> model;
    bool asJson = false;
};

void Print(const std::string& text) {
    std::fputs(text.c_str(), stdout);
    std::fflush(stdout);
}

cResult PrintSceneLoading(const sOptions& options) {
    std::vector<sTiming> timings;
    const std::filesystem::path path = PathFromUtf8(*options.model);
    cWindow window;
    DIHEDRAL_TRY(window.Initialize({.width = 16, .height = 16, .headless = true}));
    DIHEDRAL_TRY(Graphics::Initialize(window, {.api = options.api == "d3d" ? eApi::Direct3D11 : eApi::OpenGL}));
    // As in a game that has loaded other models, the shader is compiled already.
    std::array<cEffect, 2> effects;
    DIHEDRAL_TRY(effects[0].Initialize({.shader = Shaders::ScenePbr}));
    DIHEDRAL_TRY(effects[1].Initialize({.shader = Shaders::MovingPbr}));
    const auto load = [&]() -> cResult {
        DIHEDRAL_TRY(cModel().Load(path));
        DIHEDRAL_TRY(Graphics::RenderFrame());
        return Graphics::WaitForGpu();
    };
    DIHEDRAL_TRY(TimeSceneLoading(path, load, timings));
    std::string members;
    for (const auto& [name, seconds] : timings) {
        members += Concat(members.empty() ? "" : ", ", QuoteJson(name), ": ", seconds);
        if (!options.asJson)
            std::printf("%s %.4g s\n", name, seconds);
    }
    if (options.asJson)
        Print(Concat("{\"seconds\": {", members, "}}\n"));
    return {};
}

cResult PrintLoading(const sOptions& options) {
    bool isScene = false;
    if (IsSceneFile(PathFromUtf8(*options.model), isScene) && isScene)
        return PrintSceneLoading(options);
    sLoadTimes times;
    DIHEDRAL_TRY(TimeLoading(PathFromUtf8(*options.model), times));
    const std::string members =
        JsonMembers({{"seconds", "dihedral", times.dihedral}, {"seconds", "tinyobjloader", times.tinyobjloader}});
    if (options.asJson)
        Print(Concat('{', members, "}\n"));
    else
        std::printf("dihedral %.4g s, tinyobjloader %.4g s: %.3gx\n", times.dihedral, times.tinyobjloader,
                    times.dihedral / times.tinyobjloader);
    return {};
}

cResult PrintScenes(const sOptions& options) {
    const eApi api = options.api == "d3d" ? eApi::Direct3D11 : eApi::OpenGL;
    if (options.schedule.isCpuOnly)
        DIHEDRAL_TRY(TurnRasterizerOff(api).Within("--cpu-only"));
    bool isFirst = true;
    for (const sMeasurement& measurement : Measurements()) {
        if (!options.scenes.empty() && std::count(options.scenes.begin(), options.scenes.end(), measurement.name) == 0)
            continue;
        if (options.schedule.isCpuOnly && measurement.needsRasterizer) {
            Log(eLogLevel::Warning, Concat(measurement.name, " is left out, because it cannot run with --cpu-only"));
            continue;
        }
        sTrial trial{api, options.schedule, measurement.recipe};
        trial.recipe.objects = options.objects.value_or(trial.recipe.objects);
        trial.recipe = trial.recipe.Scaled(options.scale);
        sReport report{.scene = measurement.name,
                       .api = options.api,
                       .objects = trial.recipe.objects,
                       .isCpuOnly = trial.schedule.isCpuOnly};
        DIHEDRAL_TRY(CatchOutOfMemory([&] { return measurement.run(trial, report); }).Within(measurement.name));
        if (std::exchange(isFirst, false) && !options.asJson)
            Print(report.TableHeading());
        Print(options.asJson ? report.Json() : report.TableRows());
    }
    return {};
}

} // namespace
} // namespace dihedral::Benchmark

int main(int argc, char** argv) {
    using namespace dihedral;
    using namespace dihedral::Benchmark;

    std::vector<std::string> names;
    std::string footer = "Scenes:\n";
    for (const sMeasurement& measurement : Measurements()) {
        names.emplace_back(measurement.name);
        footer += Concat("  ", measurement.name, std::string(18 - measurement.name.size(), ' '),
                         measurement.description, '\n');
    }

    CLI::App app(
        "Times Dihedral against code written straight on the API: `direct` makes one draw for each object, "
        "and `tuned` instances by hand. It draws at 1280x720 with no window, and fails if the pictures differ.",
        "Benchmark");
    app.footer(footer);
    sOptions options;
    app.add_option("--api", options.api, "The graphics API")
        ->check(CLI::IsMember({"d3d", "gl"}))
        ->capture_default_str();
    CLI::Option* scene = app.add_option("--scene", options.scenes, "The scenes to run, by default all")
                             ->delimiter(',')
                             ->check(CLI::IsMember(names).description(""));
    app.add_option("--objects", options.objects, "Another number of objects")->check(CLI::Range(1, 4'000'000));
    app.add_option("--scale", options.scale, "Multiplies the objects, meshes and materials")->check(CLI::Range(1, 50));
    CLI::Option* cpuOnly =
        app.add_flag("--cpu-only", options.schedule.isCpuOnly,
                     "Turn Mesa's rasteriser off and time the processor's share; pictures are not checked");
    app.add_option("--seconds", options.schedule.seconds, "How long each scene's rounds go on; there are at least five")
        ->check(CLI::Range(0.0, 3600.0))
        ->capture_default_str();
    app.add_option("--rounds", options.schedule.rounds, "An exact number of rounds")->check(CLI::Range(1, 1'000'000));
    app.add_option("--frames", options.schedule.frames,
                   "The frames in a turn, which ends by waiting for the GPU, or in all of flight")
        ->check(CLI::Range(1, 1'000'000));
    app.add_option("--warm-up", options.schedule.warmUpSteps, "The frames that each contender draws first")
        ->check(CLI::Range(0, 1'000'000))
        ->capture_default_str();
    app.add_option("--load", options.model, "Time reading this OBJ, glTF or scene .mesh file")
        ->excludes(scene, cpuOnly);
    app.add_flag("--json", options.asJson, "Print one JSON object for each scene, a line each");
    CLI11_PARSE(app, argc, argv);

    const cResult result =
        CatchOutOfMemory([&] { return options.model ? PrintLoading(options) : PrintScenes(options); });
    if (!result)
        std::fprintf(stderr, "%s\n", result.Message().c_str());
    return result ? 0 : 1;
}
