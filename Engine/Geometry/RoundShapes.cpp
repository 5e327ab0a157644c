#include "Directions.h"
#include "ShapeBuilding.h"
#include "Welding.h"

#include <array>
#include <numbers>

namespace dihedral::GeometryFactory {
namespace {

constexpr double fullTurn = 2 * std::numbers::pi;

/// One circle of a surface of revolution. Its vectors are (away from the axis, up).
struct sRing {
    glm::vec2 point{0};
    glm::vec2 normal{0};
    float v = 0;
};

// Exact at the quarter turns, so that seams meet and poles lie on the axis.
glm::vec2 OnUnitCircle(double turns) {
    const glm::dvec2 point(std::cos(turns * fullTurn), std::sin(turns * fullTurn));
    return turns * 4 == std::round(turns * 4) ? glm::round(point) : point;
}

glm::vec3 AboutAxis(glm::vec2 profile, glm::vec2 circle) {
    return glm::vec3(-circle.y * profile.x, profile.y, -circle.x * profile.x) + 0.0f; // Adding 0 turns -0 into 0.
}

/// A place round the axis, worked out once for all the rings.
struct sMeridian {
    explicit sMeridian(double turns) : u(static_cast<float>(turns)), circle(OnUnitCircle(turns)) {}

    float u;
    glm::vec2 circle;
};

sVertex RingVertex(const sRing& ring, const sMeridian& meridian) {
    return {.position = AboutAxis(ring.point, meridian.circle),
            .normal = AboutAxis(ring.normal, meridian.circle),
            .uv = {meridian.u, ring.v},
            .tangent = {AboutAxis({1, 0}, {-meridian.circle.y, meridian.circle.x}), 1}};
}

void Revolve(std::span<const sRing> rings, int sectorCount, sMeshData& mesh) {
    const std::uint32_t sectors = ClampDivisions(sectorCount, 3);
    if (rings.size() > UINT32_MAX / (6 * sectors))
        return;
    mesh.vertices.reserve(rings.size() * (sectors + 1));
    mesh.indices.reserve(rings.size() * sectors * 6);
    std::vector<sMeridian> meridians;
    for (std::uint32_t sector = 0; sector <= sectors; ++sector)
        meridians.emplace_back(static_cast<double>(sector) / sectors);
    for (const sRing& ring : rings)
        for (const sMeridian& meridian : meridians)
            mesh.vertices.push_back(RingVertex(ring, meridian));
    for (std::uint32_t ring = 0; ring + 1 < rings.size(); ++ring) {
        if (rings[ring].point == rings[ring + 1].point)
            continue;
        for (std::uint32_t sector = 0; sector < sectors; ++sector) {
            const std::uint32_t below = ring * (sectors + 1) + sector;
            const std::uint32_t above = below + sectors + 1;
            if (rings[ring].point.x != 0)
                mesh.indices.insert(mesh.indices.end(), {below, below + 1, above + 1});
            if (rings[ring + 1].point.x != 0)
                mesh.indices.insert(mesh.indices.end(), {above + 1, above, below});
        }
    }
}

// v is the distance along the profile, so that a texture does not stretch from one part to the next.
void SpreadV(std::span<sRing> rings) {
    for (std::size_t i = 1; i < rings.size(); ++i)
        rings[i].v = rings[i - 1].v + glm::distance(rings[i - 1].point, rings[i].point);
    if (const float length = rings.back().v; length > 0)
        for (sRing& ring : rings)
            ring.v /= length;
}

void AddArc(std::vector<sRing>& rings, glm::vec2 centre, float radius, double from, double to, std::uint32_t steps) {
    for (std::uint32_t step = 0; step <= steps; ++step) {
        const double fraction = static_cast<double>(step) / steps;
        const glm::vec2 normal = OnUnitCircle(from + (to - from) * fraction);
        rings.push_back({centre + normal * std::abs(radius), normal, static_cast<float>(fraction)});
    }
}

glm::dvec3 ProfileNormal(glm::vec2 from, glm::vec2 to) {
    return UnitOr({to.y - from.y, from.x - to.x, 0}, glm::vec3(0));
}

using SphereTriangle = std::array<glm::dvec3, 3>;

void AddSphereTriangle(const SphereTriangle& corners, std::vector<sVertex>& vertices) {
    const auto longitude = [](glm::dvec3 point) { return std::atan2(point.x, point.z) / fullTurn + 0.5; };
    // Each corner takes the u nearest the triangle's own, so that none spans the whole texture.
    const double middle = longitude(corners[0] + corners[1] + corners[2]);
    std::array<double, 3> u{};
    for (std::size_t i = 0; i < 3; ++i) {
        u[i] = corners[i].x == 0 && corners[i].z == 0 ? middle : longitude(corners[i]);
        u[i] += std::round(middle - u[i]);
    }
    const double wrap = std::min({u[0], u[1], u[2]}) < 0 ? 1 : 0;
    for (std::size_t i = 0; i < 3; ++i)
        vertices.push_back({.position = corners[i],
                            .normal = corners[i],
                            .uv = {u[i] + wrap, 2 * std::asin(corners[i].y) / fullTurn + 0.5},
                            .tangent = {AboutAxis({1, 0}, OnUnitCircle(u[i] + 0.25)), 1}});
}

void Subdivide(const SphereTriangle& corners, int depth, std::vector<sVertex>& vertices) {
    if (depth == 0)
        return AddSphereTriangle(corners, vertices);
    const auto& [a, b, c] = corners;
    const glm::dvec3 ab = glm::normalize(a + b);
    const glm::dvec3 bc = glm::normalize(b + c);
    const glm::dvec3 ca = glm::normalize(c + a);
    for (const SphereTriangle& part : {SphereTriangle{a, ab, ca}, {ab, b, bc}, {ca, bc, c}, {ab, bc, ca}})
        Subdivide(part, depth - 1, vertices);
}

} // namespace

sMeshData GenerateSphere(int sectors, int stacks) {
    return BuildShape([&](sMeshData& mesh) {
        std::vector<sRing> rings;
        AddArc(rings, {0, 0}, 1, -0.25, 0.25, ClampDivisions(stacks, 2));
        Revolve(rings, sectors, mesh);
    });
}

sMeshData GenerateIcosphere(int subdivisions) {
    return BuildShape([&](sMeshData& mesh) {
        // An icosahedron is two poles and a zigzag of ten corners round its waist.
        const auto waist = [](int i) {
            return glm::normalize(glm::dvec3(AboutAxis({2, i % 2 == 0 ? -1 : 1}, OnUnitCircle(i % 10 / 10.0))));
        };
        const int depth = std::clamp(subdivisions, 0, maxIcosphereSubdivisions);
        for (int i = 0; i < 10; i += 2) {
            Subdivide({glm::dvec3(0, -1, 0), waist(i + 2), waist(i)}, depth, mesh.vertices);
            Subdivide({waist(i), waist(i + 2), waist(i + 1)}, depth, mesh.vertices);
            Subdivide({waist(i + 1), waist(i + 2), waist(i + 3)}, depth, mesh.vertices);
            Subdivide({waist(i + 1), waist(i + 3), glm::dvec3(0, 1, 0)}, depth, mesh.vertices);
        }
        mesh.indices = Weld(mesh.vertices);
    });
}

sMeshData GenerateCylinder(float radius, float height, int sectors) {
    const float top = std::abs(height) / 2;
    const glm::vec2 profile[] = {{0, -top}, {radius, -top}, {radius, -top}, {radius, top}, {radius, top}, {0, top}};
    return GenerateRevolution(profile, sectors);
}

sMeshData GenerateCone(float radius, float height, int sectors) {
    const float top = std::abs(height) / 2;
    const glm::vec2 profile[] = {{0, -top}, {radius, -top}, {radius, -top}, {0, top}};
    return GenerateRevolution(profile, sectors);
}

sMeshData GenerateTorus(float radius, float tubeRadius, int sectors, int sides) {
    return BuildShape([&](sMeshData& mesh) {
        std::vector<sRing> rings;
        AddArc(rings, {std::abs(radius), 0}, tubeRadius, -0.5, 0.5, ClampDivisions(sides, 3));
        Revolve(rings, sectors, mesh);
    });
}

sMeshData GenerateCapsule(float radius, float height, int sectors, int stacks) {
    return BuildShape([&](sMeshData& mesh) {
        std::vector<sRing> rings;
        AddArc(rings, {0, -std::abs(height) / 2}, radius, -0.25, 0, ClampDivisions(stacks, 1));
        AddArc(rings, {0, std::abs(height) / 2}, radius, 0, 0.25, ClampDivisions(stacks, 1));
        SpreadV(rings);
        Revolve(rings, sectors, mesh);
    });
}

sMeshData GenerateRevolution(std::span<const glm::vec2> profile, int sectors) {
    if (profile.size() < 2)
        return {};
    return BuildShape([&](sMeshData& mesh) {
        const std::size_t last = profile.size() - 1;
        const auto point = [&](std::size_t i) { return glm::vec2(std::abs(profile[i].x), profile[i].y); };
        const bool isLoop = point(0) == point(last);
        std::vector<sRing> rings;
        for (std::size_t i = 0; i <= last; ++i) {
            const glm::vec2 before = point(i > 0 ? i - 1 : isLoop ? last - 1 : i);
            const glm::vec2 after = point(i < last ? i + 1 : isLoop ? 1 : i);
            const glm::dvec3 normal = ProfileNormal(before, point(i)) + ProfileNormal(point(i), after);
            rings.push_back({point(i), glm::vec2(UnitOr(normal, {1, 0, 0}))});
        }
        SpreadV(rings);
        Revolve(rings, sectors, mesh);
    });
}

} // namespace dihedral::GeometryFactory
