#include "Models.h"

#include <clocale>
#include <cstdio>

namespace dihedral::tests {
namespace {

std::string WithPositions(std::string_view rest) {
    return Concat(threePositions, rest);
}

// A strip of separate quads, long enough for many blocks. Quad i has its corners at x = i and i + 1.
std::string LongObj(int quads, std::string_view lineEnd) {
    std::string text;
    for (int i = 0; i < quads; ++i) {
        text += Concat("usemtl m", i / 100 % 3, "\nv ", i, " 0 0\nv ", i + 1, " 0 \\\n0\nv ", i + 1, " 1 0\nv ", i,
                       " 1 0\nvt ", i, " 0\n");
        text += i % 2 == 0 ? "f -4/-1 -3/-1 -2/-1 -1/-1\n"
                           : Concat("f ", 4 * i + 1, '/', i + 1, " -3/-1 -2/-1 ", 4 * i + 4, '/', i + 1, '\n');
    }
    return ReplaceAll(text, '\n', lineEnd);
}

} // namespace

TEST_CASE("OBJ corners take every form, and equal ones share a vertex") {
    const sModelData model = Parsed(WithPositions("vt 0.25 0.5\nvt 1\nvn 0 2 0\n"
                                                  "f 1/1/1 2/2/1 3//1\nf -3/-2/-1 +2/2 3\nf 1/ 2// 3/1/\n"));
    const std::vector<sVertex>& vertices = model.mesh.vertices;
    CHECK(model.mesh.indices == std::vector<std::uint32_t>{0, 1, 2, 0, 3, 4, 5, 6, 7});
    REQUIRE(vertices.size() == 8);
    CHECK(vertices[0] == sVertex{.normal = {0, 1, 0}, .uv = {0.25, 0.5}});
    CHECK(vertices[2] == sVertex{.position = {0, 3, 0}, .normal = {0, 1, 0}});
    CHECK(vertices[3] == sVertex{.position = {4, 0, 0}, .normal = {0, 0, 1}, .uv = {1, 0}});
    CHECK(model.positionsInFile == 3);
    CHECK(model.facesInFile == 3);
    CHECK(model.materials == std::vector<sMaterialData>(1));
    CHECK(model.mesh.submeshes == std::vector<sSubmesh>{{0, 9}});
}

TEST_CASE("An OBJ reads the same however it was saved") {
    using namespace std::string_literals;
    const std::string clean = WithPositions("f 1 2 3\n");
    const std::string variants[] = {
        ReplaceAll(clean, '\n', "\r\n"),
        ReplaceAll(clean, '\n', "\r"),
        ReplaceAll(clean, '\n', " \t\n\n  "),
        ReplaceAll(clean, '\n', "# 1 2 3\n"),
        ReplaceAll(clean, '\n', "\n# note \\\nv 9 9 9\nl 1 2\nvp 1\ncurv x\nfoo\n"),
        ReplaceAll(clean, ' ', "\t \t"),
        ReplaceAll(clean, ' ', "\xC2\xA0"),
        ReplaceAll(clean, ' ', " \\ \r\n"),
        "\xEF\xBB\xBF" + clean,
        clean + "\0"s,
        clean + "\x1A",
        WithPositions("f 1 2 3"),
        WithPositions("f 1 2 3 \\"),
        "f 1 2 3\nv 0 0 0 0.5\nv +4. .0 -0\nv 0e0 30E-1 1e-60\n",
    };
    for (const std::string& variant : variants) {
        INFO(variant);
        CHECK(Parsed(variant) == Parsed(clean));
    }
}

TEST_CASE("OBJ numbers are rounded as the C library rounds them") {
    std::mt19937 random(8);
    std::string text;
    std::vector<float> expected;
    for (int i = 0; i < 9000; ++i) {
        // A third lie as near to halfway between two floats as their digits allow.
        const float near = std::ldexp(static_cast<float>(random() >> 8), static_cast<int>(random() % 40) - 36);
        const double value = i % 3 == 0 ? (double{near} + std::nextafter(near, 1e30f)) / 2 : -near;
        char digits[64];
        std::snprintf(digits, sizeof(digits), "%.*f", static_cast<int>(random() % 19), value);
        expected.push_back(std::strtof(digits, nullptr));
        text += Concat("v ", digits, " 0 0\n", i % 3 == 2 ? "f -3 -2 -1\n" : "");
    }
    std::vector<float> read;
    for (const sVertex& vertex : Parsed(text, "a.obj", {.positionsOnly = true}).mesh.vertices)
        read.push_back(vertex.position.x);
    CHECK((read == expected));
}

TEST_CASE("A fault in an OBJ names its line") {
    const std::pair<const char*, const char*> faults[] = {
        {"v 1 2", "found the end of the line"},
        {"v 1 2 x", "\"x\""},
        {"v 1 2 3x", "\"3x\""},
        {"v 1,5 2 3", "decimals take a point"},
        {"v 1 2 nan", "finite"},
        {"v 1 2 1e39", "finite"},
        {"v 1 2 -1.#IND00", "finite"},
        {"v 1 2 3 4 5", "colour"},
        {"vt", "a number"},
        {"vn 1 2 3 4", "\"4\""},
        {"f 1 2", "3 corners"},
        {"f 0 1 2", "counted from 1"},
        {"f 1 2 3.0", "\"3.0\""},
        {"f 1 2 3/1/1/1", "a corner"},
        {"f 1 2 4294967297", "in range"},
        {"f 1 2 99999999", "out of range"},
        {"f 1 2 \\\n 4", "position index 4 is out of range: the file has 3"},
        {"f 1 2 -4", "1 before the first"},
        {"f 1/2 2/1 3/1\nvt 0 0", "UV index 2"},
        {"f 1//1 2//1 3//2\nvn 0 0 1", "normal index 2"},
    };
    for (const auto& [line, words] : faults)
        CheckRefused(WithPositions(Concat("# \\\r\n\r\n", line, "\nf 1 2 3\n")), "a.obj", {"a.obj:6: ", words});
    CheckRefused("", "a.obj", {"a.obj", "no faces"});
    CheckRefused("\xFF\xFE" + ReplaceAll("v ", 'v', {"v\0", 2}), "a.obj", {"a.obj:1: ", "UTF-16"});
    CheckRefused({"\0v\0 \0x", 6}, "a.obj", {"UTF-16"});
    CheckRefused("", "a.stl", {"a.stl", ".obj, .3vn, .mesh, .gltf or .glb"}, eResult::Unsupported);
}

TEST_CASE("Normals that an OBJ lacks or cannot use are made") {
    cLogWatch log;
    for (const char* rest : {"vn 0 0 0\nf 1//1 2//1 3//1", "vn nan -1.#IND00 0\nf 1//1 2//1 3//1",
                             "vn 1 0 0\nf 1//0 2//0 3//0", "f 1/1/1 2/2/2 3/3/3"})
        for (const sVertex& vertex : Parsed(Concat("v 0 0 0\nv 0 0 1\nv 1 0 0\n", rest)).mesh.vertices)
            CHECK(vertex.normal == glm::vec3(0, 1, 0));
    log.Expect({"a.obj:5: indices count from 1"});
    log.Expect({"a.obj:4: the file lists no normals"});
    log.Expect({"a.obj:4: the file lists no UVs"});
}

TEST_CASE("Smoothing groups decide which faces share normals") {
    const auto roof = [](float drop, const char* first, const char* second) {
        return Parsed(Concat("v 0 0 0\nv 0 0 1\nv 1 ", -drop, " 0\nv -1 ", -drop, " 0\n", first, "\nf 1 2 3\n", second,
                             "\nf 2 1 4"))
            .mesh.vertices;
    };
    CHECK(roof(1, "s 1", "").size() == 4);
    CHECK(IsNear(roof(1, "s 1", "")[0].normal, {0, 1, 0}));
    CHECK(IsNear(roof(1, "s 1", "s 2")[0].normal, glm::normalize(glm::vec3(1, 1, 0))));
    CHECK(roof(0.1f, "s off", "").size() == 6);
    CHECK(roof(0.1f, "", "").size() == 4);
    CHECK(roof(0.3f, "", "").size() == 4);
    CHECK(roof(1, "", "").size() == 6);
}

TEST_CASE("Vertex colours become linear") {
    const auto colors = [](std::string_view text) { return Parsed(Concat(text, "\nf 1 2 3")).mesh.vertices; };
    const std::vector<sVertex> plain = colors("v 0 0 0\nv 1 0 0 1 0.5 0 0.25\nv 0 1 0");
    CHECK(plain[0].color == glm::vec4(1));
    CHECK(IsNear(plain[1].color, {1, 0.214041, 0}));
    CHECK(plain[1].color.a == 0.25f);
    CHECK(plain[2].color == glm::vec4(1));
    CHECK(IsNear(colors("v 0 0 0 255 188 0\nv 1 0 0\nv 0 1 0")[0].color, {1, 0.502886, 0}));
    CHECK(IsNear(colors(WithPositions("#MRGB ff000000ff00bcff\n#MRGB ff000000"))[1].color, {0, 0.502886, 1}));
}

TEST_CASE("Each material is one submesh, and groups keep their names") {
    const sModelData model = Parsed(WithPositions("f 1 2 3\no hull\nusemtl Material #2\nf 2 3 1\nusemtl unused\n"
                                                  "g left wing # note\nusemtl\nf 3 1 2\n"));
    CHECK(model.mesh.indices == std::vector<std::uint32_t>{0, 1, 2, 2, 0, 1, 1, 2, 0});
    CHECK(model.mesh.submeshes == std::vector<sSubmesh>{{0, 6}, {6, 3}});
    CHECK(model.materials == std::vector<sMaterialData>{{}, {.name = "Material #2"}});
    CHECK(model.groups == std::vector<sGroupData>{{"left wing", {3, 3}}, {"hull", {6, 3}}});
}

TEST_CASE("Many corners at one position stay distinct") {
    std::string text(threePositions);
    for (int i = 0; i < 200; ++i)
        text += Concat("vt ", i, " 0\nf 1/", i % 50 + 1, " 2 3\n");
    const sMeshData mesh = Parsed(text).mesh;
    CHECK(mesh.vertices.size() == 52);
    CHECK(mesh.vertices[mesh.indices[3 * 199]].uv.x == 49);
}

TEST_CASE("A long OBJ reads the same on any number of threads") {
    constexpr int quads = 6000;
    const sModelData model = Parsed(LongObj(quads, "\n"), "a.obj", {.threads = 1});
    CHECK(model.mesh.submeshes == std::vector<sSubmesh>{{0, 12000}, {12000, 12000}, {24000, 12000}});
    CHECK(SolidOf(model.mesh).Area() == quads);
    CHECK(std::all_of(model.mesh.vertices.begin(), model.mesh.vertices.end(),
                      [](const sVertex& v) { return v.position.x == v.uv.x || v.position.x == v.uv.x + 1; }));
    for (const char* lineEnd : {"\r\n", "\r"}) {
        const std::string text = LongObj(quads, lineEnd);
        for (const unsigned threads : {1u, 2u, 7u}) {
            CHECK(Parsed(text, "a.obj", {.threads = threads}) == model);
            CheckRefused(Concat(text, "v oops\n", text, "f\n"), "a.obj", {"a.obj:48001: "}, eResult::InvalidFile,
                         {.threads = threads});
        }
    }
    std::vector<float> fractions;
    Parsed(LongObj(quads, "\n"), "a.obj", {.threads = 1, .progress = [&](float done) { fractions.push_back(done); }});
    REQUIRE(fractions.size() > 2);
    CHECK(std::is_sorted(fractions.begin(), fractions.end()));
    CHECK(fractions.back() == 1);
}

TEST_CASE("A block may end anywhere within a statement") {
    const std::string tail = ReplaceAll("\nv 0 0 0\nv 4 \\ \n0 0\nv 0 3 0\nf 1 2 3\n", '\n', "\r\n");
    const sModelData expected = Parsed(tail);
    for (std::size_t shift = 0; shift <= tail.size(); ++shift) {
        const std::string text = std::string(65536 - shift, '#') + tail;
        CHECK(Parsed(text) == expected);
        CheckRefused(text + "f", "a.obj", {"a.obj:7: "});
    }
}

#ifdef _WIN32
// Windows always has this locale; other systems have only those that were installed.
TEST_CASE("A locale with a decimal comma changes nothing") {
    const cScratchFolder folder;
    REQUIRE(std::setlocale(LC_NUMERIC, "German"));
    const cResult written = WriteModel(folder.Path("a.obj"), Parsed("v 0 0 0\nv 1.5 0 0\nv 0 2.5e0 0\nf 1 2 3"));
    std::setlocale(LC_NUMERIC, "C");
    REQUIRE(written);
    CHECK(folder.Read("a.obj").starts_with("v 0 0 0\nv 1.5 0 0\nv 0 2.5 0\n"));
}
#endif

} // namespace dihedral::tests
