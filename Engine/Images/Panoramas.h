#pragma once

#include <Dihedral/Engine/Images/sImage.h>

#include <functional>

// A panorama shows every direction, by longitude and latitude. Its top row is +Y, its middle +X, and +Z lies to the
// right.
namespace dihedral {

/// Makes an RGBA32Float panorama, half as high as it is wide, from the linear light in each unit direction.
cResult PaintPanorama(std::uint32_t width, const std::function<glm::vec3(glm::vec3)>& lightFrom, sImage& panorama);

/// The light in a grey room with three soft lamps, under which a matt white surface shows about 0.3 to 1.
glm::vec3 StudioLight(glm::vec3 direction);

/// Makes an RGBA16Float panorama whose mips hold what surfaces reflect, at even steps of roughness from 0 to 1. The
/// last is 16 pixels wide, and is also what a matt surface gathers. `width` is a power of two from 32 to 512.
/// `panorama` is one picture of any size and plain format.
cResult PrefilterPanorama(const sImage& panorama, std::uint32_t width, sImage& filtered);

} // namespace dihedral
