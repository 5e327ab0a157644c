#include "cGameTest.h"

#include <cstdlib>
#include <sstream>

#ifndef _WIN32
#include <sys/wait.h>
#endif

namespace dihedral::tests {
namespace {

std::string Environment(const char* name) {
    const char* value = std::getenv(name);
    if (value == nullptr)
        FAIL(name << " is not set; ctest sets it");
    return value != nullptr ? value : "";
}

std::string QuoteForShell(const std::string& word) {
    REQUIRE(word.find_first_of("\"$`%") == std::string::npos);
    return Concat('"', word, '"');
}

int RunInShell(const std::string& command) {
#ifdef _WIN32
    // The shell removes the outer quotes.
    return _wsystem(PathFromUtf8(Concat('"', command, '"')).c_str());
#else
    const int status = std::system(command.c_str()); // NOLINT(cert-env33-c): each word is quoted.
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
#endif
}

} // namespace

std::string cGameTest::Api() {
    return Environment("MYGAME_API");
}

std::string cGameTest::WriteFile(std::string_view name, std::string_view contents) const {
    return ToUtf8(m_folder.Write(name, contents));
}

sGameRun cGameTest::Run(const Arguments& arguments) const {
    const std::filesystem::path game = std::filesystem::absolute(PathFromUtf8(Environment("MYGAME"))).make_preferred();
    std::string command = QuoteForShell(ToUtf8(game));
    for (const std::string& argument : arguments)
        command += ' ' + QuoteForShell(argument);
    command += Concat(" >", QuoteForShell(File("output")), " 2>", QuoteForShell(File("errors")));

    sGameRun run{RunInShell(command), m_folder.Read("output"), m_folder.Read("errors")};
    std::erase(run.output, '\r');
    std::erase(run.errors, '\r');
    run.warnedOfSoftware = run.errors.starts_with("warning: no GPU can run");
    if (run.warnedOfSoftware)
        run.errors.erase(0, run.errors.find('\n') + 1);
    return run;
}

sImage cGameTest::Screenshot(Arguments arguments, const std::string& api) const {
    const std::string picture = File("größe 写真.png");
    std::filesystem::remove(PathFromUtf8(picture));
    arguments.insert(arguments.end(), {"--api", api, "--headless", "--screenshot", picture});
    const sGameRun run = Run(arguments);
    INFO(run.errors);
    REQUIRE(run.exitCode == 0);
    CHECK(CountOf("error: ", run.errors) == 0);
    CHECK(run.output.starts_with(api == "d3d" ? "Direct3D 11 on " : "OpenGL on "));
    sImage image;
    REQUIRE(ReadImage(PathFromUtf8(picture), image));
    return image;
}

std::vector<std::string> cGameTest::SceneNames() const {
    std::istringstream lines(Run({"--list-scenes"}).output);
    std::vector<std::string> names;
    for (std::string name; std::getline(lines, name);)
        names.push_back(name);
    REQUIRE_FALSE(names.empty());
    return names;
}

std::size_t CountOf(std::string_view word, std::string_view text) {
    std::size_t count = 0;
    for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1))
        ++count;
    return count;
}

} // namespace dihedral::tests
