#include "Harness.h"

#include <catch2/catch_session.hpp>

namespace dihedral::tests {
namespace {

eApi g_testedApi = eApi::Default;

Catch::Clara::ParserResult ChooseApi(const std::string& name) {
    if (name != "d3d" && name != "gl")
        return Catch::Clara::ParserResult::runtimeError("--api takes d3d or gl, not " + name);
    g_testedApi = name == "d3d" ? eApi::Direct3D11 : eApi::OpenGL;
    return Catch::Clara::ParserResult::ok(Catch::Clara::ParseResultType::Matched);
}

} // namespace

eApi TestedApi() {
    return g_testedApi;
}

} // namespace dihedral::tests

int main(int argc, char** argv) {
    using namespace dihedral::tests;
    ChooseApi(DIHEDRAL_FIRST_API);
    Catch::Session session;
    session.cli(session.cli() |
                Catch::Clara::Opt([](const std::string& name) { return ChooseApi(name); },
                                  "d3d|gl")["--api"]("the API to test; by default " DIHEDRAL_FIRST_API));
    const int status = session.run(argc, argv);
    CleanUpSharedDevice();
    return status;
}
