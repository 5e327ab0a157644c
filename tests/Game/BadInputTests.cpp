#include "cGameTest.h"

namespace dihedral::tests {
namespace {

void CheckRefused(const sGameRun& run, std::initializer_list<std::string_view> words, bool isOneLine = true) {
    INFO("errors: " << run.errors);
    CHECK(run.exitCode == 1);
    CHECK(run.errors.starts_with("MyGame: "));
    CHECK(CountOf(isOneLine ? "\n" : "MyGame: ", run.errors) == 1);
    for (const std::string_view word : words) {
        INFO("expected to hold: " << word);
        CHECK(CountOf(word, run.errors) > 0);
    }
}

void SkipIfDriverCannotPose(const sGameRun& run) {
    if (run.exitCode == 0 && run.output.starts_with("OpenGL") && CountOf("llvmpipe", run.output) == 0)
        SKIP("only Mesa can pose as an older driver: " << run.output);
}

} // namespace

TEST_CASE_METHOD(cGameTest, "--help names every option", "[options]") {
    const sGameRun run = Run({"--help"});
    CHECK(run.exitCode == 0);
    for (const char* option : {"--api", "--scene", "--model", "--objects", "--size", "--time", "--frames", "--headless",
                               "--screenshot", "--list-scenes", "--adapter", "--list-adapters", "--latency"}) {
        INFO(option);
        CHECK(CountOf(Concat("\n  ", option, ' '), run.output) == 1);
    }
}

TEST_CASE_METHOD(cGameTest, "--adapter takes a name from --list-adapters", "[options]") {
    const std::string names = Run({"--api", Api(), "--list-adapters"}).output;
    const std::string first = names.substr(0, names.find('\n'));
    REQUIRE_FALSE(first.empty());
    const auto runOn = [&](const std::string& adapter) {
        return Run({"--api", Api(), "--scene", "rectangle", "--size", "8x8", "--headless", "--adapter", adapter});
    };
    const sGameRun run = runOn(first);
    CHECK(run.exitCode == 0);
    CHECK(CountOf(first, run.output) == 1);
    CHECK_FALSE(run.warnedOfSoftware);
    CheckRefused(runOn("Abacus"), {"Abacus", first});
    CheckRefused(Run({"--latency", "4"}), {"--latency", "1, 2 or 3"});
}

TEST_CASE_METHOD(cGameTest, "--list-scenes prints one name a line and nothing else", "[options]") {
    const sGameRun run = Run({"--list-scenes"});
    CHECK(run.exitCode == 0);
    CHECK(run.errors.empty());
    CHECK(run.output.find_first_not_of("abcdefghijklmnopqrstuvwxyz\n") == std::string::npos);
    for (const char* name : {"asteroids", "swarm", "crowd", "rectangle", "shapes", "shadows", "postprocess", "glass",
                             "skinning", "particles", "streaming"})
        CHECK(CountOf(Concat('\n', name, '\n'), '\n' + run.output) == 1);
}

TEST_CASE_METHOD(cGameTest, "A bad option is named with its value", "[options]") {
    CheckRefused(Run({"--headless", "--colour"}), {"--colour"});
    CheckRefused(Run({"--headless", "--scene"}), {"--scene"});
    const std::vector<std::pair<std::string, std::string>> cases{
        {"--api", "vulkan"}, {"--scene", "nowhere"},    {"--size", "256"},
        {"--size", "0x10"},  {"--size", "8x8x8"},       {"--size", "16385x1"},
        {"--objects", "0"},  {"--objects", "1000001"},  {"--objects", "4294967297"},
        {"--frames", "1.5"}, {"--screenshot", "a.jpg"}, {"--time", "nan"},
        {"--time", "1,5"}};
    for (const auto& [option, value] : cases)
        CheckRefused(Run({"--headless", option, value}), {option, value});
}

TEST_CASE_METHOD(cGameTest, "A file that cannot be read or written is named", "[options]") {
    CheckRefused(Run({"--headless", "--model", File("nö such.obj")}), {"nö such.obj"});
    CheckRefused(Run({"--headless", "--model", WriteFile("bad.obj", "v 0 0 0\nf 1 2 3\n")}), {"bad.obj:2"});
    CheckRefused(Run({"--headless", "--scene", "rectangle", "--size", "8x8", "--screenshot", File("absent/a.png")}),
                 {"a.png"});
}

TEST_CASE_METHOD(cGameTest, "An API that is not available does not fall back", "[no-d3d]") {
    CheckRefused(Run({"--headless", "--api", "d3d"}), {"Direct3D 11 is not available"});
}

TEST_CASE_METHOD(cGameTest, "Too old a driver is refused", "[old-driver]") {
    const sGameRun run = Run({"--headless", "--api", Api(), "--scene", "rectangle"});
    SkipIfDriverCannotPose(run);
    CheckRefused(run, {"too old", Api() == "gl" ? "4.5" : "11_0"});
}

TEST_CASE_METHOD(cGameTest, "A shader that the driver cannot compile is named", "[old-compiler]") {
    const sGameRun run = Run({"--headless", "--api", Api(), "--scene", "rectangle"});
    SkipIfDriverCannotPose(run);
    CheckRefused(run, {"Changing colour", "Rectangle", "GLSL 4.50"}, false);
}

} // namespace dihedral::tests
