#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace mygame::viewer {

/// The axis of the files that points up on the screen.
enum class eUpAxis : std::uint8_t { X, Y, Z, MinusX, MinusY, MinusZ };
inline constexpr std::array upAxisNames{"x", "y", "z", "-x", "-y", "-z"};

/// InPlace keeps the files' coordinates. Row gives each model the same size and a place of its own.
enum class eLayout : std::uint8_t { Automatic, InPlace, Row };
inline constexpr std::array layoutNames{"auto", "in-place", "row"};

/// What a whole model is made of.
enum class eFinish : std::uint8_t { File, Clay, Glass };
inline constexpr std::array finishNames{"file", "clay", "glass"};

enum class eStyle : std::uint8_t { Solid, Edges, Wireframe };

/// Angles are in degrees: round from +Z towards +X, and up from the level.
inline constexpr glm::vec2 usualAngles{30, 20};
inline constexpr glm::vec2 frontAngles{0, 0};
inline constexpr glm::vec2 sideAngles{90, 0};
inline constexpr glm::vec2 topAngles{0, 90};
inline constexpr glm::vec2 widestAngles{180, 90};

inline constexpr float leastZoom = 0.05f;
inline constexpr float mostZoom = 10'000;

/// Everything but the models and the camera's place that changes the picture.
struct sViewSettings {
    eUpAxis up = eUpAxis::Y;
    eLayout layout = eLayout::Automatic;
    eStyle style = eStyle::Solid;
    bool isOrthographic = false;
    bool showsNormals = false;
    bool showsBackFaces = false;
    bool showsFloor = true;
    float normalLength = 1;
    glm::vec2 lightAngles{-12, 40}; ///< Measured from the camera.
    glm::vec3 lightColor{1, 0.97f, 0.92f};
    float lightStrength = 0.8f;
    float ambient = 0.28f;
    float backdrop = 0.25f;              ///< From 0 for black to 1 for white.
    std::filesystem::path environment{}; ///< A panorama, or nothing for the studio.
    bool showsEnvironment = true;        ///< A panorama then takes the place of the backdrop.

    bool operator==(const sViewSettings&) const = default;
};

/// What the command line asks of the viewer.
struct sViewerOptions {
    std::vector<std::filesystem::path> files{};
    sViewSettings settings{};
    eFinish finish = eFinish::File;
    std::optional<glm::vec2> angles{}; ///< Of the camera.
    float zoom = 1;
    std::optional<bool> showsPanel{}; ///< By default, unless there is no window.
    std::string clip{};               ///< The name or index of the one that scenes start with.
    std::optional<float> clipTime{};  ///< Without one, it plays.
};

} // namespace mygame::viewer
