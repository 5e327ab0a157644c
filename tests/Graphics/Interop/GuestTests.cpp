#include "../Workers.h"
#include "Workload.h"
#include "iGame.h"

namespace dihedral::tests {
namespace {

void CheckSameState(iGame& game, const std::map<std::string, std::vector<double>>& before) {
    std::string changed;
    for (const auto& [name, values] : game.State()) {
        if (before.at(name) != values)
            changed += name + "; ";
    }
    CAPTURE(changed);
    REQUIRE(changed.empty());
}

} // namespace

TEST_CASE_METHOD(cGuestTest, "A guest neither depends on the game's state nor changes it") {
    const auto fresh = game->State();
    game->SpoilState();
    const auto spoiled = game->State();
    REQUIRE(spoiled != fresh);
    REQUIRE(game->StartGuest());
    CHECK(Graphics::Device().api == TestedApi());
    CheckEveryKindOfWork([&] { CheckSameState(*game, spoiled); });

    const cRenderTarget target = MakeTarget();
    Graphics::BeginPass({.target = &target});
    if (const cNativeScope scope(eNativeTarget::CurrentPass); scope)
        game->Fill(topHalf, green, 0);
    Graphics::EndPass();
    CheckSameState(*game, spoiled);
    CheckPicture(ReadTexture(target.Color()), Rectangles(nothing, {{topHalf, green}}));

    Graphics::CleanUp();
    log.AllowOutliving();
    CheckSameState(*game, spoiled);
}

TEST_CASE_METHOD(cGuestTest, "A guest has no window") {
    REQUIRE(game->StartGuest());
    CheckFailure(game->StartGuest(), eResult::InvalidState, {"initialised already"});
    CHECK(Graphics::RenderFrame());
    BindState({});
    MakeMesh().Draw();
    CheckFailure(Graphics::RenderFrame(), eResult::InvalidState, {"a guest has no window"});
    sImage frame;
    CheckFailure(Graphics::ReadFrame(frame), eResult::InvalidState, {"a guest has no window"});
    REQUIRE(window.Initialize({.headless = true}));
    CheckFailure(Graphics::AddWindow(window), eResult::InvalidState, {"the game presents"});
}

TEST_CASE_METHOD(cGuestTest, "The game's textures outlive Graphics, which can start again") {
    const std::uintptr_t handle = game->MakeTexture(eFormat::RGBA8);
    for (const glm::vec4& color : {red, blue}) {
        REQUIRE(game->StartGuest());
        cTexture texture;
        REQUIRE(game->Wrap(texture, handle));
        const cRenderTarget target = MakeTarget({.colors = {{.texture = &texture}}});
        Graphics::BeginPass({.target = &target, .clearColor = color});
        Graphics::EndPass();
        Graphics::CleanUp();
        log.AllowOutliving();
        CheckPicture(game->Read(handle), Plain(color));
    }
}

TEST_CASE_METHOD(cGuestTest, "A guest uploads what workers make, and leaves the game's state alone") {
    REQUIRE(game->StartGuest());
    const cRenderTarget target = MakeTarget();
    game->SpoilState();
    const auto before = game->State();
    sTile byFrames, byDraw;
    REQUIRE(OnWorker([&] { return byFrames.Make(leftHalf, red, 300); }));
    while (!byFrames.IsReady()) {
        REQUIRE(Graphics::RenderFrame());
        REQUIRE(byFrames.material.Status());
    }
    REQUIRE(OnWorker([&] { return byDraw.Make(rightHalf, green); }));
    const sImage picture = DrawInto(target, [&] {
        byFrames.Draw();
        byDraw.Draw();
    });
    CheckPicture(picture, Rectangles(green, {{leftHalf, red}}));
    CheckSameState(*game, before);
}

} // namespace dihedral::tests
