#pragma once

#include <Dihedral/Engine/cResult.h>
#include <Dihedral/Graphics/cResource.h>

#include <cstdint>
#include <optional>
#include <string_view>

namespace dihedral {

/// Counts the samples of some draws that pass the depth and stencil tests. Use one again in every frame.
class cQuery : public cResource {
public:
    cQuery() = default;

    cResult Initialize(std::string_view name = {});

    /// The draws between these two are counted. One query counts at a time, and ends in the pass in which it began.
    /// Graphics::RenderFrame reports any misuse.
    void Begin() const;
    void End() const;
    /// The latest count that the GPU has finished, which is usually a frame or two old, or nothing before the first.
    /// It never waits.
    std::optional<std::uint64_t> Samples() const;
};

} // namespace dihedral
