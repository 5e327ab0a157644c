#include "SceneLoading.h"

#include "TinyGltf.h"

#include <Dihedral/Engine/Files.h>
#include <Dihedral/Engine/Formats/ModelFiles.h>
#include <Dihedral/Engine/Log.h>
#include <Dihedral/Engine/Scenes/SceneFiles.h>
#include <Dihedral/Engine/Scenes/cPose.h>

#include <algorithm>

namespace dihedral::Benchmark {
namespace {

cResult AddBaseline(const std::filesystem::path& path, const sSceneData& scene, std::vector<sTimedJob>& jobs) {
    eModelFormat format{};
    DIHEDRAL_TRY(FindModelFormat(path, format));
    if (format == eModelFormat::Mesh) {
        jobs.push_back({"file", [&path] {
                            std::vector<std::byte> bytes;
                            return ReadWholeFile(path, UINT64_MAX, bytes);
                        }});
        return {};
    }
    std::optional<sSceneSummary> theirs;
    DIHEDRAL_TRY(LoadWithTinyGltf(path, theirs));
    if (!theirs)
        Log(eLogLevel::Warning, "this build has no tinygltf to compare with");
    else if (*theirs != sSceneSummary{scene.primitives.size(), scene.rig.clips.size()})
        return cResult::Failure(eResult::InvalidFile, path, ": Dihedral and tinygltf read different scenes");
    else
        jobs.push_back({"tinygltf", [&path, theirs]() mutable { return LoadWithTinyGltf(path, theirs); }});
    return {};
}

// As in a crowd, each pose has its own memory, clip and moment.
cResult AddPosing(const sRigData& data, std::vector<sTimedJob>& jobs) {
    cRig rig;
    cPose rest;
    DIHEDRAL_TRY(rig.Initialize(data));
    DIHEDRAL_TRY(rest.Initialize(rig));
    std::size_t joints = 0;
    for (const sSkin& skin : data.skins)
        joints += skin.joints.size();
    const std::size_t count = std::clamp<std::size_t>(100'000 / data.nodes.size(), 1, 1000);
    const auto sampleAll = [poses = std::vector(count, rest), clips = data.clips.size(),
                            turn = 0u]() mutable -> cResult {
        for (cPose& pose : poses) {
            ++turn;
            DIHEDRAL_TRY(
                pose.Sample(static_cast<std::uint32_t>(turn % clips), static_cast<float>(turn % 9973) * 0.0137f));
        }
        return {};
    };
    jobs.push_back({"joint", sampleAll, count * (joints != 0 ? joints : data.nodes.size())});
    return {};
}

} // namespace

cResult TimeSceneLoading(const std::filesystem::path& path, const std::function<cResult()>& load,
                         std::vector<sTiming>& timings) {
    std::vector<sTimedJob> jobs{{"dihedral", [&] {
                                     sSceneData read;
                                     return ReadScene(path, read);
                                 }}};
    // This warms the file cache, and gives the file's warnings once.
    sSceneData scene;
    DIHEDRAL_TRY(ReadScene(path, scene));
    DIHEDRAL_TRY(AddBaseline(path, scene, jobs));
    if (load)
        jobs.push_back({"model", load});
    if (!scene.rig.clips.empty() && !scene.rig.nodes.empty())
        DIHEDRAL_TRY(AddPosing(scene.rig, jobs));
    scene = {};
    return TimeInTurn(jobs, timings);
}

} // namespace dihedral::Benchmark
