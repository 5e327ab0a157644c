#include "cContest.h"

#include <Dihedral/Engine/Images/Comparison.h>

namespace dihedral::Benchmark {

cResult CheckPicture(const sImage& reference, const sImage& picture) {
    std::uint64_t drawn = 0;
    for (std::size_t i = 0; i < reference.bytes.size(); i += 4)
        drawn += (reference.bytes[i] | reference.bytes[i + 1] | reference.bytes[i + 2]) != std::byte{0} ? 1 : 0;
    if (drawn == 0)
        return cResult::Failure(eResult::DriverError, "the picture is blank");
    sImageComparison comparison;
    DIHEDRAL_TRY(CompareImages(reference, picture, 2, comparison));
    if (comparison.pixelsBeyondTolerance > drawn / 200)
        return cResult::Failure(eResult::DriverError, "the pictures differ in ", comparison.pixelsBeyondTolerance,
                                " pixels, with ", drawn, " drawn");
    return {};
}

cResult cContest::AddDihedral(std::string name, const sScene& scene, cDihedralContender** added,
                              std::uint32_t threads) {
    auto contender = std::make_unique<cDihedralContender>(scene, threads);
    DIHEDRAL_TRY(contender->Initialize(m_api));
    if (added != nullptr)
        *added = contender.get();
    AddWithJob(std::move(name), scene, std::move(contender));
    return {};
}

cResult cContest::AddBaseline(std::string name, eBaseline kind, const sScene& scene, iBaseline** added) {
    std::unique_ptr<iBaseline> contender;
    DIHEDRAL_TRY(CreateBaseline(m_api, m_sortedScenes.emplace_back(scene, kind), contender));
    m_baselines.emplace_back(name, contender.get());
    if (added != nullptr)
        *added = contender.get();
    AddWithJob(std::move(name), scene, std::move(contender));
    return {};
}

void cContest::Add(std::string name, std::unique_ptr<iContender> contender) {
    m_entrants.push_back(
        {std::move(name), contender.get(), [drawer = contender.get()] { return drawer->DrawFrame(); }});
    m_lastSteps.push_back(m_entrants.back().step);
    m_contenders.push_back(std::move(contender));
}

void cContest::AddWithJob(std::string name, const sScene& scene, std::unique_ptr<iResourceContender> contender) {
    const auto run = [job = m_job, worker = contender.get(), &scene](std::size_t version) {
        return job(*worker, scene, version);
    };
    Add(std::move(name), std::move(contender));
    m_entrants.back().step = [run, version = std::size_t{0}]() mutable { return run(version ^= 1); };
    // The pictures are of the second version, which a contender that skipped its rewriting would not have.
    m_lastSteps.back() = [run] { return run(1); };
}

cResult cContest::Run(const sSchedule& schedule, sReport& report) {
    m_entrants.insert(m_entrants.end(), m_guests.begin(), m_guests.end());
    DIHEDRAL_TRY(Race(m_entrants, schedule));
    report.renderer = Graphics::Device().renderer;
    for (std::size_t i = 0; i < m_contenders.size(); ++i)
        report.AddTime(m_entrants[i].name, m_entrants[i].milliseconds, m_entrants[i].spread);
    for (const auto& [name, baseline] : m_baselines) {
        if (baseline->DrawCalls() != 0)
            report.figures.push_back({"baselineDrawCalls", name, static_cast<double>(baseline->DrawCalls())});
    }
    return schedule.isCpuOnly ? cResult{} : CheckPictures();
}

cResult cContest::CheckPictures() {
    sImage first;
    for (std::size_t i = 0; i < m_contenders.size(); ++i) {
        iContender& contender = *m_contenders[i];
        contender.Activate();
        DIHEDRAL_TRY(m_lastSteps[i]());
        DIHEDRAL_TRY(contender.DrawFrame());
        sImage picture;
        DIHEDRAL_TRY(contender.ReadFrame(picture));
        if (i == 0)
            first = std::move(picture);
        else
            DIHEDRAL_TRY(CheckPicture(first, picture).Within(m_entrants[0].name, " against ", m_entrants[i].name));
    }
    return {};
}

} // namespace dihedral::Benchmark
