#include "Workload.h"
#include "iGame.h"

#include <catch2/generators/catch_generators.hpp>

#include <optional>

namespace dihedral::tests {

TEST_CASE_METHOD(cSharingTest, "Dihedral assumes nothing about the state after a scope") {
    CheckEveryKindOfWork([&] {
        const cNativeScope scope;
        REQUIRE(scope);
        game->SpoilState();
        game->SpoilMore();
    });
}

TEST_CASE_METHOD(cSharingTest, "Dihedral's calls within a scope leave the game's state alone") {
    const cNativeScope scope;
    game->SpoilState();
    const auto spoiled = game->State();
    CheckPicture(ReadTexture(MakeQuarters()), Quarters(2, 2));
    CheckPicture(ReadTexture(MakeTarget().Color()), Plain(nothing));
    const bool isUnchanged = game->State() == spoiled;
    CHECK(isUnchanged);
}

TEST_CASE_METHOD(cSharingTest, "The game draws in mid-pass, upright and with the pass's depth") {
    constexpr glm::vec4 grey{0.5f, 0.5f, 0.5f, 1};
    constexpr sRectangle front{0, 0, 4, side}, hidden{12, 0, 4, side};
    const std::uint32_t samples = GENERATE(0u, 1u, 4u); // 0 stands for the window
    const cRenderTarget target = MakeTarget(eFormat::RGBA8Srgb, eFormat::Depth32Float, std::max(samples, 1u));
    Graphics::BeginPass({.target = samples != 0 ? &target : nullptr});
    Fill(front, red, 0.4f);
    Fill(everywhere, blue, 0.6f);
    if (const cNativeScope scope(eNativeTarget::CurrentPass); scope)
        game->Fill(topHalf, grey, 0.5f);
    Fill(hidden, green, 0.55f);
    Graphics::EndPass();
    const sImage frame = ShowFrame();
    CheckPicture(samples != 0 ? ReadTexture(target.Color()) : frame,
                 Rectangles(blue, {{hidden, green}, {topHalf, grey}, {front, red}}));
}

TEST_CASE_METHOD(cSharingTest, "A scope comes after the recorded draws, and has the pass's viewport") {
    BindState({.depthTest = eCompare::Always, .depthWrite = false});
    Graphics::SetViewport(topHalf);
    Fill(everywhere, red);
    if (const cNativeScope scope(eNativeTarget::CurrentPass); scope)
        game->Fill(topHalf, green, 0);
    Fill(leftHalf, blue);
    CheckPicture(ShowFrame(), Rectangles(black, {{topHalf, red}, {{0, 0, side, 4}, green}, {{0, 0, 8, 8}, blue}}));
}

TEST_CASE_METHOD(cSharingTest, "Misused scopes are reported") {
    SECTION("nested") {
        {
            const cNativeScope outer;
            CHECK_FALSE(cNativeScope());
        }
        CheckFailure(Graphics::RenderFrame(), eResult::InvalidState, {"cNativeScope", "another has not ended"});
    }
    SECTION("open at the end of the frame") {
        std::optional<cNativeScope> scope(eNativeTarget::CurrentPass);
        game->SpoilState();
        CheckFailure(Graphics::RenderFrame(), eResult::InvalidState, {"must end in the pass and frame"});
        const cNativeScope next;
        scope.reset();
        CHECK_FALSE(cNativeScope());
        CHECK_FALSE(Graphics::RenderFrame());
    }
    SECTION("in a window with no pixels") {
        window.SetMinimized(true);
        CHECK_FALSE(cNativeScope(eNativeTarget::CurrentPass));
        CHECK(Graphics::RenderFrame());
        window.SetMinimized(false);
    }
    Fill(topHalf, green);
    CheckPicture(ShowFrame(), Rectangles(black, {{topHalf, green}}));
}

} // namespace dihedral::tests
