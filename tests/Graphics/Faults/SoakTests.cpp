#include "../../../Tools/Benchmark/ProcessMemory.h"
#include "../Harness.h"
#include "cDriverFaults.h"
#include "cFailingAllocations.h"

#include <array>
#include <cmath>
#include <random>

namespace dihedral::tests {
namespace {

// A world that streams: each frame replaces a few of its meshes and textures with others of another size.
class cStreamingWorld {
public:
    explicit cStreamingWorld(cWindow& window) : m_window(window) {
        for (std::size_t i = 0; i < m_pieces.size(); ++i) {
            m_pieces[i].material = MakeMaterial();
            ReplaceMesh(i);
            ReplaceTexture(i);
        }
    }

    void StepAndDraw() {
        for (int change = 0; change < 3; ++change)
            ReplaceMesh(SomePiece());
        ReplaceTexture(SomePiece());
        if (Below(50) == 0)
            REQUIRE(m_window.SetSize(side * (1 + Below(4)), side * (1 + Below(4))));
        // Only a few are in sight, which keeps a software rasteriser quick.
        m_firstInSight = (m_firstInSight + 1) % m_pieces.size();
        for (int row = 0; row < rows; ++row) {
            const sPiece& piece = m_pieces[(m_firstInSight + row) % m_pieces.size()];
            piece.material.Bind();
            piece.mesh.Draw(Covering({0, row * side / rows, side, side / rows}));
        }
        REQUIRE(Graphics::RenderFrame());
    }

    void CheckFrame() const {
        sImage frame;
        REQUIRE(Graphics::ReadFrame(frame));
        CheckPicture(
            frame,
            [&](int, int y) {
                const sPiece& piece = m_pieces[(m_firstInSight + y * rows / frame.shape.height) % m_pieces.size()];
                return glm::vec4(piece.meshRed, piece.textureGreen, 1, 1);
            },
            2 * oneStep);
    }

private:
    static constexpr int rows = 4;

    struct sPiece {
        cMesh mesh;
        cMaterial material;
        float meshRed = 0;
        float textureGreen = 0;
    };

    std::uint32_t Below(std::uint32_t end) { return static_cast<std::uint32_t>(m_random() % end); }

    // Some pieces stay for thousands of frames, among others that last a few, which is what fragments a buffer.
    std::size_t SomePiece() {
        const double share = std::uniform_real_distribution(0.0, 1.0)(m_random);
        return static_cast<std::size_t>(std::pow(share, 6) * static_cast<double>(m_pieces.size()));
    }

    // From 4 to 4,096 vertices, of which the last four are drawn.
    void ReplaceMesh(std::size_t index) {
        sPiece& piece = m_pieces[index];
        piece.meshRed = static_cast<float>(Below(256)) / 255;
        sMeshData shape = GeometryFactory::GenerateFullscreenQuad();
        for (sVertex& vertex : shape.vertices)
            vertex.color = {piece.meshRed, 1, 1, 1};
        const auto unused = Below(4u << Below(11));
        shape.vertices.insert(shape.vertices.begin(), unused, sVertex(shape.vertices[0]));
        for (std::uint32_t& corner : shape.indices)
            corner += unused;
        shape.indices.resize(shape.indices.size() + unused / 32 * 3);
        REQUIRE(
            (piece.mesh.IsInitialized() && Below(2) == 0 ? piece.mesh.Update(shape) : piece.mesh.Initialize(shape)));
    }

    void ReplaceTexture(std::size_t index) {
        const auto level = Below(256);
        const auto width = 1 + Below(64);
        const std::vector<std::uint32_t> pixels(std::size_t{width} * width, 0xFFFF00FF | level << 8);
        m_pieces[index].textureGreen = static_cast<float>(level) / 255;
        REQUIRE(m_pieces[index].material.SetTexture(
            "baseColorMap",
            MakeTexture({.width = width, .height = width, .format = eFormat::RGBA8, .pixels = pixels})));
    }

    cWindow& m_window;
    std::mt19937 m_random{7};
    std::array<sPiece, 256> m_pieces;
    std::size_t m_firstInSight = 0;
};

// The most that was seen in a stretch of frames.
struct sPeaks {
    std::uint64_t meshBuffers = 0;
    std::uint64_t meshBuffersInUse = 0;
    std::uint64_t otherGpuBytes = 0;
    std::uint64_t heapBytes = 0;
    std::uint64_t processBytes = 0;
};

sPeaks RunFrames(cStreamingWorld& world, int frames) {
    sPeaks peaks;
    for (int frame = 0; frame < frames; ++frame) {
        world.StepAndDraw();
        if (frame % 50 != 0)
            continue;
        world.CheckFrame();
        const sMemoryStatistics memory = Graphics::Memory();
        std::uint64_t processBytes = 0;
        REQUIRE(Benchmark::ReadProcessBytes(processBytes));
        peaks = {std::max(peaks.meshBuffers, memory.meshBuffers),
                 std::max(peaks.meshBuffersInUse, memory.meshBuffersInUse),
                 std::max(peaks.otherGpuBytes, memory.textures + memory.buffers + memory.streams),
                 std::max<std::uint64_t>(peaks.heapBytes, LiveHeapBytes()), std::max(peaks.processBytes, processBytes)};
    }
    return peaks;
}

class cSoakTest : public cOwnDeviceTest {
protected:
    // Compares the last nine tenths of the frames with the first.
    void Soak(int frames) {
        Start();
        cStreamingWorld world(window);
        early = RunFrames(world, frames / 10);
        late = RunFrames(world, frames - frames / 10);
        // A buffer drains into a larger one when it grows, and the rest is what fragmentation may take.
        CHECK(late.meshBuffers <= 3 * late.meshBuffersInUse);
        CHECK(late.meshBuffersInUse <= early.meshBuffersInUse * 3 / 2);
        CHECK(late.otherGpuBytes <= early.otherGpuBytes * 5 / 4);
        CHECK(late.heapBytes <= early.heapBytes + (512 << 10));
    }

    cDriverFaults driver; // which checks that no object is left at the end
    sPeaks early;
    sPeaks late;
};

} // namespace

TEST_CASE_METHOD(cSoakTest, "Memory stays flat while meshes and textures stream", "[soak]") {
    Soak(2000);
}

TEST_CASE_METHOD(cSoakTest, "Memory stays flat for 100,000 frames, the driver's too", "[.long-soak]") {
    Soak(100'000);
    CHECK(late.processBytes <= early.processBytes + (32 << 20));
    for (const sPeaks& peaks : {early, late})
        WARN(Concat("peak KiB: mesh buffers ", peaks.meshBuffers >> 10, " (", peaks.meshBuffersInUse >> 10,
                    " in use), other GPU ", peaks.otherGpuBytes >> 10, ", heap ", peaks.heapBytes >> 10, ", process ",
                    peaks.processBytes >> 10));
}

} // namespace dihedral::tests
