#pragma once

#include "iScene.h"

#include <memory>
#include <span>
#include <string_view>

namespace mygame {

struct sSceneEntry {
    std::string_view name{};
    std::unique_ptr<iScene> (*create)() = nullptr;
    std::uint32_t samples = 1; ///< Of the window.
    bool usesModel = false;
    bool usesObjects = false;
    bool isInteractive = false;
};

/// The first is the default.
std::span<const sSceneEntry> Scenes();
/// Null if there is no such scene.
const sSceneEntry* FindScene(std::string_view name);

std::unique_ptr<iScene> CreateAsteroidsScene();
std::unique_ptr<iScene> CreateViewerScene();
std::unique_ptr<iScene> CreateRectangleScene();
std::unique_ptr<iScene> CreateSwarmScene();
std::unique_ptr<iScene> CreateDeferredScene();
std::unique_ptr<iScene> CreateCrowdScene();
std::unique_ptr<iScene> CreateStreamingScene();
std::unique_ptr<iScene> CreateShapesScene();
std::unique_ptr<iScene> CreateShadowsScene();
std::unique_ptr<iScene> CreatePostprocessScene();
std::unique_ptr<iScene> CreateGlassScene();
std::unique_ptr<iScene> CreateSkinningScene();
std::unique_ptr<iScene> CreateSpritesScene();
std::unique_ptr<iScene> CreateParticlesScene();

} // namespace mygame
