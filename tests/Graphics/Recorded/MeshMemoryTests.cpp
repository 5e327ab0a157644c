#include "../../../Graphics/Resources/cRangeAllocator.h"
#include "cRecordedTest.h"

#include <deque>
#include <random>

namespace dihedral::tests {
namespace {

constexpr std::uint64_t mebibyte = 1 << 20;

sMeshData CubeOfSize(std::size_t bytes) {
    sMeshData cube = GeometryFactory::GenerateCube();
    cube.vertices.resize(bytes / sizeof(sVertex), cube.vertices[0]);
    return cube;
}

} // namespace

TEST_CASE("Ranges never overlap, and freed ones join up again") {
    constexpr std::uint32_t capacity = 20'000;
    Internal::cRangeAllocator ranges;
    ranges.Grow(capacity / 2);
    std::vector<bool> isTaken(capacity);
    std::vector<std::uint32_t> tickets;
    std::mt19937 random(2);
    int clashes = 0;
    const auto mark = [&](std::uint32_t ticket, bool takes) {
        for (std::uint32_t unit = 0; unit < ranges.Size(ticket); ++unit) {
            clashes += isTaken.at(ranges.Offset(ticket) + unit) == takes ? 1 : 0;
            isTaken[ranges.Offset(ticket) + unit] = takes;
        }
    };
    std::uint32_t mostUsed = 0;
    for (int step = 0; step < 6000 || !tickets.empty(); ++step) {
        if (step == 3000)
            ranges.Grow(capacity);
        const std::uint32_t limit = 2u << random() % 8;
        if (step < 6000 && random() % 3 != 0) {
            if (const auto ticket = ranges.Allocate(1 + static_cast<std::uint32_t>(random() % limit)))
                mark(tickets.emplace_back(*ticket), true);
        } else if (!tickets.empty()) {
            std::swap(tickets[random() % tickets.size()], tickets.back());
            mark(tickets.back(), false);
            ranges.Free(tickets.back());
            tickets.pop_back();
        }
        mostUsed = std::max(mostUsed, ranges.Used());
    }
    CHECK(clashes == 0);
    CHECK(mostUsed > capacity / 10 * 9);
    CHECK(ranges.Extent() == 0);
    CHECK(ranges.Allocate(capacity).has_value());
}

TEST_CASE_METHOD(cRecordedTest, "A level of small meshes is one batch, whether it loads at once or over many frames") {
    const cMaterial material = MakeMaterial();
    const sMeshData shape = CubeOfSize(2 << 10);
    std::vector<cMesh> meshes;
    const auto drawFrame = [&] {
        StartAfresh();
        for (const cMesh& mesh : meshes)
            Draw(material, mesh, 0);
        REQUIRE(Graphics::RenderFrame());
        return Graphics::Statistics().batches;
    };
    while (meshes.size() < 2000)
        meshes.push_back(MakeMesh(shape));
    CHECK(drawFrame() == 1);
    for (int frame = 0; frame < 40; ++frame) {
        for (int i = 0; i < 50; ++i)
            meshes.push_back(MakeMesh(shape));
        CHECK(drawFrame() <= 3);
    }
    for (int frame = 0; frame < 12; ++frame)
        drawFrame();
    CHECK(drawFrame() == 1);
}

TEST_CASE_METHOD(cRecordedTest, "No frame copies much while meshes stream in, and their memory comes back") {
    const sMeshData shape = CubeOfSize(64 << 10);
    std::vector<cMesh> meshes;
    std::uint64_t mostCopied = 0;
    const auto endFrame = [&] {
        REQUIRE(Graphics::RenderFrame());
        mostCopied = std::max(mostCopied, recording.copiedBytes);
        StartAfresh();
    };
    for (int frame = 0; frame < 48; ++frame) {
        for (int i = 0; i < 16; ++i)
            meshes.push_back(MakeMesh(shape));
        endFrame();
    }
    CHECK(Graphics::Memory().meshBuffers <= Graphics::Memory().meshBuffersInUse * 3 / 2);

    for (std::size_t i = 0; i < meshes.size(); ++i) {
        if (i % 20 != 0)
            meshes[i].CleanUp();
    }
    for (int frame = 0; frame < 60; ++frame)
        endFrame();
    CHECK(Graphics::Memory().meshBuffersInUse > 2 * mebibyte);
    CHECK(Graphics::Memory().meshBuffers <= Graphics::Memory().meshBuffersInUse * 3 / 2);
    CHECK(mostCopied > 0);
    CHECK(mostCopied <= 4 * mebibyte);

    mostCopied = 0;
    for (int frame = 0; frame < 70; ++frame)
        endFrame();
    CHECK(mostCopied == 0);
}

TEST_CASE_METHOD(cRecordedTest, "A streamed world whose size rises and falls stops being moved about") {
    const sMeshData shape = CubeOfSize(16 << 10);
    std::deque<cMesh> meshes;
    const auto streamAt = [&](std::size_t count) {
        for (int frame = 0; frame < 60; ++frame) {
            meshes.push_back(MakeMesh(shape));
            if (meshes.size() < count)
                meshes.push_back(MakeMesh(shape));
            while (meshes.size() > count)
                meshes.pop_front();
            REQUIRE(Graphics::RenderFrame());
        }
    };
    for (int wave = 0; wave < 4; ++wave) {
        if (wave == 2)
            StartAfresh();
        streamAt(130);
        streamAt(40);
    }
    CHECK(recording.copiedBytes == 0);

    for (int frame = 0; frame < 60; ++frame)
        REQUIRE(Graphics::RenderFrame());
    CHECK(Graphics::Memory().meshBuffers <= Graphics::Memory().meshBuffersInUse * 2);
}

TEST_CASE_METHOD(cRecordedTest, "Meshes that are rewritten in every frame settle, and are not moved about") {
    const sMeshData shape = CubeOfSize(16 << 10);
    std::vector<cMesh> meshes(60);
    std::generate(meshes.begin(), meshes.end(), [&] { return MakeMesh(shape); });
    for (int frame = 0; frame < 110; ++frame) {
        if (frame == 45)
            StartAfresh();
        CHECK(std::all_of(meshes.begin(), meshes.end(),
                          [&](cMesh& mesh) { return static_cast<bool>(mesh.Update(shape)); }));
        REQUIRE(Graphics::RenderFrame());
    }
    CHECK(recording.copiedBytes == 0);
}

TEST_CASE_METHOD(cRecordedTest, "A page is copied only when the pages of its shape are too large together") {
    const cMesh quad = MakeMesh();
    cEffect effect;
    REQUIRE(effect.Initialize({.shader = Shaders::Unlit}));
    // A page holds 32 of these.
    std::vector<cMaterial> materials(40);
    for (cMaterial& material : materials) {
        cTexture texture;
        REQUIRE(texture.Initialize({.width = 512, .height = 512}));
        REQUIRE(material.Initialize(effect));
        REQUIRE(material.SetTexture("baseColorMap", texture));
    }
    const auto layersCopiedWith = [&](std::size_t count) {
        materials.resize(count);
        StartAfresh();
        for (int frame = 0; frame < 60; ++frame) {
            for (const cMaterial& material : materials)
                Draw(material, quad, 0);
            REQUIRE(Graphics::RenderFrame());
        }
        return CallsOf({"CopyLayers"}).size();
    };
    CHECK(layersCopiedWith(40) == 40);
    CHECK(layersCopiedWith(35) == 0);
    CHECK(layersCopiedWith(20) == 20);
}

} // namespace dihedral::tests
