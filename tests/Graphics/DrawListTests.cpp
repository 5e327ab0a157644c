#include "Harness.h"

#include <Shaders/ListTint.h>

#include <array>
#include <random>
#include <thread>

namespace dihedral::tests {

TEST_CASE_METHOD(cGraphicsTest, "Lists recorded on threads draw in the order in which they are submitted",
                 "[threads]") {
    const cEffect effect = MakeEffect(Shaders::Unlit, cRenderState::Overlay());
    const cMesh quad = MakeMesh();
    const std::array colors{red, green, blue, yellow};
    std::array<cDrawList, colors.size()> lists;
    std::vector<std::jthread> threads;
    threads.reserve(lists.size());
    for (int i = 0; i < 4; ++i) {
        threads.emplace_back([&, i] {
            lists[i].Bind(effect);
            for (int pixel = 0; pixel < (side - 4 * i) * side; ++pixel)
                lists[i].Draw(quad, Covering({4 * i + pixel / side, pixel % side, 1, 1}), colors[i]);
        });
    }
    threads.clear();
    CHECK(lists[3].Size() == 4 * side);

    // Submitting leaves a list as it is, so it serves the next frame too.
    for (const cDrawList& list : lists)
        Graphics::Submit(list);
    CheckPicture(ShowFrame(), [&](int x, int) { return colors[x / 4]; });
    CHECK(Graphics::Statistics().drawCalls == 1);
    std::for_each(lists.rbegin(), lists.rend(), Graphics::Submit);
    CheckPicture(ShowFrame(), Plain(red));
}

TEST_CASE_METHOD(cGraphicsTest, "A list can be recorded while the frame before it is drawn", "[threads]") {
    const cEffect effect = MakeEffect(Shaders::ListTint);
    const cMesh quad = MakeMesh();
    std::array<cDrawList, 2> lists;
    const auto record = [&](int frame) {
        cDrawList& list = lists[frame % 2];
        list.Clear();
        list.Bind(effect);
        list.Draw(quad, sDraw{.transform = Covering({frame, 0, 1, side}),
                              .constants = Shaders::ListTintObject{.tint = green}});
    };
    record(0);
    for (int frame = 0; frame < 4; ++frame) {
        const std::jthread next(record, frame + 1);
        static_cast<void>(MakeMesh()); // the pools change under the recording thread
        Graphics::Submit(lists[frame % 2]);
        CheckPicture(ShowFrame(), Rectangles(black, {{{frame, 0, 1, side}, green}}));
    }
}

TEST_CASE_METHOD(cGraphicsTest, "A list draws what plain draws do, whichever camera it expected", "[threads]") {
    const std::array effects{MakeEffect(), MakeEffect(Shaders::Unlit, cRenderState::Overlay()),
                             MakeEffect(Shaders::ListTint)};
    sMeshData halves = GeometryFactory::GenerateQuad();
    halves.submeshes = {{0, 3}, {3, 3}};
    const cMesh quad = MakeMesh(halves);
    const auto cameraAt = [](float x) { return cCamera().LookAt({x, 0, 9}, {x, 0, 0}); };
    std::mt19937 random(7);
    const auto between = [&](float low, float high) {
        return low + (high - low) * static_cast<float>(random() % 1000) / 1000;
    };
    std::array<cDrawList, 2> lists;
    for (int round = 0; round < 12; ++round) {
        CAPTURE(round);
        const cCamera camera = cameraAt(between(-4, 4));
        Graphics::SubmitCamera(round % 3 == 0 ? camera : cameraAt(between(-40, 40)));
        for (cDrawList& list : lists) {
            list.Clear();
            if (round % 3 == 1)
                list.ExpectCamera(camera);
            list.Bind(effects[0]);
        }
        Graphics::SubmitCamera(camera);
        // Long stretches, whose records the frame borrows, and short ones.
        for (int stretch = 0; stretch < 8; ++stretch) {
            cDrawList& list = lists[stretch / 4];
            const cEffect& effect = effects[random() % effects.size()];
            effect.Bind();
            list.Bind(effect);
            for (int left = random() % 2 == 0 ? 1200 : 5; left > 0; --left) {
                const Shaders::ListTintObject tint{.tint{between(0, 1), 0, 1, 1}};
                sDraw draw{glm::translate(glm::mat4(1), {between(-12, 12), between(-5, 5), between(-3, 3)}),
                           {between(0, 1), between(0, 1), 0, 1}};
                draw.submesh = left % 16 == 0 ? 1 : wholeMesh;
                if (&effect == &effects[2])
                    draw.constants = tint;
                quad.Draw(draw);
                if (draw.submesh == wholeMesh && &effect != &effects[2])
                    list.Draw(quad, draw.transform, draw.color);
                else
                    list.Draw(quad, draw);
            }
        }
        const sImage expected = ShowFrame();
        const sFrameStatistics plain = Graphics::Statistics();
        for (cDrawList& list : lists) {
            Graphics::Submit(list);
            // What was submitted is safe from what happens to the list.
            list.Clear();
            list.Bind(effects[1]);
            for (int draw = 0; draw < 2000; ++draw)
                list.Draw(quad, glm::mat4(1), red);
        }
        CheckSamePicture(ShowFrame(), expected);
        CHECK(Graphics::Statistics().objects == plain.objects);
        CHECK(Graphics::Statistics().culledObjects == plain.culledObjects);
        CHECK(plain.culledObjects > 0);
    }
}

TEST_CASE_METHOD(cGraphicsTest, "A list keeps a mesh that is destroyed, in that frame and in later ones", "[threads]") {
    const cEffect effect = MakeEffect();
    cMesh quad = MakeMesh();
    cDrawList list;
    list.Bind(effect);
    list.Draw(quad, glm::mat4(1), blue);
    quad.CleanUp();
    const cMesh usurper = MakeMesh(GeometryFactory::GenerateTriangle());
    Graphics::Submit(list);
    CheckPicture(ShowFrame(), Plain(blue));
    Graphics::Submit(list);
    CheckPicture(ShowFrame(), Plain(blue));
}

TEST_CASE_METHOD(cGraphicsTest, "Misuse of a list reaches RenderFrame, and its other draws are drawn", "[threads]") {
    const cEffect effect = MakeEffect();
    const cMesh quad = MakeMesh();
    cDrawList list;
    list.Draw(quad, glm::mat4(1), red);
    list.Bind(effect);
    list.Draw(quad, glm::mat4(1), green);
    Graphics::Submit(list);
    CheckFailure(Graphics::RenderFrame(), eResult::InvalidState, {"cDrawList::Draw", "no effect"});
    sImage frame;
    REQUIRE(Graphics::ReadFrame(frame));
    CheckPicture(frame, Plain(green));
}

TEST_CASE_METHOD(cGraphicsTest, "A cleared list does not keep destroyed meshes in memory", "[threads]") {
    const cEffect effect = MakeEffect();
    REQUIRE(Graphics::RenderFrame());
    const std::uint64_t before = Graphics::Memory().meshBuffersInUse;
    cMesh mesh = MakeMesh();
    cDrawList list;
    list.Bind(effect);
    list.Draw(mesh, glm::mat4(1));
    list.Clear();
    mesh.CleanUp();
    CHECK(Graphics::Memory().meshBuffersInUse == before);
}

TEST_CASE_METHOD(cGraphicsTest, "A resource that another thread destroys is freed by the next frame", "[threads]") {
    const std::uint64_t before = Graphics::Memory().buffers;
    std::jthread([buffer = MakeBuffer({.size = 64})]() mutable { buffer.CleanUp(); }).join();
    CHECK(Graphics::Memory().buffers == before + 64);
    REQUIRE(Graphics::RenderFrame());
    CHECK(Graphics::Memory().buffers == before);
}

} // namespace dihedral::tests
