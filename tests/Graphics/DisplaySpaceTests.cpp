#include "Scenes.h"

#include <catch2/generators/catch_generators.hpp>

namespace dihedral::tests {
namespace {

constexpr glm::vec4 halfClearBlack{0, 0, 0, 0.5f}, halfGrey{0.5f, 0.5f, 0.5f, 1};

// Half-clear black over white: linear on the left, in display space at the top right, and linear again below that.
void BlendInBothSpaces(const cRenderTarget* target) {
    const cMesh quad = MakeMesh();
    BindState(cRenderState::Overlay(sBlend::Alpha()));
    const auto fill = [&](const sRectangle& area, sPassDescriptor pass) {
        pass.target = target;
        Graphics::BeginPass(pass);
        quad.Draw(Covering(area), halfClearBlack);
        Graphics::EndPass();
    };
    fill(leftHalf, {.clearColor = white});
    fill({8, 0, 8, 8}, {.keep = true, .colorSpace = eColorSpace::Display});
    fill({8, 8, 8, 8}, {.keep = true});
}

// The bytes are 188, and 128 at the top right.
Painter BlendedInBothSpaces() {
    return Rectangles(halfGrey, {{{8, 0, 8, 8}, DecodeSrgb(halfGrey)}});
}

} // namespace

TEST_CASE_METHOD(cQuadTest, "Each pass into a target blends in its own colour space", "[display-space]") {
    const cRenderTarget target = MakeTarget(eFormat::RGBA8Srgb, eFormat::None, GENERATE(1u, 4u));
    BlendInBothSpaces(&target);
    CheckPicture(ReadTexture(target.Color()), BlendedInBothSpaces());
    // Sampling still decodes it.
    BindTexture(target.Color());
    quad.Draw();
    CheckPicture(ShowFrame(), BlendedInBothSpaces());
}

TEST_CASE_METHOD(cQuadTest, "Each pass into the window blends in its own colour space", "[display-space]") {
    BlendInBothSpaces(nullptr);
    CheckPicture(ShowFrame(), BlendedInBothSpaces());
}

TEST_CASE_METHOD(cQuadTest, "Display space stores outputs and the clear colour as they are", "[display-space]") {
    constexpr glm::vec4 cleared{0.2f, 0.4f, 0.6f, 1};
    BindState(cRenderState::Overlay());
    Graphics::BeginPass({.clearColor = cleared, .colorSpace = eColorSpace::Display});
    Fill(leftHalf, halfGrey);
    Graphics::EndPass();
    CheckPicture(ShowFrame(), Rectangles(DecodeSrgb(cleared), {{leftHalf, DecodeSrgb(halfGrey)}}));

    Graphics::BeginPass({.colorSpace = static_cast<eColorSpace>(2)});
    Graphics::EndPass();
    CheckFailure(Graphics::RenderFrame(), eResult::InvalidArgument, {"colour space", "[RenderState]"});
}

TEST_CASE_METHOD(cQuadTest, "A pixel camera counts from the top left of the viewport", "[pixel-camera]") {
    // It faces the viewer, as the full-screen quad does, so it is not culled.
    const auto fill = [&](glm::vec2 centre, glm::vec2 halfSize, const glm::vec4& color, float z = 0) {
        quad.Draw(glm::scale(glm::translate(glm::mat4(1), {centre, z}), {halfSize, 1}), color);
    };
    BindState({});
    Graphics::SubmitPixelCamera();
    fill({3, 2}, {2, 1}, red, 0.5f);
    fill({3, 2}, {3, 2}, yellow);
    Graphics::SubmitPixelCamera({.position = {100, 200}, .anchor = glm::vec2(0.5f), .zoom = 2});
    fill({101, 199}, {1, 1}, green);
    Graphics::SetViewport(sRectangle{0, 8, 7, 8});
    fill({100, 200}, {1, 1}, blue);
    Graphics::SetViewport();
    CheckPicture(
        ShowFrame(),
        Rectangles(black, {{{0, 0, 6, 4}, yellow}, {{1, 1, 4, 2}, red}, {{8, 4, 4, 4}, green}, {{1, 10, 4, 4}, blue}}));

    Graphics::SubmitPixelCamera({.zoom = 0});
    CheckFailure(Graphics::RenderFrame(), eResult::InvalidArgument, {"zoom is 0", "[Camera]"});
    Graphics::SubmitPixelCamera({.position = glm::vec2(anyColor)});
    CheckFailure(Graphics::RenderFrame(), eResult::InvalidArgument, {"not finite", "[Camera]"});
}

} // namespace dihedral::tests
