#pragma once

#include "Viewer/sViewSettings.h"

#include <Dihedral/Engine/cResult.h>
#include <Dihedral/Graphics/sDeviceInfo.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace mygame {

struct sOptions {
    dihedral::eApi api = dihedral::eApi::Default;
    std::string scene{};
    std::filesystem::path model{};
    std::optional<std::uint32_t> objects{};
    std::uint32_t width = 1280;
    std::uint32_t height = 720;
    std::optional<float> time{};           ///< Without one, the clock runs.
    std::optional<std::uint32_t> frames{}; ///< Without a count, the game runs until it is closed.
    bool headless = false;
    std::filesystem::path screenshot{};
    std::filesystem::path capture{};
    bool overlay = false;
    viewer::sViewerOptions viewer{};
    std::string answer{}; ///< To --help or a --list option. It is printed instead of running the game.
    std::string adapter{};
    std::uint32_t frameLatency = 2;
};

dihedral::cResult ParseOptions(int count, const char* const* arguments, sOptions& options);

} // namespace mygame
