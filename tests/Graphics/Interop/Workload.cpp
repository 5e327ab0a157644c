#include "Workload.h"

#include "../Scenes.h"

#include <Shaders/CopyTexels.h>

namespace dihedral::tests {
namespace {

using Between = std::function<void()>;

void CheckTransfers(const Between& between) {
    // Rows of 3 bytes show any padding.
    constexpr std::array<std::uint8_t, 9> ramp{0, 20, 40, 60, 80, 100, 120, 140, 160};
    const Painter expected = [](int x, int y) { return glm::vec4(static_cast<float>(20 * (3 * y + x)) / 255); };
    const cTexture odd = MakeTexture({.width = 3, .height = 3, .format = eFormat::R8, .pixels = ramp});
    between();
    cTexture cube =
        MakeTexture({.width = 3, .height = 3, .format = eFormat::R8, .type = eTextureType::Cube, .renderTarget = true});
    between();
    REQUIRE(cube.Update(ramp, {.layer = 2}));
    between();
    REQUIRE(cube.Copy(odd, {}, {.layer = 4}));
    between();
    for (const std::uint32_t face : {2u, 4u})
        CheckPicture(ReadTexture(cube, 0, face), expected);
    between();

    // Black and white average to half the light.
    constexpr std::array<std::uint32_t, 4> checks{0xFF000000, 0xFFFFFFFF, 0xFFFFFFFF, 0xFF000000};
    const cTexture mipped = MakeTexture({.width = 2, .height = 2, .mips = allMips, .pixels = checks});
    between();
    CheckPicture(ReadTexture(mipped, 1), Plain({0.5f, 0.5f, 0.5f, 1}), 2 * oneStep);

    constexpr std::array<std::uint16_t, 4> redBlock{0xF800};
    const cTexture compressed = MakeTexture({.width = 4, .height = 4, .format = eFormat::BC1, .pixels = redBlock});
    const cTexture decoded = MakeTexture({.width = 4, .height = 4, .format = eFormat::RGBA8, .storage = true});
    cMaterial copier = MakeMaterial(Shaders::CopyTexels);
    REQUIRE(copier.SetTexture("source", compressed));
    REQUIRE(copier.SetImage("destination", decoded));
    between();
    Graphics::Dispatch(copier, 1, 1);
    between();
    CheckPicture(ReadTexture(decoded), Plain(red));
}

void CheckDraws(std::uint32_t samples, const Between& between) {
    constexpr glm::vec4 grey{0.5f, 0.5f, 0.5f, 1};
    constexpr sRectangle corner{2, 2, 4, 4};
    const cRenderTarget target = MakeTarget(eFormat::RGBA8Srgb, eFormat::Depth24Stencil8, samples);
    const cMesh quad = MakeMesh();
    const cMesh reversed = MakeMesh(ReversedQuad());
    const cTexture quarters = MakeQuarters();
    cQuery query;
    REQUIRE(query.Initialize());
    between();

    Graphics::BeginPass({.target = &target, .clearColor = grey});
    between();
    BindState({});
    query.Begin();
    quad.Draw(Covering(corner, 0.25f), white);
    query.End();
    between();
    reversed.Draw(Covering(everywhere, 0.1f), red);
    quad.Draw(Covering(everywhere, -0.5f), red); // before the near plane
    BindTexture(quarters);
    quad.Draw(Covering(topHalf, 0.5f));
    between();
    Graphics::EndPass();
    between();
    REQUIRE(Graphics::RenderFrame());
    between();

    const Painter above = Quarters(side, side / 2);
    const Painter below = Rectangles(grey, {{corner, white}});
    CheckPicture(ReadTexture(target.Color()),
                 [&](int x, int y) { return y >= side / 2 || below(x, y) == white ? below(x, y) : above(x, y); });
    REQUIRE(Graphics::WaitForGpu());
    between();
    for (const cClock clock; !query.Samples() && clock.Seconds() < patience;)
        REQUIRE(Graphics::RenderFrame());
    CHECK(query.Samples().value_or(0) >= static_cast<std::uint64_t>(corner.width * corner.height));
}

} // namespace

void CheckEveryKindOfWork(const Between& between) {
    Graphics::SetGpuTiming(true);
    CheckTransfers(between);
    for (const std::uint32_t samples : {1u, 4u})
        CheckDraws(samples, between);
    between();
    CHECK(Graphics::RenderFrame()); // which destroys the resources
    between();
}

} // namespace dihedral::tests
