#pragma once

#include <Dihedral/Engine/Geometry/sMeshData.h>
#include <Dihedral/Engine/Meshes/sVertexLayout.h>
#include <Dihedral/Engine/cBytes.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace dihedral {

/// How indices make primitives. Polygons need `cornerCounts`, and strips may hold `restartStrip`.
enum class eTopology : std::uint8_t { Triangles, TriangleStrip, Polygons, Lines, LineStrip, Points };

/// As an index of a strip, starts a new strip.
constexpr std::uint32_t restartStrip = 0xFFFFFFFF;

/// A view of a mesh's data. Faces, and a strip's first triangle, are counter-clockwise seen from outside.
struct sMeshDescriptor {
    std::string_view name{};
    cBytes vertices{};                                       ///< Whole vertices of the layout.
    std::optional<std::span<const std::uint32_t>> indices{}; ///< Without any, the vertices are used in order.
    const sVertexLayout* layout = nullptr;                   ///< Null for sVertex.
    eTopology topology = eTopology::Triangles;
    std::span<const std::uint32_t> cornerCounts{}; ///< Of each polygon. Polygons may be concave.
    std::span<const sSubmesh> submeshes{};         ///< Ranges of whole primitives.
    bool vPointsDown = false; ///< As in glTF and in shaders. Otherwise it points up, and is flipped.

    /// 16-bit indices, in place of `indices`. In a strip, 0xFFFF starts a new one.
    std::optional<std::span<const std::uint16_t>> indices16{};
    /// Further attributes of the same vertices, from an array of their own. The mesh joins the two.
    cBytes secondVertices{};
    const sVertexLayout* secondLayout = nullptr;

    /// Refers to its arguments, which must outlive it.
    static sMeshDescriptor Of(const sMeshData& mesh, std::string_view name = {}) {
        return {.name = name, .vertices = mesh.vertices, .indices = mesh.indices, .submeshes = mesh.submeshes};
    }

    /// `layout`, or that of sVertex.
    const sVertexLayout& Layout() const { return layout != nullptr ? *layout : sVertexLayout::Standard(); }
};

} // namespace dihedral
