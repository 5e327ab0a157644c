#include <Median.h>
#include <Results.h>
#include <Timing.h>
#include <sReport.h>

namespace dihedral::Benchmark {

TEST_CASE("A report gathers each group's figures, and quotes the renderer") {
    const sReport report{
        "same", "gl", "A \"GPU\"", 5, {{"ms", "dihedral", 1.5}, {"frame", "drawCalls", 12345}, {"ms", "tuned", 6}}};
    CHECK(report.Json() == R"({"scene": "same", "api": "gl", "renderer": "A \"GPU\"", )"
                           R"("rasterizer": "on", "clock": "wall", "objects": 5, )"
                           R"("ms": {"dihedral": 1.5, "tuned": 6}, "frame": {"drawCalls": 12345}})"
                           "\n");
    CHECK(report.TableRows() ==
          "same                       5         1.5           -           6           -       0.25x\n"
          "    frame: drawCalls 12345\n");
}

TEST_CASE("A race takes turns, and reports the median of the timed steps") {
    // Each step of "a" adds the square of its number, as a clock that the test controls.
    std::string order;
    double steps = 0;
    double total = 0;
    const auto stepA = [&] {
        order += 'a';
        ++steps;
        total += steps * steps;
        return cResult{};
    };
    const auto stepB = [&] {
        order += 'b';
        return cResult{};
    };
    std::array entrants{sEntrant{"a", nullptr, stepA, [&] { return total; }}, sEntrant{"b", nullptr, stepB}};
    REQUIRE(Race(entrants, {.rounds = 3, .frames = 2, .warmUpSteps = 1}));
    CHECK(order == "aabb" + std::string("aaabbb") + "bbbaaa" + "aaabbb");
    CHECK(entrants[0].partMilliseconds == (7 * 7 + 8 * 8) / 2.0 * 1000);
}

TEST_CASE("A spread is the width of the middle half over the median") {
    CHECK(Spread({900, 11, 10, 1, 9}) == 0.2);
    CHECK(Spread({3}) == 0);
}

} // namespace dihedral::Benchmark
