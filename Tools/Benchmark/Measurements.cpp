#include "Measurements.h"

#include "Allocations.h"
#include "cContest.h"

#include <algorithm>
#include <thread>

namespace dihedral::Benchmark {
namespace {

// A scene, with Dihedral entered to draw it.
struct sMatch {
    explicit sMatch(const sTrial& trial, cContest::Job job = cContest::Draw)
        : scene(trial.recipe), contest(trial.api, job) {}

    cResult Enter(std::initializer_list<eBaseline> kinds) {
        DIHEDRAL_TRY(contest.AddDihedral("dihedral", scene, &dihedral));
        contest.Latest().partSeconds = [this] { return dihedral->RecordingSeconds() + dihedral->BatchingSeconds(); };
        for (const eBaseline kind : kinds)
            DIHEDRAL_TRY(contest.AddBaseline(kind == eBaseline::Direct ? "direct" : "tuned", kind, scene, &baseline));
        return {};
    }

    sScene scene;
    cContest contest;
    cDihedralContender* dihedral = nullptr;
    iBaseline* baseline = nullptr; // the last one
};

void ReportFrame(const cContest& contest, sReport& report) {
    const sFrameStatistics& frame = Graphics::Statistics();
    report.figures.push_back({"cpuMs", "dihedral", contest.Entrants()[0].partMilliseconds});
    report.figures.push_back({"frame", "drawCalls", static_cast<double>(frame.drawCalls)});
    report.figures.push_back({"frame", "sentObjects", static_cast<double>(frame.objects)});
    report.figures.push_back({"frame", "culledObjects", static_cast<double>(frame.culledObjects)});
}

template <cContest::Job job>
cResult MeasureFrames(const sTrial& trial, sReport& report) {
    sMatch match(trial, job);
    DIHEDRAL_TRY(match.Enter({eBaseline::Direct, eBaseline::Tuned}));
    DIHEDRAL_TRY(match.contest.Run(trial.schedule, report));
    ReportFrame(match.contest, report);
    return {};
}

// Each copy is followed by a frame, so that it finds the caches as Dihedral's recording does.
cResult MeasureFramesAndCopy(const sTrial& trial, sReport& report) {
    sMatch match(trial);
    DIHEDRAL_TRY(match.Enter({eBaseline::Direct, eBaseline::Tuned}));
    double copySeconds = 0;
    const auto copy = [&] {
        DIHEDRAL_TRY(match.baseline->CopyPlacements(copySeconds));
        return match.baseline->DrawFrame();
    };
    match.contest.AddGuest({"copy", match.baseline, copy, [&] { return copySeconds; }});
    DIHEDRAL_TRY(match.contest.Run(trial.schedule, report));
    ReportFrame(match.contest, report);
    report.figures.push_back({"cpuMs", "copy", match.contest.Entrants().back().partMilliseconds});
    return {};
}

cResult MeasureWorld(const sTrial& trial, sReport& report) {
    std::optional<sScene> visible;
    sMatch match(trial);
    DIHEDRAL_TRY(match.Enter({eBaseline::Tuned}));
    if (visible.emplace(match.scene.VisiblePart()).looks.empty())
        return cResult::Failure(eResult::InvalidArgument, "none of the ", trial.recipe.objects, " objects is in view");
    DIHEDRAL_TRY(match.contest.AddBaseline("tunedVisible", eBaseline::Tuned, *visible));
    DIHEDRAL_TRY(match.contest.Run(trial.schedule, report));
    ReportFrame(match.contest, report);
    report.figures.push_back({"frame", "visibleObjects", static_cast<double>(visible->looks.size())});
    return {};
}

// Memory is what drawing the whole scene takes beyond drawing a tenth of it, on the CPU and the GPU, which leaves out
// what the driver needs to draw at all.
cResult MeasureMemory(cDihedralContender& tenth, cDihedralContender& whole, double extraObjects, sReport& report) {
    constexpr int settlingFrames = 4;
    std::array<sHeapUse, 2> heap;
    std::array<double, 2> gpuBytes{};
    std::size_t allocations = 0;
    whole.Activate();
    for (std::size_t i = 0; i < heap.size(); ++i) {
        for (int frame = 0; frame <= settlingFrames; ++frame) {
            allocations = HeapUse().allocations;
            DIHEDRAL_TRY((i == 0 ? tenth : whole).DrawFrame());
        }
        DIHEDRAL_TRY(whole.WaitForGpu());
        heap[i] = HeapUse();
        gpuBytes[i] = static_cast<double>(Graphics::Memory().streams);
    }
    const double cpuBytes = static_cast<double>(heap[1].liveBytes) - static_cast<double>(heap[0].liveBytes);
    report.figures.push_back({"bytesPerObject", "cpu", cpuBytes / extraObjects});
    report.figures.push_back({"bytesPerObject", "gpu", (gpuBytes[1] - gpuBytes[0]) / extraObjects});
    report.figures.push_back({"bytesPerObject", "total", (cpuBytes + gpuBytes[1] - gpuBytes[0]) / extraObjects});
    report.figures.push_back({"frame", "allocations", static_cast<double>(heap[1].allocations - allocations)});
    return {};
}

cResult MeasureScaling(const sTrial& trial, sReport& report) {
    sRecipe smaller = trial.recipe;
    smaller.objects = std::max(smaller.objects / 10, 1u);
    const sScene tenthScene(smaller);
    sMatch match(trial);
    DIHEDRAL_TRY(match.Enter({eBaseline::Tuned}));
    cDihedralContender tenth(tenthScene);
    DIHEDRAL_TRY(tenth.Initialize(trial.api));
    sReport memory;
    DIHEDRAL_TRY(MeasureMemory(tenth, *match.dihedral, std::max(trial.recipe.objects - smaller.objects, 1u), memory));

    match.contest.AddGuest({"tenth", &tenth, [&] { return tenth.DrawFrame(); }});
    DIHEDRAL_TRY(match.contest.Run(trial.schedule, report));
    const std::vector<sEntrant>& entrants = match.contest.Entrants();
    report.AddTime("dihedralTenth", entrants.back().milliseconds, entrants.back().spread);
    report.figures.push_back({"ratio", "toTenth", entrants[0].milliseconds / entrants.back().milliseconds});
    ReportFrame(match.contest, report);
    report.figures.insert(report.figures.end(), memory.figures.begin(), memory.figures.end());
    return {};
}

cResult MeasureThreads(const sTrial& trial, sReport& report) {
    const sScene scene(trial.recipe);
    cContest contest(trial.api);
    const std::uint32_t most = std::max(std::thread::hardware_concurrency(), 2u);
    for (std::uint32_t threads = 0;; threads = std::clamp(2 * threads, 1u, most)) {
        cDihedralContender* added = nullptr;
        DIHEDRAL_TRY(
            contest.AddDihedral(threads == 0 ? "dihedral" : Concat("threads", threads), scene, &added, threads));
        contest.Latest().partSeconds = [added] { return added->RecordingSeconds(); };
        if (threads == most)
            break;
    }
    DIHEDRAL_TRY(contest.Run(trial.schedule, report));
    for (const sEntrant& entrant : contest.Entrants())
        report.figures.push_back({"recordMs", entrant.name, entrant.partMilliseconds});
    return {};
}

template <cContest::Job job, eBaseline... others>
cResult MeasureJob(const sTrial& trial, sReport& report) {
    sMatch match(trial, job);
    DIHEDRAL_TRY(match.Enter({eBaseline::Direct, others...}));
    return match.contest.Run(trial.schedule, report);
}

cResult RewriteAndDraw(iResourceContender& contender, const sScene&, std::size_t version) {
    DIHEDRAL_TRY(contender.RewriteMeshes(version));
    return contender.DrawFrame();
}

// These two wait, since contents that are replaced before they are needed might never be sent.
cResult ReplaceMeshes(iResourceContender& contender, const sScene&, std::size_t) {
    DIHEDRAL_TRY(contender.CreateMeshes());
    return contender.WaitForGpu();
}

cResult UploadTextures(iResourceContender& contender, const sScene&, std::size_t version) {
    DIHEDRAL_TRY(contender.RewriteTextures(version));
    return contender.WaitForGpu();
}

// The image is used again, as by a game that reads often.
template <bool checksPixels>
cResult ReadTarget(iResourceContender& contender, const sScene&, std::size_t version) {
    static sImage image;
    const glm::vec4 color(version, 1 - version, 0, 1);
    DIHEDRAL_TRY(contender.ClearAndRead(color, image));
    if (checksPixels &&
        (image.Pixel(0, 0) != color || image.Pixel(image.shape.width - 1, image.shape.height - 1) != color))
        return cResult::Failure(eResult::DriverError, "the target does not read back as it was cleared");
    return {};
}

cResult MeasureReadback(const sTrial& trial, sReport& report) {
    return (trial.schedule.isCpuOnly ? MeasureJob<ReadTarget<false>> : MeasureJob<ReadTarget<true>>)(trial, report);
}

constexpr auto againstBoth = MeasureFrames<cContest::Draw>;

constexpr sRecipe Mixed(std::uint32_t objects) {
    return {.objects = objects, .meshes = 1000, .materials = 8};
}

constexpr sRecipe Uploads(std::uint32_t count, std::uint32_t side) {
    return {.objects = count,
            .materials = count == 1 ? 1 : onePerObject,
            .shading = eShading::Textured,
            .cellPixels = 12,
            .textureSide = side,
            .rewritesTextures = true};
}

constexpr sRecipe Constants(std::uint32_t count, std::uint32_t vectors) {
    return {.objects = count, .shading = eShading::Constants, .blockVectors = vectors};
}

constexpr auto catalog = std::to_array<sMeasurement>({
    {"same", "100,000 objects, 1 mesh", againstBoth, {.objects = 100'000}},
    {"mixed", "100,000 objects, 1,000 meshes, 8 effects", MeasureFramesAndCopy, Mixed(100'000)},
    {"unique", "20,000 objects, each with its own mesh", againstBoth, {.objects = 20'000, .meshes = onePerObject}},
    {"level",
     "10,000 objects, 4,000 meshes, 2,000 materials",
     againstBoth,
     {.objects = 10'000,
      .meshes = 4000,
      .materials = 2000,
      .shading = eShading::Surface,
      .cellPixels = 8,
      .meshesOwnMaterials = true}},
    {"textures",
     "5,000 objects, each with its own texture and constants",
     againstBoth,
     {.objects = 5000, .materials = onePerObject, .shading = eShading::Surface, .cellPixels = 12}},
    {"sprites",
     "20,000 blended quads in a fixed order, 50 materials",
     againstBoth,
     {.objects = 20'000,
      .materials = 50,
      .shape = eShape::Quad,
      .shading = eShading::Surface,
      .cellPixels = 12,
      .isBlended = true}},
    {"crowd",
     "2,000 objects, each after 41 new bone matrices, 5 meshes, 5 materials",
     againstBoth,
     {.objects = 2000,
      .meshes = 5,
      .materials = 5,
      .shape = eShape::Ball,
      .shading = eShading::Skinned,
      .cellPixels = 16,
      .meshesOwnMaterials = true}},
    {"prepass",
     "20,000 objects drawn for depth, then for colour, 200 meshes, 8 materials",
     againstBoth,
     {.objects = 20'000,
      .meshes = 200,
      .materials = 8,
      .shading = eShading::Surface,
      .cellPixels = 8,
      .hasPrepass = true}},
    {"blended",
     "20,000 blended objects in a fixed order, 64 meshes, 8 materials",
     againstBoth,
     {.objects = 20'000,
      .meshes = 64,
      .materials = 8,
      .shading = eShading::Textured,
      .cellPixels = 12,
      .isBlended = true}},
    {"small",
     "100 objects, 10 meshes, 4 effects",
     againstBoth,
     {.objects = 100, .meshes = 10, .materials = 4, .cellPixels = 16}},
    {"asteroids",
     "50,000 lit objects, 1,000 meshes, 10 textures, a shadow pass",
     againstBoth,
     {.objects = 50'000,
      .meshes = 1000,
      .materials = 10,
      .shape = eShape::Rock,
      .shading = eShading::Shadowed,
      .cellPixels = 8}},
    {"dynamic",
     "1,000 meshes of 63 vertices, rewritten each frame",
     MeasureFrames<RewriteAndDraw>,
     {.objects = 1000, .meshes = onePerObject, .shape = eShape::Ball, .cellPixels = 12, .rewritesMeshes = true}},
    {"world",
     "1,000,000 static objects, 100 meshes, 8 effects, a tenth in view",
     MeasureWorld,
     {.objects = 1'000'000, .meshes = 100, .materials = 8, .views = 10, .isStatic = true}},
    {"scenery",
     "100,000 retained objects that stream and move, 1,000 meshes, 50 materials",
     MeasureScenery,
     {.objects = 100'000,
      .meshes = 1000,
      .materials = 50,
      .shading = eShading::Surface,
      .cellPixels = 42,
      .meshesOwnMaterials = true}},
    {"million", "mixed with 1,000,000 objects against a tenth as many; memory", MeasureScaling, Mixed(1'000'000)},
    {"threads", "mixed, recorded into draw lists on 1, 2, 4... threads", MeasureThreads, Mixed(100'000)},
    {"threads-culled",
     "the same for 500,000 objects, a tenth in view",
     MeasureThreads,
     {.objects = 500'000, .meshes = 100, .materials = 8, .views = 10}},
    {"meshes",
     "destroying and creating 20,000 meshes of 8 vertices",
     MeasureJob<ReplaceMeshes, eBaseline::Tuned>,
     {.objects = 20'000, .meshes = onePerObject, .recreatesMeshes = true}},
    {"meshes-large",
     "the same for 20 meshes of 16,641 vertices",
     MeasureJob<ReplaceMeshes, eBaseline::Tuned>,
     {.objects = 20, .meshes = onePerObject, .shape = eShape::DenseBall, .cellPixels = 40, .recreatesMeshes = true},
     true},
    {"streaming", "adding 1 MiB of meshes in each frame, up to 500 MiB", MeasureStreaming, {.objects = 8000}},
    {"flight", "MyGame's streamed valley of 250 tiles, loaded at 100 MB a second", MeasureFlight, {.objects = 250}},
    {"holes", "creating 100,000 meshes in the holes that as many left", MeasureHoles, {.objects = 100'000}},
    {"spike", "the memory that is kept after one frame of 2,000,000 objects", MeasureSpike, {.objects = 2'000'000}},
    {"unloading", "the memory that is kept after 99% of 500 MiB of meshes go", MeasureUnloading, {.objects = 8000}},
    {"texture-memory", "the memory that 500 textures of many shapes take", MeasureTextureMemory, {.objects = 500}},
    {"upload", "rewriting 1,000 textures of 16x16", MeasureJob<UploadTextures>, Uploads(1000, 16)},
    {"upload-large", "rewriting a texture of 2048x2048", MeasureJob<UploadTextures>, Uploads(1, 2048)},
    {"copies", "1,000 copies of a texture of 16x16", MeasureTextureCopies, {.objects = 1000}},
    {"copies-large", "one of 2048x2048", MeasureTextureCopies, {.objects = 1, .textureSide = 2048}},
    {"scaling", "1,000 scaled copies into a texture of 16x16", MeasureScaledCopies, {.objects = 1000}},
    {"scaling-large", "one of 2048x2048", MeasureScaledCopies, {.objects = 1, .textureSide = 2048}},
    {"buffers", "1,000 copies of a buffer of 1 KiB", MeasureBufferCopies, {.objects = 1000}},
    {"buffers-large", "one of 16 MiB", MeasureBufferCopies, {.objects = 1, .textureSide = 2048}},
    {"queries",
     "20 objects, each in an occlusion query",
     MeasureJob<cContest::Draw>,
     {.objects = 20, .cellPixels = 16, .hasQueries = true}},
    {"queries-large",
     "the same for 2,000",
     MeasureJob<cContest::Draw>,
     {.objects = 2000, .cellPixels = 16, .hasQueries = true}},
    {"readback", "clearing a target of 16x16 and reading it", MeasureReadback, {.objects = 1, .cellPixels = 16}},
    {"readback-large", "the same at 2048x2048", MeasureReadback, {.objects = 1, .cellPixels = 16, .textureSide = 2048}},
    {"constants", "5,000 objects, each after 64 new bytes of constants", againstBoth,
     Constants(5000, smallBlockVectors)},
    {"constants-large", "1,000 objects, each after 4,096 new bytes", againstBoth, Constants(1000, largeBlockVectors)},
    {"text", "4 labels of 50 glyphs, kept or laid out in each frame", MeasureText, {.objects = 200}},
    {"text-large", "the same for 250 labels", MeasureText, {.objects = 12'500}},
    {"startup", "from no device to the first frame of 1 object", MeasureStartUp, {.objects = 1, .cellPixels = 16}},
    {"startup-large", "the same for 1,000 meshes and 8 effects", MeasureStartUp, Mixed(1000)},
    {"shapes", "generating five shapes of about 400 vertices, against copying them", MeasureShapes, {.objects = 400}},
    {"shapes-large", "the same with about 250,000 vertices", MeasureShapes, {.objects = 250'000}},
});

} // namespace

std::span<const sMeasurement> Measurements() {
    return catalog;
}

} // namespace dihedral::Benchmark
