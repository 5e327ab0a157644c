#pragma once

#include <Dihedral/Engine/cResult.h>

#include <optional>

namespace dihedral::Benchmark {

/// What both readers must agree on.
struct sSceneSummary {
    std::size_t primitives = 0;
    std::size_t clips = 0;

    bool operator==(const sSceneSummary&) const = default;
};

/// Parses a file, decodes its images, and interleaves each primitive's attributes as they are stored. That is less than
/// ReadScene does, which also converts, decompresses and checks them. Gives nothing in a build without tinygltf.
cResult LoadWithTinyGltf(const std::filesystem::path& path, std::optional<sSceneSummary>& summary);

} // namespace dihedral::Benchmark
