#include "Harness.h"

#include <Shaders/ListTint.h>

#include <array>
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
