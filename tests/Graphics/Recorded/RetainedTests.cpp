#include "cRecordedTest.h"

#include <catch2/generators/catch_generators.hpp>

#include <map>
#include <random>
#include <set>

namespace dihedral::tests {
namespace {

// Small cubes in the cells of a large floor, each with a number of its own.
class cRetainedWorldTest : public cRecordedTest {
protected:
    static constexpr int cells = 200;

    struct sObject {
        eRetainedObject handle;
        std::size_t material;
        std::size_t mesh;
        glm::mat4 transform;
    };

    void MakeKinds(std::size_t meshCount, std::size_t materialCount) {
        REQUIRE(effect.Initialize({.shader = Shaders::Unlit}));
        materials.resize(materialCount);
        for (cMaterial& material : materials)
            REQUIRE(material.Initialize(effect));
        while (meshes.size() < meshCount)
            meshes.push_back(MakeMesh(GeometryFactory::GenerateBox({0, 0, 0}, glm::vec3(0.25f))));
        REQUIRE(list.Initialize());
    }

    std::size_t Below(std::size_t limit) { return random() % limit; }
    glm::mat4 Somewhere() { return glm::translate(glm::mat4(1), {Below(cells), Below(cells), 0}); }
    auto SomeObject() {
        return objects.lower_bound(static_cast<float>(Below(static_cast<std::size_t>(objects.rbegin()->first))));
    }

    static void Expect(const cResult& result) {
        if (!result)
            FAIL(result.Message());
    }

    void Add(std::size_t material, std::size_t mesh, const glm::mat4& transform) {
        sObject& object = objects[++lastNumber] = {{}, material, mesh, transform};
        Expect(list.Add(materials[material], meshes[mesh], {transform, {lastNumber, 0, 0, 1}}, &object.handle));
    }

    void AddAnywhere(int count) {
        for (int i = 0; i < count; ++i) {
            const std::size_t material = Below(materials.size());
            const std::size_t mesh = Below(meshes.size());
            Add(material, mesh, Somewhere());
        }
    }

    static void Look(float x, float y, float width) {
        Graphics::SubmitCamera(cCamera().LookAt({x, y, 10}, {x, y, 0}).SetOrthographic(width, 1, 20));
    }

    std::vector<float> Sent() {
        Expect(Graphics::RenderFrame());
        std::vector<float> numbers;
        for (const sRecordedDraw& draw : recording.draws)
            numbers.insert(numbers.end(), draw.reds.begin(), draw.reds.end());
        return numbers;
    }

    std::vector<float> SentByList() {
        StartAfresh();
        list.Draw();
        return Sent();
    }

    std::vector<float> SentByLoop() {
        StartAfresh();
        for (const auto& [number, object] : objects)
            Draw(materials[object.material], meshes[object.mesh], number, object.transform);
        return Sent();
    }

    void CheckAgainstLoop() {
        std::vector<float> plain = SentByLoop();
        std::vector<float> retained = SentByList();
        CHECK(Graphics::Statistics().culledObjects + retained.size() == objects.size());
        std::sort(plain.begin(), plain.end());
        std::sort(retained.begin(), retained.end());
        REQUIRE((retained == plain));
    }

    std::mt19937 random{3};
    cEffect effect;
    std::vector<cMaterial> materials;
    std::vector<cMesh> meshes;
    cRetainedList list;
    std::map<float, sObject> objects;
    float lastNumber = 0;
};

} // namespace

TEST_CASE_METHOD(cRetainedWorldTest,
                 "Through any changes, a retained list sends the objects that the plain loop sends") {
    const auto [meshCount, materialCount] = GENERATE(std::pair(1, 1), std::pair(20, 3), std::pair(300, 60));
    CAPTURE(meshCount, materialCount);
    MakeKinds(meshCount, materialCount);
    AddAnywhere(3000);
    for (int frame = 0; frame < 40; ++frame) {
        CAPTURE(frame);
        // It grows and then dwindles, by a few changes or by many.
        for (int change = frame % 4 == 3 ? 1500 : 12; change > 0; --change) {
            const auto chosen = SomeObject();
            glm::mat4& transform = chosen->second.transform;
            if (const std::size_t action = Below(8); action < 3) {
                transform = action == 0   ? Somewhere()
                            : action == 1 ? glm::translate(transform, {1, 0, 0})
                                          : glm::scale(transform, {-1, 1, 1});
                Expect(list.Move(chosen->second.handle, transform));
            } else if (action < (frame < 16 ? 7 : 3) || objects.size() < 100) {
                AddAnywhere(1);
            } else {
                Expect(list.Remove(objects.extract(chosen).mapped().handle));
            }
        }
        const auto x = static_cast<float>(Below(cells));
        Look(x, static_cast<float>(Below(cells)), frame % 5 == 0 ? 1000.0f : 53.0f);
        CheckAgainstLoop();
    }
    // A level's worth of memory does not stay for its last few objects.
    CHECK(Graphics::Memory().buffers <= 64 * objects.size() * 3 / 2 + (16 << 10));
}

TEST_CASE_METHOD(cRetainedWorldTest, "A retained list's order depends neither on the view nor on other objects") {
    MakeKinds(6, 30);
    AddAnywhere(600);
    // These make a few of the rare materials common.
    for (int i = 0; i < 2400; ++i)
        Add(3 + i % 3 * 10, 0, Somewhere());
    Look(100, 100, 1000);
    const std::vector<float> whole = SentByList();
    const float watched = lastNumber;
    for (int frame = 0; frame < 20; ++frame) {
        for (int i = 0; i < 50; ++i)
            Add(13, i % 2, Somewhere());
        const auto x = static_cast<float>(Below(cells));
        Look(x, static_cast<float>(Below(cells)), 81);
        std::vector<float> part = SentByList();
        std::erase_if(part, [&](float number) { return number > watched; });
        const std::set<float> inView(part.begin(), part.end());
        std::vector<float> expected = whole;
        std::erase_if(expected, [&](float number) { return !inView.contains(number); });
        CHECK(part.size() > 50);
        CHECK((part == expected));
    }
}

TEST_CASE_METHOD(cRetainedWorldTest, "Many copies are one command, and a change uploads a cluster at most") {
    MakeKinds(2, 1);
    AddAnywhere(20'000);
    Look(100, 100, 1000);
    SentByList();
    REQUIRE(recording.draws.size() == 1);
    CHECK(recording.draws[0].commands.size() == 2);
    SentByList();
    const std::uint64_t constants = Graphics::Statistics().uploadedBytes;
    CHECK(constants <= 1024);
    const auto uploaded = [&] {
        CHECK(SentByList().size() == objects.size());
        return Graphics::Statistics().uploadedBytes - constants;
    };
    constexpr std::uint64_t cluster = 256 * 64;

    const sObject& first = objects.begin()->second;
    REQUIRE(list.Move(first.handle, glm::translate(first.transform, {0.1f, 0, 0})));
    CHECK(uploaded() == 64);
    REQUIRE(list.Remove(objects.extract(objects.begin()).mapped().handle));
    CHECK(uploaded() == 0);
    AddAnywhere(1);
    CHECK(uploaded() <= cluster + 64);
    REQUIRE(list.Move(objects.begin()->second.handle, glm::translate(glm::mat4(1), {-300, 0, 0})));
    CHECK(uploaded() <= cluster + 64);
    CHECK(uploaded() == 0);
}

TEST_CASE_METHOD(cRetainedWorldTest, "Retained objects that move far are clustered with their new neighbours") {
    MakeKinds(1, 1);
    AddAnywhere(8000);
    SentByList();
    for (auto& [number, object] : objects)
        Expect(list.Move(object.handle, object.transform = Somewhere()));
    Look(100, 100, 101);
    CheckAgainstLoop();
    // Among their old neighbours, three in four would be a command of their own.
    REQUIRE(recording.draws.size() == 1);
    CHECK(recording.draws[0].commands.size() < recording.draws[0].reds.size() / 4);
}

} // namespace dihedral::tests
