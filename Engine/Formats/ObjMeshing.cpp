#include "ObjReading.h"

#include "../Geometry/LargeArrays.h"
#include "../Geometry/cCornerTable.h"
#include "../Geometry/cNormalGenerator.h"
#include "../Parallel.h"

#include <Dihedral/Engine/Geometry/Triangulation.h>

#include <glm/common.hpp>
#include <glm/gtc/color_space.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <array>
#include <atomic>

namespace dihedral {
namespace {

// For files with neither normals nor smoothing groups: a box stays sharp, and a scan looks smooth.
constexpr float objCreaseAngle = glm::radians(45.0f);

// Where in a face's fan of triangles one of its corners is.
std::size_t PlaceInFan(std::size_t corner) {
    return corner < 2 ? corner : 3 * corner - 4;
}

// Calls `visit(run, fan, corners)` for each face. It may change the fan and the corners.
template <typename Visit>
void ForEachObjFace(sObjContents& contents, const Visit& visit) {
    std::vector<sCorner> corners;
    for (const sFaceRun& run : contents.runs) {
        corners.resize(run.cornerCount);
        std::uint32_t* fan = contents.indices.data() + run.firstIndex;
        for (std::uint32_t face = 0; face < run.faceCount; ++face, fan += run.IndicesPerFace()) {
            for (std::size_t i = 0; i < corners.size(); ++i)
                corners[i] = contents.vertices[fan[PlaceInFan(i)]];
            visit(run, fan, std::span(corners));
        }
    }
}

// Returns whether any vertex is then without a normal.
bool DropUnusableNormals(sObjContents& contents) {
    if (contents.hasUnusableNormal)
        for (sCorner& vertex : contents.vertices)
            if (vertex.normal != noIndex && contents.normals[vertex.normal] == glm::vec3(0))
                vertex.normal = noIndex;
    return std::any_of(contents.vertices.begin(), contents.vertices.end(),
                       [](const sCorner& vertex) { return vertex.normal == noIndex; });
}

void CompleteNormals(sObjContents& contents) {
    const auto walk = [&](const cNormalGenerator::FaceVisitor& visit) {
        ForEachObjFace(contents, [&](const sFaceRun& run, std::uint32_t*, std::span<const sCorner> corners) {
            visit(corners, run.smoothingGroup);
        });
    };
    cNormalGenerator generator(contents.positions, objCreaseAngle, walk, contents.normals);
    cCornerTable table;
    table.AllowPositions(contents.positions.size());
    ForEachObjFace(contents, [&](const sFaceRun& run, std::uint32_t* fan, std::span<sCorner> corners) {
        generator.Complete(corners, run.smoothingGroup);
        for (std::size_t i = 0; i < corners.size(); ++i)
            fan[PlaceInFan(i)] = table.Add(corners[i]);
        for (std::size_t i = 3; i < run.IndicesPerFace(); i += 3) {
            fan[i] = fan[0];
            fan[i + 1] = fan[i - 1];
        }
    });
    FreeLarge(contents.vertices);
    contents.vertices = table.Finish();
}

void SortByMaterial(sObjContents& contents) {
    const auto byMaterial = [](const sFaceRun& a, const sFaceRun& b) { return a.material < b.material; };
    if (std::is_sorted(contents.runs.begin(), contents.runs.end(), byMaterial))
        return;
    std::stable_sort(contents.runs.begin(), contents.runs.end(), byMaterial);
    std::vector<std::uint32_t> sorted;
    ReserveLarge(sorted, contents.indices.size());
    for (sFaceRun& run : contents.runs) {
        const auto first = contents.indices.begin() + run.firstIndex;
        run.firstIndex = static_cast<std::uint32_t>(sorted.size());
        sorted.insert(sorted.end(), first, first + run.IndexCount());
    }
    FreeLarge(contents.indices);
    contents.indices = std::move(sorted);
}

void DescribeRuns(const sObjContents& contents, sModelData& model) {
    const sFaceRun* previous = nullptr;
    for (const sFaceRun& run : contents.runs) {
        const bool startsSubmesh = !previous || previous->material != run.material;
        if (startsSubmesh) {
            model.mesh.submeshes.push_back({run.firstIndex, 0});
            model.materials.push_back({.name = contents.materials[run.material].text});
        }
        model.mesh.submeshes.back().indexCount += run.IndexCount();
        if (const std::string& name = contents.groups[run.group].text; !name.empty()) {
            if (startsSubmesh || previous->group != run.group)
                model.groups.push_back({name, {run.firstIndex, 0}});
            model.groups.back().range.indexCount += run.IndexCount();
        }
        model.facesInFile += run.faceCount;
        previous = &run;
    }
    model.positionsInFile = static_cast<std::uint32_t>(contents.positions.size());
}

// Within 1e-6 of the formula, and several times as fast.
float DecodeVertexColor(float encoded) {
    constexpr int steps = 4 * 255;
    static const auto table = [] {
        std::array<float, steps + 2> values{};
        for (std::size_t i = 0; i < values.size(); ++i)
            values[i] = static_cast<float>(glm::convertSRGBToLinear(glm::dvec3(static_cast<double>(i) / steps)).x);
        return values;
    }();
    const float place = std::min(encoded, 1.0f) * steps;
    const auto below = static_cast<std::size_t>(static_cast<int>(place));
    return table[below] + (table[below + 1] - table[below]) * (place - static_cast<float>(below));
}

void DecodeColors(sObjContents& contents) {
    if (contents.colors.empty() && contents.paint.size() == contents.positions.size())
        for (const std::uint32_t paint : contents.paint)
            contents.colors.emplace_back(glm::vec3(paint >> 16 & 0xFF, paint >> 8 & 0xFF, paint & 0xFF) / 255.0f, 1);
    // Scanners write 0 to 255. A value only a little past 1 is rounding.
    const bool areBytes = std::any_of(contents.colors.begin(), contents.colors.end(), [](const glm::vec4& color) {
        return std::max({color.r, color.g, color.b}) >= 2;
    });
    for (glm::vec4& color : contents.colors) {
        const glm::vec3 encoded = color.r < 0 ? glm::vec3(1) : glm::vec3(color) / (areBytes ? 255.0f : 1.0f);
        const float alpha = color.a < 0 ? 1 : color.a >= 2 ? color.a / 255 : color.a;
        color = {DecodeVertexColor(encoded.r), DecodeVertexColor(encoded.g), DecodeVertexColor(encoded.b),
                 std::min(alpha, 1.0f)};
    }
}

// This is the peak of memory use, so the corners are given back as they are used.
void GatherVertices(sObjContents& contents, std::vector<sVertex>& vertices) {
    ReserveLarge(vertices, contents.vertices.size());
    for (const auto& [position, normal, uv] : contents.vertices) {
        sVertex& vertex = vertices.emplace_back();
        vertex.position = contents.positions[position];
        if (position < contents.colors.size())
            vertex.color = contents.colors[position];
        if (normal != noIndex)
            vertex.normal = contents.normals[normal];
        if (uv != noIndex)
            vertex.uv = contents.uvs[uv];
        if (vertices.size() % (1 << 18) == 0)
            DiscardPages(contents.vertices.data(), vertices.size() * sizeof(sCorner));
    }
}

// Replaces the fans of concave faces. They keep their number of triangles, so runs can be done side by side.
void RecutFans(sObjContents& contents, std::atomic<std::size_t>& nextRun) {
    std::vector<std::uint32_t> vertices;
    std::vector<glm::vec3> points;
    std::vector<std::uint32_t> triangles;
    for (std::size_t index = nextRun++; index < contents.runs.size(); index = nextRun++) {
        const sFaceRun& run = contents.runs[index];
        if (run.cornerCount == 3)
            continue;
        vertices.resize(run.cornerCount);
        points.resize(run.cornerCount);
        std::uint32_t* fan = contents.indices.data() + run.firstIndex;
        for (std::uint32_t face = 0; face < run.faceCount; ++face, fan += run.IndicesPerFace()) {
            for (std::size_t i = 0; i < vertices.size(); ++i) {
                vertices[i] = fan[PlaceInFan(i)];
                points[i] = contents.positions[contents.vertices[vertices[i]].position];
            }
            if (IsCoveredByFan(points))
                continue;
            triangles.clear();
            Triangulate(points, triangles);
            std::transform(triangles.begin(), triangles.end(), fan, [&](std::uint32_t i) { return vertices[i]; });
        }
    }
}

} // namespace

cResult MakeObjModel(sObjContents& contents, const sReadOptions& options, sModelData& model) {
    if (DropUnusableNormals(contents) && options.generateNormals && !options.positionsOnly)
        CompleteNormals(contents);
    SortByMaterial(contents);
    DescribeRuns(contents, model);
    DecodeColors(contents);
    const bool hasPolygons = model.facesInFile != contents.indices.size() / 3;
    std::atomic<std::size_t> nextRun = 0;
    DIHEDRAL_TRY(RunOnThreads(hasPolygons ? contents.threads : 1, [&](unsigned) {
        RecutFans(contents, nextRun);
        return cResult{};
    }));
    GatherVertices(contents, model.mesh.vertices);
    model.mesh.indices = std::move(contents.indices);
    return {};
}

cResult MakeObjPolyhedron(sObjContents& contents, cPolyhedron& polyhedron) {
    sPolyhedronData data{std::move(contents.positions), std::move(contents.normals), std::move(contents.uvs)};
    ForEachObjFace(contents, [&](const sFaceRun& run, std::uint32_t*, std::span<const sCorner> corners) {
        data.corners.insert(data.corners.end(), corners.begin(), corners.end());
        data.faceSizes.push_back(run.cornerCount);
    });
    contents = {};
    return polyhedron.Initialize(std::move(data));
}

} // namespace dihedral
