#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace dihedral {

/// Chosen once, in Graphics::Initialize.
enum class eApi : std::uint8_t {
    Default, ///< Direct3D 11 on Windows, falling back to OpenGL with a logged reason; OpenGL elsewhere.
    Direct3D11,
    OpenGL,
};

/// "Direct3D 11" or "OpenGL".
std::string_view NameOf(eApi api);

/// The lower of what the driver and the other API allow.
struct sLimits {
    std::uint32_t textureSize = 16384; ///< Also of cube maps, render targets and the window.
    std::uint32_t textureSize3D = 2048;
    std::uint32_t textureLayers = 2048;
    std::uint32_t colorTargets = 8;
    std::uint32_t anisotropy = 16; ///< A sampler that asks for more gets this.
    std::uint32_t bufferBytes = 1u << 27;
    std::uint32_t dispatchGroups = 65535; ///< Along each axis.
};

/// A GPU, or a rasteriser that runs on the CPU.
struct sAdapter {
    /// Unique in its list, and the same in the next run, so a game can save it. The second of two alike ends in " #2".
    std::string name{};
    bool isSoftware = false;
};

/// What Graphics runs on.
struct sDeviceInfo {
    eApi api = eApi::Default;
    std::string renderer{};  ///< The driver's name for the GPU.
    bool isSoftware = false; ///< The driver says that it rasterises on the CPU.
    sLimits limits{};
    std::string adapter{}; ///< Its name in Graphics::ListAdapters.
};

/// What the device can do with a format, less what the other API never could.
struct sFormatSupport {
    bool texture = false;
    bool renderTarget = false;
    bool storage = false;
    bool generateMips = false;
    std::uint32_t sampleCounts = 0; ///< The counts are powers of two, and each is its own bit.

    /// Whether a target of this format can have exactly that many.
    bool AllowsSamples(std::uint32_t samples) const {
        return (samples & (samples - 1)) == 0 && (sampleCounts & samples) != 0;
    }
};

} // namespace dihedral
