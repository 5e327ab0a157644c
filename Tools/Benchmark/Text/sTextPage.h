#pragma once

#include "../Contenders/iContender.h"

#include <Dihedral/Graphics/sTextStyle.h>

#include <memory>

namespace dihedral::Benchmark {

/// Labels of up to 50 glyphs that fill the frame, and the same laid out and rasterised for a baseline.
struct sTextPage {
    static constexpr std::uint32_t atlasSide = 256;
    static constexpr sTextStyle style{.size = 10};

    struct sLabel {
        std::string text;
        glm::vec2 position;
    };
    /// Each is a corner and a size: in clip space, and in the atlas.
    struct sQuad {
        glm::vec4 place;
        glm::vec4 source;
    };

    cResult Initialize(std::uint32_t glyphs);

    std::filesystem::path font;
    std::vector<sLabel> labels;
    std::vector<sQuad> quads;
    std::vector<std::uint8_t> atlas;
};

/// These keep the quads on the GPU, and draw them as instances in one call.
cResult CreateDirect3DBaseline(const sTextPage& page, std::unique_ptr<iContender>& baseline);
cResult CreateOpenGLBaseline(const sTextPage& page, std::unique_ptr<iContender>& baseline);

} // namespace dihedral::Benchmark
