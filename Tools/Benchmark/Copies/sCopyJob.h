#pragma once

#include "../Contenders/iContender.h"

#include <memory>

namespace dihedral::Benchmark {

enum class eCopy : std::uint8_t {
    Texture,
    Scaled, ///< The source's top left quarter, stretched over the whole destination without filtering.
    Buffer,
};

/// One frame of a contender copies a square of RGBA8 pixels `count` times, and its picture is the destination.
struct sCopyJob {
    eCopy kind = eCopy::Texture;
    std::uint32_t count = 1;
    std::uint32_t side = 16;
    std::span<const std::uint32_t> pixels;

    /// For a destination that is read as bytes.
    sImage BlankImage() const { return {{side, side}, std::vector<std::byte>(pixels.size_bytes())}; }
};

cResult CreateDirect3DBaseline(const sCopyJob& job, std::unique_ptr<iContender>& baseline);
cResult CreateOpenGLBaseline(const sCopyJob& job, std::unique_ptr<iContender>& baseline);

} // namespace dihedral::Benchmark
