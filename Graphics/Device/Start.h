#pragma once

#include <Dihedral/Engine/cResult.h>
#include <Dihedral/Graphics/sDeviceInfo.h>

#include <filesystem>
#include <optional>

namespace dihedral::Internal {

// Graphics::Initialize with no window, on the game's Direct3D device or in its current OpenGL context.
cResult StartAsGuest(eApi api, void* device, std::optional<bool> debug,
                     const std::optional<std::filesystem::path>& shaderCache);

} // namespace dihedral::Internal
