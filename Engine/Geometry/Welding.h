#pragma once

#include <Dihedral/Engine/Geometry/sMeshData.h>

#include <meshoptimizer.h>

#include <cstdint>
#include <vector>

namespace dihedral {

/// Leaves one of each value, in order of first appearance, and returns where each went. Values compare by their
/// bytes, so add zero to floats first, which turns -0 into 0.
template <typename T>
std::vector<std::uint32_t> Weld(std::vector<T>& values) {
    std::vector<std::uint32_t> places(values.size());
    const std::size_t count =
        meshopt_generateVertexRemap(places.data(), nullptr, values.size(), values.data(), values.size(), sizeof(T));
    std::vector<T> distinct(count);
    for (std::size_t i = 0; i < values.size(); ++i)
        distinct[places[i]] = values[i];
    values = std::move(distinct);
    return places;
}

/// Fills `values` with the distinct values of one member of the vertices, and returns which each vertex has.
template <typename T>
std::vector<std::uint32_t> WeldMember(const std::vector<sVertex>& vertices, T sVertex::*member,
                                      std::vector<T>& values) {
    values.reserve(vertices.size());
    for (const sVertex& vertex : vertices)
        values.push_back(vertex.*member + 0.0f);
    return Weld(values);
}

} // namespace dihedral
