// Whatever refers to something that has since changed or gone must still show the right thing.

#include "Scenes.h"

#include <Shaders/CopyTexels.h>
#include <Shaders/SampleShadowed.h>

#include <catch2/generators/catch_generators.hpp>

#include <thread>

namespace dihedral::tests {
namespace {

void ClearTo(const cRenderTarget& target, const glm::vec4& color, float depth = 1) {
    Graphics::BeginPass({.target = &target, .clearColor = color, .clearDepth = depth});
    Graphics::EndPass();
}

std::uint64_t MeshBytes() {
    return Graphics::Memory().meshBuffersInUse;
}

// A pass with `keep` that draws a green column at the left.
void AddColumn(const cRenderTarget& target, const cMesh& quad) {
    Graphics::BeginPass({.target = &target, .keep = true});
    BindState({});
    quad.Draw(Covering({0, 0, 1, side}), green);
    Graphics::EndPass();
}

Painter WithColumn(const Painter& rest) {
    return [rest](int x, int y) { return x == 0 ? green : rest(x, y); };
}

} // namespace

TEST_CASE_METHOD(cQuadTest, "Materials and submitted textures follow a target that is initialised again", "[stale]") {
    const auto descriptor = [](std::uint32_t size) {
        return sRenderTargetDescriptor{
            .width = size, .height = size, .colors = {{eFormat::RGBA8}}, .depth = {eFormat::Depth32Float}};
    };
    cRenderTarget target = MakeTarget(descriptor(8));
    cMaterial ofColor = MakeMaterial(), ofDepth = MakeMaterial();
    REQUIRE(ofColor.SetTexture("baseColorMap", target.Color()));
    REQUIRE(ofDepth.SetTexture("baseColorMap", target.Depth()));
    Graphics::SubmitTexture("baseColorMap", target.Color());
    cDrawList list;
    list.Bind(ofColor);
    list.Draw(quad, Covering({12, 0, 4, side}));
    ClearTo(target, blue, 0);
    const std::uint64_t before = Graphics::Memory().textures;

    // A draw from before the resize shows the old texture.
    ofColor.Bind();
    Fill({0, 0, 2, side}, white);
    REQUIRE(target.Initialize(descriptor(4)));
    CHECK(before - Graphics::Memory().textures == std::uint64_t{8 * 8 - 4 * 4} * (4 + 4));
    ClearTo(target, green, 1);
    Fill({2, 0, 2, side}, white);
    ofDepth.Bind();
    Fill({4, 0, 4, side}, red);
    BindState({});
    Fill({8, 0, 4, side}, white);
    Graphics::Submit(list);
    Graphics::SubmitTexture("baseColorMap", cTexture());
    CheckPicture(ShowFrame(), Rectangles(green, {{{0, 0, 2, side}, blue}, {{4, 0, 4, side}, red}}));
}

TEST_CASE_METHOD(cQuadTest, "A target's new texture is refused if it no longer suits the shader", "[stale]") {
    cRenderTarget target = MakeTarget();
    BindTexture(target.Color());
    REQUIRE(target.Initialize({.width = side, .height = side, .colors = {{eFormat::R32Uint}}}));
    Fill(everywhere, white);
    CheckFailure(Graphics::RenderFrame(), eResult::InvalidArgument, {"baseColorMap", "R32Uint"});
}

TEST_CASE_METHOD(cQuadTest, "Initialising a target again leaves attached textures and other targets alone", "[stale]") {
    const cTexture canvas = MakeTexture({.width = side, .height = side, .renderTarget = true});
    cRenderTarget target = MakeTarget({.colors = {{.texture = &canvas}}, .depth = {eFormat::Depth32Float}});
    const cRenderTarget sharer = MakeTarget({.colors = {{eFormat::RGBA8}}, .depth = {.texture = &target.Depth()}});
    ClearTo(target, blue);
    BindTexture(canvas);
    REQUIRE(target.Initialize({.width = 4, .height = 4, .colors = {{eFormat::RGBA8}}, .depth = {eFormat::Depth16}}));
    CheckPicture(DrawInto(sharer, [&] { Fill(everywhere, white); }), Plain(blue));
}

TEST_CASE_METHOD(cQuadTest, "A list keeps what it recorded, however many frames pass", "[stale]") {
    cMaterial material = MakeMaterial();
    REQUIRE(material.SetTexture("baseColorMap", MakeSolid(blue)));
    sMeshData halves = RectangleMesh(leftHalf);
    halves.submeshes = {{0, 6}};
    cMesh updated = MakeMesh(RectangleMesh(rightHalf)), destroyed = MakeMesh(halves);
    cDrawList list;
    list.Bind(material);
    list.Draw(destroyed, sDraw{.submesh = 0});
    REQUIRE(material.SetTexture("baseColorMap", MakeSolid(green)));
    list.Bind(material);
    material.CleanUp();
    destroyed.CleanUp();
    REQUIRE(Graphics::RenderFrame());
    // Recording carries on in a later frame, with the binding that the list has.
    list.Draw(updated, glm::mat4(1));

    for (int frame = 0; frame < 3; ++frame) {
        REQUIRE(updated.Update(ReversedQuad()));
        cDrawList other;
        other.Bind(MakeEffect());
        other.Clear();
        REQUIRE(Graphics::RenderFrame());
        // These would take the places of anything that had been freed.
        const cMesh usurper = MakeMesh(ReversedQuad());
        const cMaterial usurpers = MakeMaterial();
        Graphics::Submit(list);
        CheckPicture(ShowFrame(), Rectangles(green, {{leftHalf, blue}}));
    }
}

TEST_CASE_METHOD(cGraphicsTest, "A game thread records a frame ahead while its meshes change", "[stale][threads]") {
    const cEffect effect = MakeEffect();
    cMesh column = MakeMesh(RectangleMesh({0, 0, 1, side}));
    std::array<cDrawList, 2> lists;
    const auto record = [&](int frame) {
        lists[frame % 2].Clear();
        lists[frame % 2].Bind(effect);
        lists[frame % 2].Draw(column, glm::mat4(1), green);
    };
    record(0);
    for (int frame = 0; frame < 8; ++frame) {
        REQUIRE(column.Update(RectangleMesh({frame + 1, 0, 1, side})));
        const std::jthread game(record, frame + 1);
        REQUIRE(Graphics::RenderFrame());
        static_cast<void>(MakeMesh());
        Graphics::Submit(lists[frame % 2]);
        CheckPicture(ShowFrame(), Rectangles(black, {{{frame, 0, 1, side}, green}}));
    }
}

TEST_CASE_METHOD(cGraphicsTest, "A list holds only what it has used since it was cleared", "[stale]") {
    const cEffect effect = MakeEffect();
    const std::uint64_t empty = MeshBytes();
    cMesh used = MakeMesh();
    const std::uint64_t quadBytes = MeshBytes() - empty;
    const std::uint64_t textures = Graphics::Memory().textures;

    // More meshes than a new list has room to mark, and as many clears as it takes for its marks to repeat.
    std::vector<cMesh> level(1500);
    std::generate(level.begin(), level.end(), [] { return MakeMesh(); });
    cMaterial paint = MakeMaterial();
    REQUIRE(paint.SetTexture("baseColorMap", MakeSolid(red)));
    cDrawList list;
    list.Bind(paint);
    for (const cMesh& mesh : level)
        list.Draw(mesh, glm::mat4(1));
    for (int clears = GENERATE(1, 255, 256); clears > 0; --clears) {
        list.Clear();
        list.Bind(effect);
        list.Draw(used, glm::mat4(1));
    }
    level.clear();
    paint.CleanUp();
    used.CleanUp();
    CHECK(MeshBytes() == empty + quadBytes);
    CHECK(Graphics::Memory().textures == textures);

    // The next level takes the memory, with no frame between.
    list.Clear();
    const cMesh next = MakeMesh();
    CHECK(MeshBytes() == empty + quadBytes);
}

TEST_CASE_METHOD(cOwnDeviceTest, "A list from before Graphics::CleanUp is refused, and holds nothing", "[stale]") {
    Start();
    cDrawList list;
    list.Bind(MakeEffect());
    list.Draw(MakeMesh(), glm::mat4(1));
    Start();
    static_cast<void>(MakeMesh());
    CHECK(MeshBytes() == 0);
    Graphics::Submit(list);
    CheckFailure(Graphics::RenderFrame(), eResult::InvalidState, {"before Graphics::CleanUp"});
}

TEST_CASE_METHOD(cQuadTest, "A retained list refuses the objects of other lists, and of its own past", "[stale]") {
    const cEffect effect = MakeEffect();
    cRetainedList list, other;
    eRetainedObject earlier{}, foreign{}, own{};
    REQUIRE(list.Initialize());
    REQUIRE(list.Add(effect, quad, {}, &earlier));
    REQUIRE(other.Initialize());
    REQUIRE(other.Add(effect, quad, {}, &foreign));
    REQUIRE(list.Initialize());
    REQUIRE(list.Add(effect, quad, {.color = green}, &own));
    for (const eRetainedObject object : {earlier, foreign, eRetainedObject::None}) {
        CheckFailure(list.Move(object, Covering(leftHalf)), eResult::InvalidArgument, {"RetainedObject"});
        CheckFailure(list.Remove(object), eResult::InvalidArgument, {"RetainedObject"});
    }
    list.Draw();
    CheckPicture(ShowFrame(), Plain(green));
    CHECK(list.Remove(own));
}

TEST_CASE_METHOD(cQuadTest, "A shadow sampler's default is white or black, as the shader says", "[stale]") {
    MakeEffect(Shaders::SampleShadowed).Bind();
    quad.Draw();
    CheckPicture(ShowFrame(), Plain(red));
}

TEST_CASE_METHOD(cQuadTest, "A multisampled pass with keep starts from what its textures hold", "[stale]") {
    const eFormat format = GENERATE(eFormat::RGBA8, eFormat::RGBA8Srgb, eFormat::RGBA16Float);
    const eTextureType type = GENERATE(eTextureType::Texture2D, eTextureType::Array, eTextureType::Cube);
    CAPTURE(format, type);
    const std::uint32_t layer = type == eTextureType::Texture2D ? 0 : 2;
    const cTexture canvas = MakeTexture({.width = 2 * side,
                                         .height = 2 * side,
                                         .format = format,
                                         .type = type,
                                         .depth = type == eTextureType::Array ? 3u : 1u,
                                         .mips = 2,
                                         .renderTarget = true});
    const sAttachment place{.texture = &canvas, .mip = 1, .layer = layer};
    const cRenderTarget plain = MakeTarget({.colors = {place}});
    BindTexture(MakeQuarters());
    static_cast<void>(DrawInto(plain, [&] { Fill(everywhere, white); }));

    const cRenderTarget smooth = MakeTarget({.colors = {place}, .samples = 4});
    AddColumn(smooth, quad);
    CheckPicture(ReadTexture(canvas, 1, layer), WithColumn(Quarters()));

    const glm::vec4 dim(0.2f, 0.4f, 0.6f, 1);
    ClearTo(plain, dim);
    const sImage cleared = ReadTexture(canvas, 1, layer);
    Graphics::BeginPass({.target = &smooth, .keep = true});
    Graphics::EndPass();
    CHECK(ReadTexture(canvas, 1, layer).bytes == cleared.bytes);
}

TEST_CASE_METHOD(cQuadTest, "A multisampled pass with keep sees updates, and otherwise keeps each sample", "[stale]") {
    cTexture canvas = MakeTexture({.width = side, .height = side, .format = eFormat::RGBA8, .renderTarget = true});
    const cRenderTarget target = MakeTarget({.colors = {{.texture = &canvas}, {eFormat::R8}}, .samples = 4});
    ClearTo(target, red);
    REQUIRE(canvas.Update(std::vector<glm::u8vec4>(std::size_t{side} * side, {0, 0, 255, 255})));
    AddColumn(target, quad);
    CheckPicture(ReadTexture(canvas), WithColumn(Plain(blue)));

    // Two halves that meet in the middle of a pixel leave no seam.
    for (const float x : {-1.f, 1.f}) {
        Graphics::BeginPass({.target = &target, .keep = true});
        quad.Draw(glm::translate(glm::mat4(1), {x * 2 + 1.f / side, 0, 0}) * glm::scale(glm::mat4(1), {2, 1, 1}), red);
        Graphics::EndPass();
    }
    CheckPicture(ReadTexture(canvas), Plain(red));
}

TEST_CASE_METHOD(cQuadTest, "A multisampled pass with keep sees generated mips and compute shaders", "[stale]") {
    cTexture canvas = MakeTexture({.width = 2 * side,
                                   .height = 2 * side,
                                   .format = eFormat::RGBA8,
                                   .mips = 2,
                                   .renderTarget = true,
                                   .storage = true});
    const cRenderTarget target = MakeTarget({.colors = {{.texture = &canvas, .mip = 1}}, .samples = 4});
    ClearTo(target, red);
    ClearTo(MakeTarget({.colors = {{.texture = &canvas}}}), blue);
    REQUIRE(canvas.GenerateMips());
    AddColumn(target, quad);
    CheckPicture(ReadTexture(canvas, 1), WithColumn(Plain(blue)));

    const cRenderTarget source = MakeTarget();
    ClearTo(source, yellow);
    cMaterial copier = MakeMaterial(Shaders::CopyTexels);
    REQUIRE(copier.SetTexture("source", source.Color()));
    REQUIRE(copier.SetImage("destination", canvas, 1));
    Graphics::Dispatch(copier, side / 4, side / 4);
    AddColumn(target, quad);
    CheckPicture(ReadTexture(canvas, 1), WithColumn(Plain(yellow)));
}

TEST_CASE_METHOD(cGraphicsTest, "An indirect draw stops at the end of its mesh or submesh", "[stale]") {
    sMeshData halves = RectangleMesh(leftHalf);
    const sMeshData right = RectangleMesh(rightHalf);
    for (const std::uint32_t index : right.indices)
        halves.indices.push_back(index + static_cast<std::uint32_t>(halves.vertices.size()));
    halves.vertices.insert(halves.vertices.end(), right.vertices.begin(), right.vertices.end());
    halves.submeshes = {{0, 6}, {6, 6}};
    const cMesh mesh = MakeMesh(halves);
    const cBuffer arguments = MakeBuffer({.contents = std::array{12u, 1u, 0xFFFFFFFFu, 1u}});
    mesh.DrawIndirect(arguments, 0, {.color = green, .submesh = 0});
    CheckPicture(ShowFrame(), Rectangles(black, {{leftHalf, green}}));
    REQUIRE(ReadWords<1>(arguments)[0] == 12);

    // Enough draws for several groups of the shader that limits them.
    for (int pixel = 0; pixel < side * side / 2; ++pixel) {
        const sRectangle pair{pixel * 2 % side, pixel * 2 / side, 2, 1};
        mesh.DrawIndirect(arguments, pixel % 2 == 0 ? 0 : 8, {.transform = Covering(pair), .submesh = 0});
    }
    CheckPicture(ShowFrame(), [](int x, int) { return x % 2 == 0 ? white : black; });
}

} // namespace dihedral::tests
