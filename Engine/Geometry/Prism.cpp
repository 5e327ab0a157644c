#include <Dihedral/Engine/Geometry/Prism.h>

#include "Directions.h"
#include "PlaneGeometry.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <set>

namespace dihedral {
namespace {

bool SweepsBefore(glm::vec2 a, glm::vec2 b) {
    return a.x != b.x ? a.x < b.x : a.y < b.y;
}

struct sSweptEdge {
    glm::vec2 left;
    glm::vec2 right;

    /// Whether it lies below `other` where the sweep crosses both.
    bool operator<(const sSweptEdge& other) const {
        if (left == other.left)
            return Turn(left, right, other.right) > 0;
        return SweepsBefore(left, other.left) ? Turn(left, right, other.left) > 0
                                              : Turn(other.left, other.right, left) < 0;
    }

    // The sweep is within both edges, so edges in one line do overlap.
    bool Meets(const sSweptEdge& other) const {
        if (left == other.left || right == other.right)
            return false;
        return Turn(left, right, other.left) * Turn(left, right, other.right) <= 0 &&
               Turn(other.left, other.right, left) * Turn(other.left, other.right, right) <= 0;
    }
};

// Shamos and Hoey's sweep: the first two edges to meet are neighbours in the sweep's order before they do.
// Returns an end of one of them.
std::optional<glm::vec2> FindCrossing(const std::vector<glm::vec2>& points) {
    const std::size_t count = points.size();
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::sort(order.begin(), order.end(), [&](auto a, auto b) { return SweepsBefore(points[a], points[b]); });
    for (std::size_t i = 0; i < count; ++i) {
        const glm::vec2 point = points[order[i]];
        if (point == points[order[(i + 1) % count]] ||
            DoublesBack(points[(order[i] + count - 1) % count], point, points[(order[i] + 1) % count]))
            return point;
    }

    std::multiset<sSweptEdge> swept;
    std::vector<std::multiset<sSweptEdge>::iterator> places(count); // Edge i runs from point i to the next.
    const auto meetsBelow = [&](auto edge) {
        return edge != swept.begin() && edge != swept.end() && edge->Meets(*std::prev(edge));
    };
    for (const std::size_t index : order) {
        const glm::vec2 point = points[index];
        const std::size_t previous = (index + count - 1) % count;
        const std::pair<std::size_t, glm::vec2> edges[] = {{previous, points[previous]},
                                                           {index, points[(index + 1) % count]}};
        for (const auto& [edge, farEnd] : edges)
            if (SweepsBefore(farEnd, point))
                if (const auto above = swept.erase(places[edge]); meetsBelow(above))
                    return above->left;
        for (const auto& [edge, farEnd] : edges) {
            if (SweepsBefore(point, farEnd)) {
                places[edge] = swept.insert({point, farEnd});
                if (meetsBelow(places[edge]) || meetsBelow(std::next(places[edge])))
                    return point;
            }
        }
    }
    return std::nullopt;
}

cResult CheckPrismBase(const std::vector<glm::vec2>& base) {
    if (!std::all_of(base.begin(), base.end(), IsFinite<2>))
        return cResult::Failure(eResult::InvalidArgument, "a point of the base is not finite");
    if (base.size() > maxFaceCorners)
        return cResult::Failure(eResult::LimitExceeded, "the base has ", base.size(), " points, and the limit is ",
                                maxFaceCorners);
    if (base.size() < 3)
        return cResult::Failure(eResult::InvalidArgument, "the base has no area: it needs 3 different points, and has ",
                                base.size());
    // Points that were in line before they were rounded to floats count as in line.
    const auto fromFirst = [&](glm::vec2 point) { return glm::distance(glm::dvec2(point), glm::dvec2(base[0])); };
    const glm::vec2 farthest =
        *std::max_element(base.begin(), base.end(), [&](auto a, auto b) { return fromFirst(a) < fromFirst(b); });
    const double rounding = 1.2e-7 * (glm::length(glm::dvec2(base[0])) + glm::length(glm::dvec2(farthest)));
    const auto isInLine = [&](glm::vec2 point) {
        return std::abs(Turn(base[0], farthest, point)) <= rounding * fromFirst(farthest);
    };
    if (std::all_of(base.begin(), base.end(), isInLine))
        return cResult::Failure(eResult::InvalidArgument, "the base has no area: its points lie in a line");
    if (const std::optional<glm::vec2> point = FindCrossing(base))
        return cResult::Failure(eResult::InvalidArgument, "the base crosses or touches itself, on an edge from (",
                                point->x, ", ", point->y, ')');
    return {};
}

sPolyhedronData Extrude(const std::vector<glm::vec2>& base, float height) {
    const auto count = static_cast<std::uint32_t>(base.size());
    double area = 0;
    for (std::uint32_t j = 1; j + 1 < count; ++j)
        area += Turn(base[0], base[j], base[j + 1]);
    const bool runsForward = (area > 0) == (height > 0);
    const auto next = [&](std::uint32_t j) { return (runsForward ? j + 1 : j + count - 1) % count; };
    const auto previous = [&](std::uint32_t j) { return (runsForward ? j + count - 1 : j + 1) % count; };

    sPolyhedronData data;
    for (const float z : {0.0f, height})
        for (const glm::vec2 point : base)
            data.positions.emplace_back(point, z);
    for (std::uint32_t j = 0; j < count; ++j)
        data.corners.insert(data.corners.end(), {{j}, {next(j)}, {next(j) + count}, {j + count}});
    for (std::uint32_t i = 0, j = 0; i < count; ++i, j = previous(j))
        data.corners.push_back({j});
    for (std::uint32_t i = 0, j = 0; i < count; ++i, j = next(j))
        data.corners.push_back({j + count});
    data.faceSizes.assign(count, 4);
    data.faceSizes.resize(count + 2, count);
    return data;
}

} // namespace

cResult MakePrism(std::span<const glm::vec2> polyline, float height, cPolyhedron& prism) {
    return CatchOutOfMemory([&]() -> cResult {
        if (height == 0 || !std::isfinite(height))
            return cResult::Failure(eResult::InvalidArgument, "prism: the height cannot be ", height);
        std::vector<glm::vec2> base(polyline.begin(), polyline.end());
        base.erase(std::unique(base.begin(), base.end()), base.end());
        if (base.size() > 1 && base.front() == base.back())
            base.pop_back();
        DIHEDRAL_TRY(CheckPrismBase(base).Within("prism"));
        cPolyhedron built;
        DIHEDRAL_TRY(built.Initialize(Extrude(base, height)));
        DIHEDRAL_TRY(built.MakeFlatNormals());
        prism = std::move(built);
        return {};
    });
}

} // namespace dihedral
