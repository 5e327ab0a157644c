#pragma once

#include "Contenders/Baselines.h"
#include "Contenders/cDihedralContender.h"
#include "Timing.h"
#include "sReport.h"

#include <deque>

namespace dihedral::Benchmark {

/// Fails if the reference is blank, or if more than one in 200 of its drawn pixels differs by more than 2/255.
cResult CheckPicture(const sImage& reference, const sImage& picture);

/// Contenders that do the same job on the same picture. What they draw must outlive the contest.
class cContest {
public:
    /// One step of a contender. The version of the scene's contents to write alternates, starting with the second.
    using Job = cResult (*)(iResourceContender& contender, const sScene& scene, std::size_t version);
    static cResult Draw(iResourceContender& contender, const sScene&, std::size_t) { return contender.DrawFrame(); }

    explicit cContest(eApi api, Job job = Draw) : m_api(api), m_job(job) {}

    cResult AddDihedral(std::string name, const sScene& scene, cDihedralContender** added = nullptr,
                        std::uint32_t threads = 0);
    cResult AddBaseline(std::string name, eBaseline kind, const sScene& scene, iBaseline** added = nullptr);
    /// Its step draws a frame.
    void Add(std::string name, std::unique_ptr<iContender> contender);
    /// Joins the rounds, and has no part in the report or the picture check.
    void AddGuest(sEntrant entrant) { m_guests.push_back(std::move(entrant)); }

    /// Times all, then checks each picture against the first, if the rasteriser is on. Adds the renderer, the times and
    /// the baselines' draw calls to the report.
    cResult Run(const sSchedule& schedule, sReport& report);
    /// After Run: the contenders in the order that they were added, then the guests.
    const std::vector<sEntrant>& Entrants() const { return m_entrants; }
    /// The contender added last, to give it a part to time.
    sEntrant& Latest() { return m_entrants.back(); }

private:
    void AddWithJob(std::string name, const sScene& scene, std::unique_ptr<iResourceContender> contender);
    cResult CheckPictures();

    eApi m_api;
    Job m_job;
    std::deque<sSortedScene> m_sortedScenes;
    std::vector<std::pair<std::string, const iBaseline*>> m_baselines;
    std::vector<std::unique_ptr<iContender>> m_contenders;
    std::vector<std::function<cResult()>> m_lastSteps;
    std::vector<sEntrant> m_entrants;
    std::vector<sEntrant> m_guests;
};

} // namespace dihedral::Benchmark
