#include "../Workers.h"
#include "cDriverFaults.h"
#include "cFailingAllocations.h"
#include "cGltfBuilder.h"
#include "cScratchFolder.h"

#include <atomic>
#include <mutex>

namespace dihedral::tests {
namespace {

constexpr int workerCount = 4;

// Debugging would list the resources that outlive a device, and report calls on objects that were kept from being made.
sGraphicsDescriptor SettingsForWorkers() {
    sGraphicsDescriptor settings = TestSettings();
    settings.debug = false;
    settings.secondsToAwaitGpu = 0;
    return settings;
}

// Makes, changes and destroys resources without a pause, and now and then offers the frame a tile for its column.
class cTireless {
public:
    cTireless(int column, std::filesystem::path model)
        : m_column(column), m_model(std::move(model)), m_thread([this](const std::stop_token& stop) { Work(stop); }) {}

    std::unique_ptr<sTile> TakeTile() {
        const std::lock_guard lock(m_mutex);
        return std::move(m_offered);
    }
    // The first failure that the end of a device does not explain.
    cResult Stop() {
        m_thread.request_stop();
        m_thread.join();
        return m_failure;
    }

private:
    void Work(const std::stop_token& stop) {
        for (int round = 0; !stop.stop_requested(); ++round) {
            const cResult result = MakeAll(round);
            if (m_failure && result.Code() != eResult::DeviceLost && result.Code() != eResult::InvalidState)
                m_failure = result;
            std::this_thread::sleep_for(std::chrono::milliseconds(result ? 1 : 5));
        }
    }

    cResult MakeAll(int round) {
        auto tile = std::make_unique<sTile>();
        cBuffer buffer;
        cModel model;
        DIHEDRAL_TRY(tile->Make({4 * m_column, 0, 4, side}, white, round % 16 == 0 ? 300 : 8));
        DIHEDRAL_TRY(tile->material.SetConstant("baseColor", green));
        DIHEDRAL_TRY(tile->texture.Update(std::array{0xFF00FF00u}, {.width = 1, .height = 1}));
        DIHEDRAL_TRY(buffer.Initialize({.size = 64}));
        DIHEDRAL_TRY(buffer.Update(std::array{1u}));
        if (round % 8 == 0)
            DIHEDRAL_TRY(model.Load(m_model));
        const std::lock_guard lock(m_mutex);
        m_offered.swap(tile);
        return {};
    }

    int m_column;
    std::filesystem::path m_model;
    std::mutex m_mutex;
    std::unique_ptr<sTile> m_offered;
    cResult m_failure;
    std::jthread m_thread;
};

} // namespace

TEST_CASE_METHOD(cOwnDeviceTest, "Four threads make and destroy resources while frames run and devices are lost",
                 "[threads]") {
    cDriverFaults driver;
    const cScratchFolder folder;
    const std::filesystem::path model = folder.Write("leg.glb", GltfLeg());
    REQUIRE(window.Initialize({.width = side, .height = side, .headless = true}));
    std::vector<std::unique_ptr<cTireless>> workers;
    workers.reserve(workerCount);
    for (int column = 0; column < workerCount; ++column)
        workers.push_back(std::make_unique<cTireless>(column, model));

    for (std::size_t device = 0; device < 3; ++device) {
        CAPTURE(device);
        REQUIRE(Graphics::Initialize(window, SettingsForWorkers()));
        std::array<std::unique_ptr<sTile>, workerCount> shown;
        const auto drawFrame = [&] {
            for (int column = 0; column < workerCount; ++column) {
                if (auto tile = workers[column]->TakeTile(); tile && tile->mesh.IsInitialized())
                    shown[column] = std::move(tile);
                if (shown[column])
                    shown[column]->Draw();
            }
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
            return Graphics::RenderFrame();
        };
        for (int wholeFrames = 0; wholeFrames < 20;) {
            sImage frame;
            REQUIRE(drawFrame());
            REQUIRE(Graphics::ReadFrame(frame));
            CheckPicture(frame, [&](int x, int) { return shown[x / 4] ? green : black; });
            wholeFrames += std::count(shown.begin(), shown.end(), nullptr) == 0 ? 1 : 0;
        }
        driver.Arm(3 * device, eFault::DeviceReset);
        cResult result;
        while (result)
            result = drawFrame();
        for (int frame = 0; frame < 5; ++frame)
            CheckFailure(drawFrame(), eResult::DeviceLost, {"reset"});
        CHECK(driver.Disarm());
        CheckFailure(OnWorker([] { return cBuffer().Initialize({.size = 4}); }), eResult::DeviceLost, {"reset"});
        Graphics::CleanUp();
        CHECK(driver.LeakedObjects() == 0);
    }
    for (const auto& worker : workers)
        CHECK(worker->Stop());
}

TEST_CASE_METHOD(cOwnDeviceTest, "A resource reports an upload that the driver fails, and so does its use",
                 "[threads]") {
    cDriverFaults driver;
    Start(SettingsForWorkers());
    sTile tile;
    REQUIRE(tile.Make({0, 0, side, side}, red));
    REQUIRE(OnWorker([&]() -> cResult {
        DIHEDRAL_TRY(tile.texture.Initialize({.name = "unlucky", .width = 4, .height = 4}));
        return tile.material.SetTexture("baseColorMap", tile.texture);
    }));
    CHECK(tile.texture.Status());
    driver.Arm(0, eFault::OutOfMemory);
    REQUIRE(Graphics::FinishUploads());
    REQUIRE(driver.Disarm());
    CHECK_FALSE((tile.texture.IsReady() || tile.texture.IsInitialized()));
    for (const cResult& result : {tile.texture.Status(), tile.texture.WaitUntilReady(), tile.material.Status()})
        CheckFailure(result, eResult::OutOfMemory, {"unlucky"});
    log.Expect({"unlucky", "out of memory"});
    log.Expect({"baseColorMap", "unlucky"});
    // The material is as it was.
    tile.Draw();
    CheckPicture(ShowFrame(), Plain(red));
    Graphics::SubmitTexture("baseColorMap", tile.texture);
    CheckFailure(Graphics::RenderFrame(), eResult::OutOfMemory, {"unlucky"});
}

TEST_CASE_METHOD(cOwnDeviceTest, "The driver compiles a worker's shaders on the worker", "[window]") {
    cDriverFaults driver;
    // Also once the window that the device was made for has gone.
    Start(SettingsForWorkers(), {.width = 160, .height = 96});
    cWindow second;
    REQUIRE(second.Initialize({.width = 160, .height = 96}));
    REQUIRE(Graphics::AddWindow(second));
    window.CleanUp();
    cEffect effect;
    std::array<cMaterial, 2> materials;
    const auto make = [&](const cShader& shader) -> cResult {
        DIHEDRAL_TRY(effect.Initialize({.shader = shader}));
        for (cMaterial& material : materials)
            DIHEDRAL_TRY(material.Initialize(effect));
        return {};
    };
    const std::size_t before = driver.Calls();
    REQUIRE(OnWorker([&] { return make(Shaders::Unlit); }));
    REQUIRE(Graphics::FinishUploads());
    CHECK(driver.Calls() == before);
    REQUIRE(make(Shaders::Sprite));
    CHECK(driver.Calls() > before);
}

TEST_CASE_METHOD(cOwnDeviceTest, "A worker and its uploads can run out of memory at any point", "[memory]") {
    cDriverFaults driver;
    Start(SettingsForWorkers());
    const cEffect keptCompiled = MakeEffect();
    std::size_t index = 0;
    for (bool hasFailed = true; hasFailed; ++index) {
        CAPTURE(index);
        sTile tile;
        cResult result;
        std::atomic<bool> mayStart = false;
        std::thread worker([&] {
            // std::atomic::wait can miss its notification on MinGW.
            while (!mayStart)
                std::this_thread::yield();
            result = CatchOutOfMemory([&] { return tile.Make({0, 0, side, side}, green); });
        });
        {
            const cFailingAllocations failing(index);
            mayStart = true;
            worker.join();
            result = result ? tile.mesh.WaitUntilReady() : result;
            result = result ? tile.material.WaitUntilReady() : result;
            hasFailed = failing.HasFailed();
        }
        if (result)
            tile.Draw();
        else
            CheckFailure(result, eResult::OutOfMemory, {"out of memory"});
        CheckPicture(ShowFrame(), Plain(result ? green : black));
        REQUIRE(Graphics::FinishUploads());
        log.TakeAll();
    }
    CHECK(index > 30);
}

} // namespace dihedral::tests
