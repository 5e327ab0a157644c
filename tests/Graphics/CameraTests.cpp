#include "Scenes.h"

#include <Shaders/ClipSpace.h>

#include <catch2/generators/catch_generators.hpp>
#include <glm/ext/matrix_clip_space.hpp>

namespace dihedral::tests {
namespace {

struct sKindOfCamera {
    const char* name;
    glm::mat4 view;
    glm::mat4 projection;
    bool isReversed = false;
};

// All stand at (-5, 0, 0) and look along +X.
std::vector<sKindOfCamera> KindsOfCamera() {
    const glm::mat4 right = glm::lookAtRH(glm::vec3(-5, 0, 0), glm::vec3(0), glm::vec3(0, 1, 0));
    const glm::mat4 left = glm::lookAtLH(glm::vec3(-5, 0, 0), glm::vec3(0), glm::vec3(0, 1, 0));
    const glm::mat4 usual = glm::perspectiveRH_ZO(0.5f, 1.0f, 1.0f, 50.0f);
    // Its near plane leans so far that depth falls along the line of sight's own axis, as for a mirror beside the eye.
    glm::mat4 oblique = usual;
    oblique[0].z = 0.2f;
    oblique[2].z = -0.5f;
    glm::mat4 beside = usual;
    beside[2].x = 3;
    beside[0].z = 1;
    beside[2].z = 0.1f;
    const glm::mat4 turnedAside = glm::rotate(glm::mat4(1), -std::atan(3 / usual[0].x), {0, 1, 0}) * right;
    return {{"right-handed", right, usual},
            {"left-handed", left, glm::perspectiveLH_ZO(0.5f, 1.0f, 1.0f, 50.0f)},
            {"left-handed, reversed", left, glm::perspectiveLH_ZO(0.5f, 1.0f, 50.0f, 1.0f), true},
            {"left-handed, orthographic", left, glm::orthoLH_ZO(-1.0f, 1.0f, -1.0f, 1.0f, 0.0f, 50.0f)},
            {"orthographic, reversed", right, glm::orthoRH_ZO(-1.0f, 1.0f, -1.0f, 1.0f, 50.0f, 0.0f), true},
            {"in one matrix", glm::mat4(1), usual * right},
            {"oblique", right, oblique},
            {"oblique and off centre", turnedAside, beside}};
}

// A sheet that fills those cameras' pictures and faces them.
glm::mat4 WallAt(float x) {
    return glm::scale(glm::rotate(glm::translate(glm::mat4(1), {x, 0, 0}), -std::acos(0.0f), {0, 1, 0}), glm::vec3(4));
}

} // namespace

TEST_CASE_METHOD(cQuadTest, "Every kind of camera shows front faces, sorts from the back and has the sky behind",
                 "[cameras]") {
    const std::array faces{green, yellow, yellow, yellow, yellow, yellow};
    const cTexture cube = MakeTexture({"", 1, 1, eFormat::RGBA32Float, eTextureType::Cube, 1, 1, faces});
    for (const sKindOfCamera& camera : KindsOfCamera()) {
        INFO(camera.name);
        const eCompare nearer = camera.isReversed ? eCompare::GreaterEqual : eCompare::LessEqual;
        cMaterial sky = MakeMaterial(Shaders::Skybox, {.depthTest = nearer, .depthWrite = false});
        REQUIRE(sky.SetTexture("skyMap", cube, {.filter = eFilter::Nearest}));
        Graphics::SubmitClear(black, camera.isReversed ? 0 : 1);
        Graphics::SubmitCamera(camera.view, camera.projection);

        Graphics::SetScissor(leftHalf);
        BindState({.depthTest = nearer});
        quad.Draw(WallAt(0), white);
        Graphics::SetScissor();
        sky.Bind();
        quad.Draw();
        CheckPicture(ShowFrame(), Rectangles(green, {{leftHalf, white}}));

        Graphics::BeginPass({.order = eDrawOrder::BackToFront});
        BindState({.blend = sBlend::Alpha(), .depthTest = nearer, .depthWrite = false});
        quad.Draw(WallAt(0), {1, 0, 0, 0.5f});
        quad.Draw(WallAt(1), {0, 0, 1, 0.5f});
        Graphics::EndPass();
        CheckPicture(ShowFrame(), Plain({0.5f, 0, 0.25f, 1}));
    }
}

TEST_CASE_METHOD(cQuadTest, "A mirroring camera does not turn over what reads it but lies in clip space", "[cameras]") {
    Graphics::SubmitCamera(cCamera::ForCubeFace({0, 0, 0}, eCubeFace::PositiveX));
    MakeEffect(Shaders::ClipSpace).Bind();
    quad.Draw();
    CheckPicture(ShowFrame(), Plain(red));
}

TEST_CASE_METHOD(cGraphicsTest, "Far from the origin, a retained list keeps what the plain loop shows", "[cameras]") {
    const cEffect effect = MakeEffect();
    const cMesh box = MakeMesh(GeometryFactory::GenerateBox({0, 0, 0}, {4, 4, 4}));
    int shown = 0;
    for (int step = 0; step < 40; ++step) {
        const auto angle = static_cast<float>(step);
        const glm::vec3 eye(300'000 + 37 * angle, 20, -200'000);
        const glm::vec3 place = eye + 20.0f * glm::vec3(std::cos(angle), 0, std::sin(angle));
        Graphics::SubmitCamera(cCamera().LookAt(eye, place).SetPerspective(1, 0.01f, 1000));
        effect.Bind();
        box.Draw(glm::translate(glm::mat4(1), place));
        const sImage plain = ShowFrame();
        shown += IsPicture(plain, Plain(black)) ? 0 : 1;
        cRetainedList list;
        REQUIRE(list.Initialize());
        REQUIRE(list.Add(effect, box, {glm::translate(glm::mat4(1), place)}));
        list.Draw();
        CheckSamePicture(ShowFrame(), plain);
        CHECK(Graphics::Statistics().objects == 1);
    }
    CHECK(shown > 0);
}

TEST_CASE_METHOD(cQuadTest, "A planar shadow on a slope shows in every frame, lit from the same side", "[flattening]") {
    const glm::vec3 slope = glm::normalize(glm::vec3(0.11f, 0.07f, 1));
    Graphics::SubmitConstants(Shaders::LitLighting{
        .sunDirection = -slope, .sunColor = glm::vec3(1), .skyColor = glm::vec3(0), .groundColor = glm::vec3(0)});
    cMaterial matte = MakeMaterial(KeepCompiled(Shaders::Lit));
    REQUIRE(matte.SetConstants(Shaders::LitMaterial{.specular = glm::vec3(0)}));
    matte.Bind();
    for (int frame = 0; frame < 24; ++frame) {
        const glm::vec3 light(0.013f * static_cast<float>(frame), -0.21f, -0.9f);
        const glm::mat4 onSlope(glm::mat3(1) - glm::outerProduct(light, slope) / glm::dot(light, slope));
        const glm::mat4 turned = glm::rotate(glm::mat4(1), static_cast<float>(frame), {0.1f, 0.2f, 1});
        quad.Draw(glm::translate(glm::mat4(1), {0, 0, 0.5f}) * onSlope * glm::scale(turned, glm::vec3(2)), green);
        CheckPicture(ShowFrame(), Plain(green));
    }
}

TEST_CASE_METHOD(cQuadTest, "A sprite with no thickness shows, flipped or not, from either side", "[flattening]") {
    const glm::vec3 scale =
        GENERATE(glm::vec3(-1, 1, 0), glm::vec3(1, -1, 0), glm::vec3(1, 1, 0), glm::vec3(-1, 1, 1e-8f));
    const cEffect effect = MakeEffect();
    for (const float towards : {1.0f, -1.0f}) {
        Graphics::SubmitCamera(cCamera().LookAt({0, 0, towards}, {0, 0, 0}).SetOrthographic(2, 0, 2));
        const glm::mat4 transform = glm::scale(glm::scale(glm::mat4(1), {towards, 1, towards}), scale);
        effect.Bind();
        quad.Draw(transform, red);
        CheckPicture(ShowFrame(), Plain(red));
        cRetainedList list;
        REQUIRE(list.Initialize());
        REQUIRE(list.Add(effect, quad, {transform, green}));
        list.Draw();
        CheckPicture(ShowFrame(), Plain(green));
    }
}

} // namespace dihedral::tests
