#include "Drivers.h"
#include "Scenes.h"

#include <Dihedral/Engine/Geometry/Prism.h>
#include <Shaders/Attributes.h>
#include <Shaders/Skinned.h>

#include <catch2/generators/catch_generators.hpp>
#include <glm/packing.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace dihedral::tests {
namespace {

// Vertices at places in pixels.
std::vector<sVertex> VerticesAt(std::initializer_list<glm::vec2> places) {
    std::vector<sVertex> vertices;
    for (const glm::vec2 place : places)
        vertices.push_back({.position = {place.x * 2 / side - 1, 1 - place.y * 2 / side, 0}});
    return vertices;
}

// The depth of the nearest triangle at each pixel's centre plus `offset`, whichever way the triangle faces.
std::vector<float> NearestDepths(const sMeshData& mesh, const glm::mat4& toClip, float offsetX, float offsetY) {
    std::vector<glm::vec3> places;
    places.reserve(mesh.vertices.size());
    for (const sVertex& vertex : mesh.vertices) {
        const glm::vec4 clip = toClip * glm::vec4(vertex.position, 1);
        places.emplace_back((clip.x + 1) * side / 2 - 0.5f - offsetX, (1 - clip.y) * side / 2 - 0.5f - offsetY, clip.z);
    }
    std::vector<float> depths(std::size_t{side} * side, 1);
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const glm::vec3 a = places[mesh.indices[i]], b = places[mesh.indices[i + 1]], c = places[mesh.indices[i + 2]];
        const glm::ivec3 first = glm::ceil(glm::min(a, glm::min(b, c))), last = glm::max(a, glm::max(b, c));
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                const auto area = [at = glm::vec2(x, y)](const glm::vec3& p, const glm::vec3& q) {
                    return (p.x - at.x) * (q.y - at.y) - (p.y - at.y) * (q.x - at.x);
                };
                const glm::vec3 weights =
                    glm::vec3(area(b, c), area(c, a), area(a, b)) / (area(b, c) + area(c, a) + area(a, b));
                float& depth = depths.at(y * side + x);
                if (weights.x >= 0 && weights.y >= 0 && weights.z >= 0)
                    depth = std::min(depth, glm::dot(weights, {a.z, b.z, c.z}));
            }
        }
    }
    return depths;
}

// With culling on, a face that is missing or wound inward shows as a depth beyond the nearest.
void CheckSolid(const cMesh& mesh, const sMeshData& data, const glm::vec3& viewpoint) {
    const cCamera camera = cCamera().LookAt(2.f * glm::normalize(viewpoint), {0, 0, 0}).SetOrthographic(3, 0, 4);
    Graphics::SubmitCamera(camera);
    const cRenderTarget target = MakeTarget(eFormat::RGBA8, eFormat::Depth32Float);
    DrawInto(target, [&] { mesh.Draw(); });

    // OpenGL may snap a vertex to 1/16 of a pixel, so a pixel counts only where that would change little.
    constexpr float snap = 1.f / 16, tolerance = 0.01f;
    const glm::mat4 toClip = camera.Projection(1) * camera.View();
    const std::array nearby{NearestDepths(data, toClip, -snap, -snap), NearestDepths(data, toClip, snap, -snap),
                            NearestDepths(data, toClip, -snap, snap), NearestDepths(data, toClip, snap, snap)};
    int checkedInside = 0;
    const Painter expected = [&](int x, int y) {
        const int i = y * side + x;
        const auto [least, most] = std::minmax({nearby[0][i], nearby[1][i], nearby[2][i], nearby[3][i]});
        checkedInside += most < 1 && most - least <= 2 * tolerance ? 1 : 0;
        return most - least <= 2 * tolerance ? glm::vec4((least + most) / 2) : anyColor;
    };
    CheckPicture(ReadTexture(target.Depth()), expected, tolerance);
    CHECK(checkedInside >= 4);
}

} // namespace

TEST_CASE_METHOD(cGraphicsTest, "Every shape is solid with culling on", "[meshes]") {
    using namespace GeometryFactory;
    const std::array<glm::vec2, 4> vase{{{0, -1}, {0.9f, -0.5f}, {0.3f, 0.5f}, {0, 1}}};
    const std::array<glm::vec2, 4> clockwiseDart{{{0, 1}, {0.8f, -0.8f}, {0, -0.3f}, {-0.8f, -0.8f}}};
    cPolyhedron prism;
    sMeshData prismMesh;
    REQUIRE(MakePrism(clockwiseDart, -0.7f, prism));
    REQUIRE(prism.ToMesh(prismMesh));
    int index = 0;
    for (const sMeshData& shape : {GenerateCube(), GenerateBox({0.2f, 0, 0}, {1.5f, 1, 0.7f}), GenerateSphere(),
                                   GenerateIcosphere(), GenerateCylinder(), GenerateCone(0.9f, 1.5f), GenerateTorus(),
                                   GenerateCapsule(), GenerateRevolution(vase), prismMesh}) {
        CAPTURE(index++);
        const cMesh mesh = MakeMesh(shape);
        CheckSolid(mesh, shape, {1, 2, 3});
        CheckSolid(mesh, shape, {-1, -2, -3});
    }
    const sMeshData plane = GeneratePlane({2, 1}, 3, 2);
    CheckSolid(MakeMesh(plane), plane, {1, 3, 1});
}

TEST_CASE_METHOD(cGraphicsTest, "The factory's meshes are ready to draw", "[meshes]") {
    using namespace GeometryFactory;
    const auto check = [](const std::unique_ptr<cMesh>& mesh, const sMeshData& shape) {
        REQUIRE(mesh);
        CAPTURE(mesh->Name());
        CheckSolid(*mesh, shape, {0.3f, 0.2f, 1});
    };
    check(CreateTriangle(), GenerateTriangle());
    check(CreateQuad(), GenerateQuad());
    check(CreateFullscreenQuad(), GenerateFullscreenQuad());
    check(CreateCube(), GenerateCube());
    check(CreateSphere(), GenerateSphere());
    check(CreateSphere(3, 2), GenerateSphere(3, 2));

    Graphics::SubmitCamera(glm::mat4(1), glm::mat4(1));
    CreateTriangle()->Draw(glm::scale(glm::mat4(1), glm::vec3(2)));
    const Painter blended = [](int x, int y) {
        const glm::vec2 place = CentreOf(x, y);
        const float top = (place.y + 1) / 2;
        const glm::vec4 color(top, (1 - top - place.x) / 2, (1 - top + place.x) / 2, 1);
        return color.g < 0 || color.b < 0 ? black : color;
    };
    CheckPicture(ShowFrame(), blended);
}

TEST_CASE_METHOD(cGraphicsTest, "Every topology draws its pixels, with culling on", "[meshes]") {
    const auto check = [](const sMeshDescriptor& mesh, std::vector<std::pair<sRectangle, glm::vec4>> areas) {
        CAPTURE(mesh.topology);
        MakeMesh(mesh).Draw();
        CheckPicture(ShowFrame(), Rectangles(black, std::move(areas)));
    };
    using Indices = std::vector<std::uint32_t>;
    check({.vertices = VerticesAt({{1, 6}, {4, 6}, {4, 2}, {1, 6}, {4, 2}, {1, 2}})}, {{{1, 2, 3, 4}, white}});

    const std::vector ladder = VerticesAt({{0, 1}, {0, 5}, {2, 1}, {2, 5}, {6, 1}, {6, 5}, {9, 1}, {9, 5}});
    check({.vertices = ladder, .topology = eTopology::TriangleStrip}, {{{0, 1, 9, 4}, white}});
    check({.vertices = ladder,
           .indices = Indices{0, 1, 2, 3, restartStrip, 4, 5, 6, 7},
           .topology = eTopology::TriangleStrip},
          {{{0, 1, 2, 4}, white}, {{6, 1, 3, 4}, white}});
    check({.vertices = VerticesAt({{8, 8}, {8, 6}, {4, 6}, {4, 2}, {2, 2}, {2, 8}}),
           .topology = eTopology::Polygons,
           .cornerCounts = Indices{6}},
          {{{2, 2, 2, 6}, white}, {{2, 6, 6, 2}, white}});

    // Whether a line has its end pixels is up to the driver.
    const std::vector bend = VerticesAt({{1.5f, 2.5f}, {9.5f, 2.5f}, {9.5f, 12.5f}});
    const std::vector<std::pair<sRectangle, glm::vec4>> lines{
        {{1, 2, 9, 1}, anyColor}, {{9, 12, 1, 1}, anyColor}, {{2, 2, 7, 1}, white}, {{9, 3, 1, 9}, white}};
    check({.vertices = bend, .indices = Indices{0, 1, 2, 1}, .topology = eTopology::Lines}, lines);
    check({.vertices = bend, .topology = eTopology::LineStrip}, lines);
    check({.vertices = bend, .topology = eTopology::Points},
          {{{1, 2, 1, 1}, white}, {{9, 2, 1, 1}, white}, {{9, 12, 1, 1}, white}});
}

TEST_CASE_METHOD(cGraphicsTest, "A line is 1.4 pixels wide where it is multisampled, and otherwise 1", "[meshes]") {
    const std::uint32_t samples = GENERATE(1u, 4u);
    const bool isWireframe = GENERATE(false, true);
    CAPTURE(samples, isWireframe);
    // It sinks by one pixel across the target, and so meets the samples at 16 evenly spaced heights. The triangle's
    // other edges are outside.
    const std::vector<sVertex> line = VerticesAt({{-16, 6}, {32, 9}});
    const std::vector<sVertex> triangle = VerticesAt({{-16, 6}, {32, 9}, {-16, -90}});
    const cMesh mesh = MakeMesh(isWireframe ? sMeshDescriptor{.vertices = triangle}
                                            : sMeshDescriptor{.vertices = line, .topology = eTopology::Lines});
    cRenderState state;
    state.wireframe = isWireframe;
    MakeEffect(Shaders::Unlit, state).Bind();
    const sImage picture = DrawInto(MakeTarget(eFormat::RGBA8, eFormat::None, samples), [&] { mesh.Draw(); });
    // Clipping may close the triangle along the target's border, so only the middle counts.
    float area = 0;
    for (int y = 4; y < 12; ++y) {
        for (int x = 2; x < 14; ++x)
            area += picture.Pixel(x, y).r;
    }
    if (samples > 1)
        SkipOn(eDriver::WineD3d, "it draws a multisampled line 1 pixel wide");
    CHECK(std::abs(area / 12 - (samples > 1 ? 1.4f : 1.0f)) < 0.1f);
}

TEST_CASE_METHOD(cGraphicsTest, "A submesh draws alone", "[meshes]") {
    const cMesh mesh = MakeMesh(sMeshData{VerticesAt({{0, 16}, {8, 16}, {16, 16}, {0, 0}, {8, 0}, {16, 0}}),
                                          {0, 1, 4, 0, 4, 3, 1, 2, 5, 1, 5, 4},
                                          {{0, 6}, {6, 6}, {6, 0}}});
    REQUIRE(mesh.SubmeshCount() == 3);
    mesh.Draw({.color = blue, .submesh = 2});
    mesh.Draw({.color = green, .submesh = 1});
    CheckPicture(ShowFrame(), Rectangles(black, {{rightHalf, green}}));
    mesh.Draw({.color = red, .submesh = 0});
    mesh.Draw(Covering(everywhere, 0.5f));
    CheckPicture(ShowFrame(), Rectangles(white, {{leftHalf, red}}));
}

TEST_CASE_METHOD(cQuadTest, "A mesh of about 65,536 vertices draws whole", "[meshes]") {
    const std::uint32_t count = GENERATE(65535, 65536, 65537);
    CAPTURE(count);
    sMeshData mesh = RectangleMesh(leftHalf);
    const sMeshData last = RectangleMesh({12, 0, 4, 4});
    mesh.vertices.resize(count - 4);
    mesh.vertices.insert(mesh.vertices.end(), last.vertices.begin(), last.vertices.end());
    for (const std::uint32_t index : last.indices)
        mesh.indices.push_back(count - 4 + index);
    MakeMesh(mesh).Draw();
    // This one lies beyond vertex 65,535 of the shared buffer.
    MakeMesh().Draw(Covering({12, 12, 4, 4}), red);
    Fill({8, 6, 2, 2}, green);
    CheckPicture(
        ShowFrame(),
        Rectangles(black, {{leftHalf, white}, {{12, 0, 4, 4}, white}, {{12, 12, 4, 4}, red}, {{8, 6, 2, 2}, green}}));
}

TEST_CASE_METHOD(cGraphicsTest, "A draw keeps the contents that its mesh had, however often that is updated",
                 "[meshes]") {
    cMesh mesh = MakeMesh(sMeshData{});
    for (int frame = 0; frame < 8; ++frame) {
        sMeshData top = RectangleMesh({frame, 0, 2, 2});
        top.vertices.resize(4 + 500 * frame);
        REQUIRE(mesh.Update(top));
        mesh.Draw(glm::mat4(1), red);
        REQUIRE(mesh.Update(RectangleMesh({0, 8 + frame, 3, 1})));
        mesh.Draw(glm::mat4(1), green);
        REQUIRE(mesh.Update(sMeshData{}));
        mesh.Draw();
        CheckPicture(ShowFrame(), Rectangles(black, {{{frame, 0, 2, 2}, red}, {{0, 8 + frame, 3, 1}, green}}));
    }
}

TEST_CASE_METHOD(cOwnDeviceTest, "Meshes look the same while they move out of emptied buffers", "[meshes]") {
    Start();
    // A column each, whose halves are submeshes. Unused vertices and indices give it some size.
    std::vector<cMesh> meshes;
    for (int i = 0; i < 4 * side; ++i) {
        sMeshData column{std::vector<sVertex>(2000), std::vector<std::uint32_t>(6000), {{6000, 6}, {6006, 6}}};
        for (const int y : {0, side / 2}) {
            const sMeshData half = RectangleMesh({i / 4, y, 1, side / 2});
            for (const std::uint32_t index : half.indices)
                column.indices.push_back(static_cast<std::uint32_t>(column.vertices.size()) + index);
            column.vertices.insert(column.vertices.end(), half.vertices.begin(), half.vertices.end());
        }
        meshes.push_back(MakeMesh(column));
    }
    // Of some, only a submesh lives on, in a list.
    const cEffect effect = MakeEffect();
    cRetainedList retained;
    cDrawList list;
    REQUIRE(retained.Initialize());
    list.Bind(effect);
    std::vector<cMesh> kept;
    for (std::size_t i = 0; i < meshes.size(); i += 8) {
        REQUIRE(retained.Add(effect, meshes[i + 1], {.color = red, .submesh = 0}));
        list.Draw(meshes[i + 1], {.color = green, .submesh = 1});
        kept.push_back(std::move(meshes[i + 6]));
    }
    meshes.clear();
    const std::uint64_t before = Graphics::Memory().meshBuffers;
    for (int frame = 0; frame < 40; ++frame) {
        retained.Draw();
        Graphics::Submit(list);
        effect.Bind();
        for (const cMesh& mesh : kept)
            mesh.Draw(glm::mat4(1), blue);
        CheckPicture(ShowFrame(), [](int x, int y) { return x % 2 != 0 ? blue : y < side / 2 ? red : green; });
    }
    CHECK(Graphics::Memory().meshBuffers < before / 3);
}

TEST_CASE_METHOD(cGraphicsTest, "Every vertex format reaches the shader as its value", "[meshes]") {
    using enum eVertexFormat;
    using Words = std::array<std::uint32_t, 4>;
    struct sCase {
        std::vector<eVertexFormat> formats;
        Words words;
        glm::vec4 value;
    };
    const std::vector<sCase> cases{
        {{Float, Float2, Float3, Float4}, std::bit_cast<Words>(glm::vec4(1.5, -2, 3, 4)), {1.5, -2, 3, 4}},
        {{Half2, Half4}, {0xC0003800, 0x44004200}, {0.5, -2, 3, 4}},
        {{UNorm8x4}, {0x66FF0033}, {0.2, 0, 1, 0.4}},
        {{SNorm8x4}, {0x8040817F}, {1, -1, 64 / 127.0, -1}},
        {{UNorm16x2, UNorm16x4}, {0xFFFF3333, 0x66660000}, {0.2, 1, 0, 0.4}},
        {{SNorm16x2, SNorm16x4}, {0x80017FFF, 0x80000000}, {1, -1, 0, -1}},
        {{UNorm10x3A2}, {341 | 1023 << 10 | 2u << 30}, {1 / 3.0, 1, 0, 2 / 3.0}},
        {{Uint8x4}, {0xFF030201}, {1, 2, 3, 255}},
        {{Uint16x2, Uint16x4}, {0xFFFF0002, 0x00040003}, {2, 65535, 3, 4}},
        {{Uint, Uint2, Uint3, Uint4}, {0x80000000, 70000, 3, 4}, {0x80000000, 70000, 3, 4}},
        {{Int16x2, Int16x4}, {0xFFFE0005, 0x80000003}, {5, -2, 3, -32768}},
        {{Int, Int2, Int4, Int3}, {0xFFFFFFFF, 70000, 0xFFFFFFFD, 4}, {-1, 70000, -3, 4}}};
    const cRenderTarget target =
        MakeTarget({.width = side,
                    .height = side,
                    .colors = {{eFormat::RGBA32Float}, {eFormat::RGBA32Uint}, {eFormat::RGBA32Int}}});
    MakeEffect(Shaders::Attributes).Bind();
    int tested = 0;
    for (const auto& [formats, words, value] : cases) {
        struct sPackedVertex {
            glm::vec2 position;
            Words words;
        };
        const std::array<sPackedVertex, 3> triangle{{{{-1, -1}, words}, {{3, -1}, words}, {{-1, 3}, words}}};
        for (const eVertexFormat format : formats) {
            const sVertexFormatInfo& info = Describe(format);
            CAPTURE(info.name);
            if (format == Int3) // the last of them
                SkipOn(eDriver::WineD3d, "Wine's Direct3D has no vertex format of three ints");
            sVertexLayout layout{
                {{"inFloats", Float4, 8}, {"inUints", Uint4, 8}, {"inInts", Int4, 8}, {"inPosition", Float2, 0}},
                sizeof(sPackedVertex)};
            const std::uint32_t output = info.Scalar() == eScalar::Float ? 0 : info.Scalar() == eScalar::Uint ? 1 : 2;
            layout.attributes[output].format = format;
            DrawInto(target, [&] { MakeMesh({.vertices = triangle, .layout = &layout}).Draw(); });
            glm::vec4 padded = black;
            std::copy_n(&value.x, info.components, &padded.x);
            CheckPicture(ReadTexture(target.Color(output)), Plain(padded), 1e-5f);
            ++tested;
        }
    }
    CHECK(tested == static_cast<int>(Count));
}

TEST_CASE_METHOD(cGraphicsTest, "Packed texture coordinates point up too", "[meshes]") {
    struct sPackedVertex {
        glm::vec2 position;
        std::uint32_t color;
        std::uint32_t uv;
    };
    BindTexture(MakeQuarters());
    const sMeshData quad = GeometryFactory::GenerateFullscreenQuad();
    for (const eVertexFormat format : {eVertexFormat::Half2, eVertexFormat::UNorm16x2}) {
        std::vector<sPackedVertex> vertices;
        vertices.reserve(quad.vertices.size());
        for (const sVertex& vertex : quad.vertices)
            vertices.push_back(
                {vertex.position, 0xFFFFFFFF,
                 format == eVertexFormat::Half2 ? glm::packHalf2x16(vertex.uv) : glm::packUnorm2x16(vertex.uv)});
        const sVertexLayout layout{
            {{"inPosition", eVertexFormat::Float2, 0}, {"inColor", eVertexFormat::UNorm8x4, 8}, {"inUv", format, 12}},
            sizeof(sPackedVertex)};
        MakeMesh({.vertices = vertices, .indices = quad.indices, .layout = &layout}).Draw();
        CheckPicture(ShowFrame(), Quarters());
    }
}

TEST_CASE_METHOD(cGraphicsTest, "Bone indices and weights place a vertex from a buffer, as it was when drawn",
                 "[meshes]") {
    cBuffer skeleton =
        MakeBuffer({.contents = std::array{glm::mat4(1), Covering({0, 0, 4, 2}), Covering({10, 5, 4, 2})}});
    cMaterial material = MakeMaterial(Shaders::Skinned);
    REQUIRE(material.SetBuffer("Skeleton", skeleton));
    material.Bind();
    const cMesh mesh = MakeSkinnedQuad(1, 2);
    mesh.Draw(glm::mat4(1), red);
    REQUIRE(skeleton.Update(std::array{Covering({10, 10, 4, 2})}, sizeof(glm::mat4)));
    mesh.Draw(glm::mat4(1), green);
    CheckPicture(ShowFrame(), Rectangles(black, {{{2, 1, 4, 2}, red}, {{10, 9, 4, 2}, green}}));
}

} // namespace dihedral::tests
