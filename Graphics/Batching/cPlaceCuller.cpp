#include "cPlaceCuller.h"

namespace dihedral::Internal {
namespace {

// What is fetched for so many runs is still in the cache when it is read.
constexpr std::size_t runsAtATime = 64;

std::uint32_t RunEnd(const cCluster& cluster, std::uint32_t first) {
    return std::min(first + cCluster::runLength, cluster.Places());
}

} // namespace

void cPlaceCuller::Cull(std::span<cCluster* const> clusters, const cFrustum& frustum) {
    constexpr std::size_t mostRuns = runsAtATime + sPlaces::limit / cCluster::runLength;
    m_runsOnEdge.reserve(mostRuns);
    m_boxesOnEdge.reserve(mostRuns * cCluster::runLength);
    for (std::size_t i = 0; i < clusters.size(); ++i) {
        cCluster::FetchAhead(clusters, i);
        if (constexpr std::size_t lead = 6; i + lead < clusters.size())
            Prefetch(clusters[i + lead]->Runs().data(), clusters[i + lead]->Runs().size_bytes());
        if (clusters[i]->overlap == eOverlap::Part)
            CullRuns(*clusters[i], frustum);
        if (m_runsOnEdge.size() >= runsAtATime)
            CullBoxes(frustum);
    }
    CullBoxes(frustum);
}

void cPlaceCuller::CullRuns(cCluster& cluster, const cFrustum& frustum) {
    const std::span<const sBox> runs = cluster.Runs();
    for (std::uint32_t first = 0; first < cluster.Places(); first += cCluster::runLength) {
        const eOverlap overlap = runs.empty() ? eOverlap::Part : frustum.Overlap(runs[first / cCluster::runLength]);
        const std::uint32_t count = RunEnd(cluster, first) - first;
        if (overlap == eOverlap::Whole) {
            cluster.visible.Add(first, (1u << count) - 1);
        } else if (overlap == eOverlap::Part) {
            Prefetch(&cluster.Box(first), count * sizeof(sBox));
            m_runsOnEdge.push_back({&cluster, first});
        }
    }
}

void cPlaceCuller::CullBoxes(const cFrustum& frustum) {
    for (const auto& [cluster, first] : m_runsOnEdge) {
        for (std::uint32_t place = first, end = RunEnd(*cluster, first); place < end; ++place) {
            const eOverlap overlap = frustum.Overlap(cluster->Box(place));
            cluster->visible.Add(place, overlap == eOverlap::Whole ? 1 : 0);
            if (overlap == eOverlap::Part) {
                Prefetch(cluster->Rows(place), sizeof(sObjectRecord));
                m_boxesOnEdge.push_back({cluster, place});
            }
        }
    }
    m_runsOnEdge.clear();
    CullSpheres(frustum);
}

// The test of plain draws has the last word, so a list never sends more than they would.
void cPlaceCuller::CullSpheres(const cFrustum& frustum) {
    for (const auto& [cluster, place] : m_boxesOnEdge) {
        if (!frustum.Excludes(cluster->Transform(place), m_meshes.Range(cluster->group.range).sphere))
            cluster->visible.Add(place);
    }
    m_boxesOnEdge.clear();
}

} // namespace dihedral::Internal
