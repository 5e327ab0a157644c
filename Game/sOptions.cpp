#include "sOptions.h"

#include "Scenes/Scenes.h"

#include <Dihedral/Graphics/Graphics.h>

#include <CLI/CLI.hpp>

#include <charconv>

namespace mygame {

using namespace dihedral;

namespace {

constexpr std::uint32_t maxObjects = 10'000'000;
constexpr std::uint32_t maxFrames = 1'000'000'000;
constexpr std::uint32_t maxSide = sLimits{}.textureSize;
constexpr int maxSeconds = 1'000'000;
constexpr const char* viewerGroup = "Viewer";

// CLI11's own conversion would read 010 as eight.
template <typename Number>
bool ReadNumber(std::string_view text, Number least, Number most, Number& number) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() && number >= least && number <= most;
}

// Adds an option whose `read` returns false for a value that is not what `expected` describes.
CLI::Option* AddOption(CLI::App& app, const std::string& name, const std::string& help, const std::string& expected,
                       const std::function<bool(const std::string&)>& read) {
    const auto readOrRefuse = [=](const std::string& text) {
        if (!read(text))
            throw CLI::ValidationError(Concat(name, " takes ", expected, ", not ", QuoteJson(text)));
    };
    return app.add_option_function<std::string>(name, readOrRefuse, help);
}

void AddCount(CLI::App& app, const std::string& name, const std::string& help, std::uint32_t most,
              std::optional<std::uint32_t>& count) {
    AddOption(app, name, help, Concat("a whole number from 1 to ", most), [most, &count](const std::string& text) {
        return ReadNumber(text, 1u, most, count.emplace());
    })->type_name("N");
}

std::string SceneNames(std::string_view separator) {
    std::string names;
    for (const sSceneEntry& scene : Scenes())
        names += Concat(names.empty() ? "" : separator, scene.name);
    return names;
}

template <typename Choice>
void AddChoice(CLI::App& app, const std::string& name, const std::string& help, std::span<const char* const> words,
               Choice& choice) {
    std::string list;
    for (const char* word : words)
        list += Concat(list.empty() ? "" : "|", word);
    AddOption(app, name, help, "one of " + list, [words, &choice](const std::string& text) {
        const auto found = std::find(words.begin(), words.end(), text);
        choice = static_cast<Choice>(found - words.begin());
        return found != words.end();
    })->type_name(list);
}

template <typename Setting, typename Value>
void AddSwitch(CLI::App& app, const std::string& name, const std::string& help, Setting& setting, Value value) {
    const auto set = [&setting, value] { setting = value; };
    app.add_flag_callback(name, set, help);
}

void AddAngles(CLI::App& app, const std::string& name, const std::string& help,
               const std::function<void(glm::vec2)>& set) {
    static constexpr glm::vec2 most = viewer::widestAngles;
    const std::string expected = Concat("two angles, from ", -most.x, " to ", most.x, " and from ", -most.y, " to ",
                                        most.y, " degrees, with a comma between");
    AddOption(app, name, help, expected, [set](std::string_view text) {
        const std::size_t comma = text.find(',');
        glm::vec2 angles(0);
        const bool isRead = comma != std::string_view::npos &&
                            ReadNumber(text.substr(0, comma), -most.x, most.x, angles.x) &&
                            ReadNumber(text.substr(comma + 1), -most.y, most.y, angles.y);
        set(angles);
        return isRead;
    })->type_name("ROUND,UP");
}

void AddViewerOptions(CLI::App& app, viewer::sViewerOptions& options) {
    using namespace viewer;
    sViewSettings& settings = options.settings;
    const auto addFiles = [&](const std::vector<std::string>& names) {
        for (const std::string& name : names)
            options.files.push_back(PathFromUtf8(name));
    };
    app.add_option_function<std::vector<std::string>>("FILE", addFiles,
                                                      ".gltf, .glb, .obj, .3vn or .mesh files to view")
        ->type_name("");
    AddChoice(app, "--up", "The files' axis that points up; by default y", upAxisNames, settings.up);
    AddChoice(app, "--layout", "Whether models keep their files' coordinates", layoutNames, settings.layout);
    AddChoice(app, "--material", "What the models are made of", finishNames, options.finish);
    AddAngles(app, "--view", "Where the camera stands; 0,0 is the front", [&](glm::vec2 to) { options.angles = to; });
    AddAngles(app, "--light", "Where the light stands; 0,0 is at the camera",
              [&](glm::vec2 to) { settings.lightAngles = to; });
    AddOption(app, "--zoom", "Magnifies the framed view", Concat("a number from ", leastZoom, " to ", mostZoom),
              [&](const std::string& text) { return ReadNumber(text, leastZoom, mostZoom, options.zoom); })
        ->type_name("FACTOR");
    app.add_option("--clip", options.clip, "The animation to play, by name or index; --time freezes it")
        ->type_name("NAME");
    AddOption(app, "--environment", "A panorama that lights glTF models; by default a studio", "a file's name",
              [&](const std::string& text) {
                  settings.environment = PathFromUtf8(text);
                  return !text.empty();
              })
        ->type_name("FILE.hdr");
    app.add_flag("--orthographic", settings.isOrthographic, "Uses no perspective");
    AddSwitch(app, "--edges", "Draws the triangles' edges over them", settings.style, eStyle::Edges);
    AddSwitch(app, "--wireframe", "Draws only the edges", settings.style, eStyle::Wireframe);
    app.add_flag("--normals", settings.showsNormals, "Draws the files' normals");
    app.add_flag("--back-faces", settings.showsBackFaces, "Shows faces that are seen from behind in pink");
    AddSwitch(app, "--no-floor", "Leaves out the grid and the shadow", settings.showsFloor, false);
    AddSwitch(app, "--panel", "Shows the controls, even with --headless", options.showsPanel, true);
    AddSwitch(app, "--no-panel", "Starts with the controls hidden", options.showsPanel, false);
}

cResult ChooseScene(const CLI::App& app, sOptions& options) {
    const std::vector<const CLI::Option*> given = app.get_options(
        [](const CLI::Option* option) { return option->get_group() == viewerGroup && option->count() > 0; });
    if (options.scene.empty())
        options.scene = !given.empty() ? "viewer" : !options.model.empty() ? "swarm" : Scenes().front().name;
    if (!given.empty() && options.scene != "viewer")
        return cResult::Failure(eResult::InvalidArgument,
                                given[0]->get_positional() ? QuoteJson(given[0]->results()[0]) : given[0]->get_name(),
                                " is for the viewer, not the scene ", options.scene, "; see --help");
    return {};
}

cResult AnswerWithAdapters(sOptions& options) {
    std::vector<sAdapter> adapters;
    DIHEDRAL_TRY(Graphics::ListAdapters(adapters, options.api));
    for (const sAdapter& adapter : adapters)
        options.answer += adapter.name + '\n';
    return adapters.empty() ? cResult::Failure(eResult::Unsupported, "there is no adapter") : cResult{};
}

void AddOptions(CLI::App& app, sOptions& options) {
    AddOption(app, "--api", "Direct3D 11 or OpenGL; by default the first that works", "d3d or gl",
              [&](const std::string& text) {
                  options.api = text == "d3d" ? eApi::Direct3D11 : eApi::OpenGL;
                  return text == "d3d" || text == "gl";
              })
        ->type_name("d3d|gl");
    AddOption(app, "--scene", Concat("The scene to show; by default ", Scenes().front().name),
              "one of " + SceneNames(", "),
              [&](const std::string& text) {
                  options.scene = text;
                  return FindScene(text) != nullptr;
              })
        ->type_name("NAME");
    AddOption(app, "--model", "A model file for the swarm or the crowd", "a file's name", [&](const std::string& text) {
        options.model = PathFromUtf8(text);
        return !text.empty();
    })->type_name("FILE");
    AddCount(app, "--objects",
             "How many rocks, objects, characters, tiles or particles; each scene has its own default", maxObjects,
             options.objects);
    AddOption(app, "--size", "In pixels; by default 1280x720", Concat("WIDTHxHEIGHT, each from 1 to ", maxSide),
              [&](std::string_view text) {
                  const std::size_t cross = text.find_first_of("xX");
                  return cross != std::string_view::npos &&
                         ReadNumber(text.substr(0, cross), 1u, maxSide, options.width) &&
                         ReadNumber(text.substr(cross + 1), 1u, maxSide, options.height);
              })
        ->type_name("WxH");
    AddOption(app, "--time", "Freezes the clock at this time", Concat("seconds from ", -maxSeconds, " to ", maxSeconds),
              [&](const std::string& text) {
                  return ReadNumber<float>(text, -maxSeconds, maxSeconds, options.time.emplace());
              })
        ->type_name("SECONDS");
    AddCount(app, "--frames", "Exits after N frames; by default 1 with --headless, --screenshot or --capture",
             maxFrames, options.frames);
    app.add_flag("--headless", options.headless, "Opens no window");
    AddOption(app, "--screenshot", "Saves the last frame", "a file's name that ends in .png",
              [&](const std::string& text) {
                  options.screenshot = PathFromUtf8(text);
                  return CLI::ignore_case(ToUtf8(options.screenshot.extension())) == ".png";
              })
        ->type_name("FILE.png");
    AddOption(app, "--capture", "Has RenderDoc save the last frame", "a file's name that ends in .rdc",
              [&](const std::string& text) {
                  options.capture = PathFromUtf8(text);
                  return CLI::ignore_case(ToUtf8(options.capture.extension())) == ".rdc";
              })
        ->type_name("FILE.rdc");
    app.add_option("--adapter", options.adapter, "The GPU to draw with; by default the fastest")->type_name("NAME");
    AddOption(app, "--latency", "How many frames may be unfinished; by default 2", "1, 2 or 3",
              [&](const std::string& text) { return ReadNumber(text, 1u, 3u, options.frameLatency); })
        ->type_name("FRAMES");
    app.add_flag("--list-adapters")->description("Prints the adapters' names, fastest first");
    app.add_flag("--overlay", options.overlay, "Starts with the figures that F1 shows");
    app.add_flag_callback(
        "--list-scenes", [&] { options.answer = SceneNames("\n") + '\n'; }, "Prints the scenes' names");
}

} // namespace

cResult ParseOptions(int count, const char* const* arguments, sOptions& options) {
    CLI::App app("Dihedral's example scenes and model viewer. Esc closes the window, and F11 toggles full screen. "
                 "The asteroids game takes keys, the mouse or a gamepad, and lists its controls on the screen.",
                 "MyGame");
    app.allow_windows_style_options(false);
    app.get_formatter()->column_width(30);
    AddOptions(app, options);
    app.option_defaults()->group(viewerGroup);
    AddViewerOptions(app, options.viewer);
    try {
        app.parse(count, arguments);
    } catch (const CLI::CallForHelp&) {
        options.answer = app.help();
    } catch (const CLI::ParseError& error) {
        return cResult::Failure(eResult::InvalidArgument, error.what(), "; see --help");
    }
    if (options.answer.empty() && app.count("--list-adapters") > 0)
        return AnswerWithAdapters(options);
    if (!options.frames && (options.headless || !options.screenshot.empty() || !options.capture.empty()))
        options.frames = 1;
    return options.answer.empty() ? ChooseScene(app, options) : cResult{};
}

} // namespace mygame
