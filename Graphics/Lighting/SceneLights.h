#pragma once

#include <Dihedral/Engine/Scenes/cPose.h>
#include <Dihedral/Shaders/Lit.h>

namespace dihedral {

/// The lux under which a white surface shows 1 in a scene that Blender exported with its standard lighting mode.
inline constexpr float blenderWhiteLux = 683 * 3.14159265f;

/// Adds the lights that a model's pose shows to `lighting`, for Graphics::SubmitConstants. The first directional one
/// becomes the sun, and the others grow with the transform, so that the model is lit alike at any size. Returns how
/// many did not fit: further directional ones, and those past the block's 16.
std::size_t AddSceneLights(const cPose& pose, const glm::mat4& transform, Shaders::LitLighting& lighting,
                           float whiteLux = blenderWhiteLux);

} // namespace dihedral
