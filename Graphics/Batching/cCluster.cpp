#include "cCluster.h"

#include <cstring>

namespace dihedral::Internal {
namespace {

// Each splits a command in two.
constexpr int mostVisibleVacancies = 3;

// Place i takes the `width` values of place `sources[i]`. Those before `first` have them already.
template <typename T>
void Rearrange(std::vector<T>& values, std::size_t width, std::span<const std::uint8_t> sources, std::size_t first,
               std::byte* scratch) {
    const std::size_t bytes = width * sizeof(T);
    for (std::size_t place = first; place < sources.size(); ++place)
        std::memcpy(scratch + (place - first) * bytes, &values[sources[place] * width], bytes);
    if (first != sources.size())
        std::memcpy(static_cast<void*>(&values[first * width]), scratch, (sources.size() - first) * bytes);
}

} // namespace

void cCluster::Reserve() {
    if (m_places == m_members.capacity())
        m_members.reserve(std::min(m_places + m_places / 2u + 1, sPlaces::limit));
    m_rows.reserve(m_members.capacity() * group.rowsPerObject);
    m_boxes.reserve(m_members.capacity());
    m_runs.reserve(RunCount(m_members.capacity()));
}

std::uint32_t cCluster::Append(const sMember& member, const sBox& box, const sRow* rows) {
    m_boxes.push_back(box);
    m_members.push_back(member);
    m_rows.insert(m_rows.end(), rows, rows + group.rowsPerObject);
    if (m_places == runLength)
        m_runs.push_back(m_bounds);
    m_runs.resize(RunCount(m_boxes.size()));
    Include(m_places);
    ++m_changes;
    return m_places++;
}

void cCluster::Vacate(std::uint32_t place) {
    m_vacant.Add(place);
    ++m_vacancies;
    ++m_changes;
}

bool cCluster::CanKeep(std::uint32_t place, const sBox& box) const {
    const glm::vec3 way = glm::abs(box.Center() - m_members[place].anchor);
    return std::max({way.x, way.y, way.z}) <= m_bounds.HalfWidth() / 4;
}

void cCluster::Replace(std::uint32_t place, const sBox& box, const sObjectRecord& record) {
    std::copy_n(record.columns, ShaderLimits::objectRows, &m_rows[std::size_t{place} * group.rowsPerObject]);
    m_boxes[place] = box;
    Include(place);
    ++m_changes;
}

void cCluster::Include(std::uint32_t place) {
    m_bounds.Include(m_boxes[place]);
    if (!m_runs.empty())
        m_runs[place / runLength].Include(m_boxes[place]);
}

std::uint32_t cCluster::Tidy(std::vector<std::byte>& scratch) {
    std::array<std::uint8_t, sPlaces::limit> kept;
    std::array<std::uint8_t, sPlaces::limit> merged;
    std::uint8_t* firstNew = kept.data();
    std::uint8_t* end = kept.data();
    for (std::uint32_t place = 0; place < m_places; ++place) {
        if (!IsVacant(place))
            *end++ = static_cast<std::uint8_t>(place);
        firstNew = IsSorted(place) ? end : firstNew;
    }
    const auto isBefore = [&](std::uint8_t a, std::uint8_t b) { return m_members[a].key < m_members[b].key; };
    std::sort(firstNew, end, isBefore);
    const std::span sources(merged.data(), std::merge(kept.data(), firstNew, firstNew, end, merged.data(), isBefore));

    std::uint32_t first = 0;
    while (first < sources.size() && sources[first] == first)
        ++first;
    static_assert(std::max(sizeof(sMember), sizeof(sBox)) <= sizeof(sObjectRecord));
    const std::size_t bytesPerPlace = group.rowsPerObject * sizeof(sRow);
    scratch.resize(std::max(scratch.size(), (sources.size() - first) * bytesPerPlace));
    Rearrange(m_members, 1, sources, first, scratch.data());
    Rearrange(m_boxes, 1, sources, first, scratch.data());
    Rearrange(m_rows, group.rowsPerObject, sources, first, scratch.data());
    Truncate(static_cast<std::uint32_t>(sources.size()));
    return first;
}

void cCluster::Shrink() {
    if (m_places > m_members.capacity() / 3)
        return;
    m_members.shrink_to_fit();
    m_boxes.shrink_to_fit();
    m_rows.shrink_to_fit();
}

std::unique_ptr<cCluster> cCluster::CopyUpperPart() const {
    // Parting where the curve leaps farthest gives both parts the smallest boxes.
    const auto leapTo = [&](std::uint32_t place) {
        return m_members[place].key.anchor.Difference(m_members[place - 1].key.anchor);
    };
    std::uint32_t first = m_places / 2u;
    for (std::uint32_t place = m_places / 4u; place < m_places * 3u / 4; ++place)
        first = leapTo(place) > leapTo(first) ? place : first;

    auto upper = std::make_unique<cCluster>(group, m_members[first].key);
    upper->m_members.assign(m_members.begin() + first, m_members.end());
    upper->m_boxes.assign(m_boxes.begin() + first, m_boxes.end());
    upper->m_rows.assign(Rows(first), m_rows.data() + m_rows.size());
    upper->Truncate(m_places - first);
    return upper;
}

void cCluster::Truncate(std::uint32_t places) {
    m_members.resize(places);
    m_rows.resize(std::size_t{places} * group.rowsPerObject);
    m_boxes.resize(places);
    m_runs.assign(RunCount(places), {});
    m_places = m_sorted = static_cast<std::uint16_t>(places);
    m_changes = m_vacancies = 0;
    m_vacant = {};
    m_bounds = {};
    for (std::uint32_t place = 0; place < places; ++place)
        Include(place);
    isStale = true;
}

bool cCluster::DropVacant() {
    sPlaces sorted;
    sorted.AddAllBelow(m_sorted);
    int vacancies = 0;
    bool showsNew = false;
    for (std::size_t i = 0; i < visible.words.size(); ++i) {
        vacancies += std::popcount(visible.words[i] & m_vacant.words[i]);
        visible.words[i] &= ~m_vacant.words[i];
        showsNew = showsNew || (visible.words[i] & ~sorted.words[i]) != 0;
    }
    return !showsNew && vacancies <= mostVisibleVacancies;
}

} // namespace dihedral::Internal
