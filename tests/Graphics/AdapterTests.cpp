#include "../../Graphics/Backend/Adapters.h"
#include "Drivers.h"
#include "Harness.h"

namespace dihedral::tests {

TEST_CASE("Adapters go fastest first and software last, and namesakes are numbered", "[adapters]") {
    std::vector<Internal::sNativeAdapter<int>> adapters{
        {{"CPU", true}, 0, 9}, {{"Built in"}, 1, 1}, {{"Card"}, 2, 8}, {{"Card"}, 3, 8}, {{"Card"}, 4, 8}};
    Internal::RankAdapters(adapters);
    std::string order;
    for (const auto& adapter : adapters)
        order += Concat(adapter.handle, ' ', adapter.description.name, ';');
    CHECK(order == "2 Card;3 Card #2;4 Card #3;1 Built in;0 CPU;");
    REQUIRE(Internal::KeepNamedAdapter(adapters, "Card #2"));
    REQUIRE(adapters.size() == 1);
    CHECK(adapters[0].handle == 3);
}

TEST_CASE_METHOD(cOwnDeviceTest, "The first adapter is the default, and each can be chosen by name", "[adapters]") {
    Start();
    const int warnings = Graphics::Device().isSoftware ? 1 : 0;
    CHECK(log.SoftwareWarnings() == warnings);
    const auto checkDraws = [] {
        MakeEffect().Bind();
        MakeMesh().Draw(glm::mat4(1), green);
        CheckPicture(ShowFrame(), Plain(green));
    };
    std::vector<sAdapter> adapters;
    REQUIRE(Graphics::ListAdapters(adapters, TestedApi()));
    checkDraws();
    REQUIRE_FALSE(adapters.empty());
    CHECK(adapters[0].name == Graphics::Device().adapter);

    sGraphicsDescriptor settings = TestSettings();
    for (const sAdapter& adapter : adapters) {
        CAPTURE(adapter.name);
        settings.adapter = adapter.name;
        Start(settings);
        CHECK(Graphics::Device().adapter == adapter.name);
        CHECK(Graphics::Device().isSoftware == adapter.isSoftware);
        checkDraws();
    }
    CHECK(log.SoftwareWarnings() == warnings);

    Graphics::CleanUp();
    settings.adapter = "Abacus";
    CheckFailure(Graphics::Initialize(window, settings), eResult::Unsupported, {"Abacus", adapters[0].name});
}

#ifdef _WIN32
TEST_CASE("A program with OpenGL asks a laptop's drivers for the fast GPU", "[adapters]") {
    if (TestedApi() != eApi::OpenGL)
        SKIP("Direct3D chooses its adapter itself, so this runs with --api gl");
    CHECK(ExportedNumber("NvOptimusEnablement") == 1);
    CHECK(ExportedNumber("AmdPowerXpressRequestHighPerformance") == 1);
}
#endif

} // namespace dihedral::tests
