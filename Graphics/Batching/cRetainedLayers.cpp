#include "cRetainedLayers.h"

namespace dihedral::Internal {
namespace {

// Finding an object's neighbours takes about as long as this many comparisons, and starting afresh as long as one or
// two for each object.
constexpr std::size_t comparisonsPerSearch = 16;
constexpr std::size_t freeComparisons = 1024;

// The boxes of objects that are scaled flat can miss each other by rounding alone.
sBox WithRounding(sBox box) {
    const float margin = 1e-5f * Sum(_mm_max_ps(Magnitude(box.Low()), Magnitude(box.High())));
    for (int axis = 0; axis < 3; ++axis) {
        box.low.lanes[axis] -= margin;
        box.high.lanes[axis] += margin;
    }
    return box;
}

} // namespace

void cRetainedLayers::Reserve(std::uint32_t object) {
    m_index.Reserve();
    m_isUnsettled.resize(std::max(m_isUnsettled.size(), object + std::size_t{1}));
    if (m_unsettled.size() == m_unsettled.capacity())
        m_unsettled.reserve(2 * m_unsettled.size() + 1);
}

void cRetainedLayers::Note(std::uint32_t object) {
    m_index.Insert(m_objects.Box(object), object);
    ++m_count;
    Unsettle(object);
}

void cRetainedLayers::NoteMove(std::uint32_t object, const sBox& from) {
    m_index.Update(from, m_objects.Box(object), object);
    Unsettle(object);
}

// The others' layers still keep them in order.
void cRetainedLayers::Forget(std::uint32_t object) {
    m_index.Remove(m_objects.Box(object), object);
    --m_count;
}

void cRetainedLayers::Unsettle(std::uint32_t object) {
    if (!m_isUnsettled[object])
        m_unsettled.push_back(object);
    m_isUnsettled[object] = true;
}

bool cRetainedLayers::IsLayered(std::uint32_t object) const {
    return m_objects.Locate(object).cluster != nullptr && m_objects.Group(object).key.layer != 0;
}

cFlatLayers::sObject cRetainedLayers::Outline(std::uint32_t object) const {
    return cFlatLayers::Place(m_meshes.Range(m_objects.Group(object).range).outline, m_objects.Rows(object), object);
}

void cRetainedLayers::SetLayer(std::uint32_t object, std::uint32_t layer) {
    sGroup::sKey key = m_objects.Group(object).key;
    if (std::exchange(key.layer, layer) == layer)
        return;
    const sRow* rows = m_objects.Rows(object);
    m_objects.Change(object, key, {{rows[0], rows[1], rows[2], rows[3]}});
}

void cRetainedLayers::Assign() {
    if (m_unsettled.empty() || AssignUnsettled())
        return;
    AssignAll();
    m_unsettled.clear();
    std::fill(m_isUnsettled.begin(), m_isUnsettled.end(), false);
}

// An object's layer depends on earlier ones only, so going by age settles each once. Returns false if it gives up.
bool cRetainedLayers::AssignUnsettled() {
    std::erase_if(m_unsettled, [&](std::uint32_t object) {
        m_isUnsettled[object] = IsLayered(object);
        return !m_isUnsettled[object];
    });
    const std::size_t budget = freeComparisons + 2 * m_count;
    if (m_unsettled.size() * comparisonsPerSearch > budget)
        return false;
    const auto isLater = [&](std::uint32_t a, std::uint32_t b) { return HandleOf(a) > HandleOf(b); };
    std::make_heap(m_unsettled.begin(), m_unsettled.end(), isLater);
    for (std::size_t comparisons = 0; !m_unsettled.empty();) {
        const std::uint32_t earliest = m_unsettled.front();
        comparisons += comparisonsPerSearch + AssignByNeighbours(earliest);
        if (comparisons > budget)
            return false;
        for (const std::uint32_t later : m_laterNeighbours) {
            if (m_isUnsettled[later] || m_objects.Group(later).key.layer > m_objects.Group(earliest).key.layer)
                continue;
            Unsettle(later);
            std::push_heap(m_unsettled.begin(), m_unsettled.end(), isLater);
        }
        std::pop_heap(m_unsettled.begin(), m_unsettled.end(), isLater);
        m_unsettled.pop_back();
        m_isUnsettled[earliest] = false;
    }
    return true;
}

// Also lists the later objects that it overlaps. Returns the number of comparisons.
std::size_t cRetainedLayers::AssignByNeighbours(std::uint32_t object) {
    const cFlatLayers::sObject outline = Outline(object);
    std::size_t comparisons = 0;
    std::uint32_t layer = 1;
    m_laterNeighbours.clear();
    m_index.Find(WithRounding(m_objects.Box(object)), [&](std::uint32_t other, eOverlap) {
        ++comparisons;
        if (other == object)
            return;
        // The later object comes first, as in cFlatLayers.
        if (HandleOf(other) > HandleOf(object)) {
            if (cFlatLayers::OverlapInOnePlane(Outline(other), outline))
                m_laterNeighbours.push_back(other);
        } else if (cFlatLayers::OverlapInOnePlane(outline, Outline(other))) {
            layer = std::max(layer, m_objects.Group(other).key.layer + 1);
        }
    });
    SetLayer(object, layer);
    return comparisons;
}

void cRetainedLayers::AssignAll() {
    m_all.clear();
    for (std::uint32_t object = 0; object < m_objects.NumberCount(); ++object) {
        if (IsLayered(object))
            m_all.push_back(object);
    }
    m_sorter.Sort(m_all, [&](std::uint32_t object) { return static_cast<std::uint64_t>(HandleOf(object)); });
    m_flatLayers.Clear();
    for (const std::uint32_t object : m_all)
        m_flatLayers.Add(m_meshes.Range(m_objects.Group(object).range).outline, m_objects.Rows(object), object);
    const std::span<const std::uint32_t> layers = m_flatLayers.Assign();
    for (std::size_t i = 0; i < layers.size(); ++i)
        SetLayer(m_all[i], 1 + layers[i]);
}

} // namespace dihedral::Internal
