#include "Scenes.h"

#include <array>

namespace mygame {

std::span<const sSceneEntry> Scenes() {
    static constexpr std::array scenes{
        sSceneEntry{.name = "asteroids", .create = CreateAsteroidsScene, .usesObjects = true, .isInteractive = true},
        sSceneEntry{.name = "swarm", .create = CreateSwarmScene, .usesModel = true, .usesObjects = true},
        sSceneEntry{.name = "crowd", .create = CreateCrowdScene, .samples = 4, .usesModel = true, .usesObjects = true},
        sSceneEntry{.name = "viewer", .create = CreateViewerScene, .isInteractive = true},
        sSceneEntry{.name = "rectangle", .create = CreateRectangleScene},
        sSceneEntry{.name = "deferred", .create = CreateDeferredScene, .usesObjects = true},
        sSceneEntry{.name = "streaming", .create = CreateStreamingScene, .samples = 4, .usesObjects = true},
        sSceneEntry{.name = "shapes", .create = CreateShapesScene, .samples = 4},
        sSceneEntry{.name = "shadows", .create = CreateShadowsScene, .samples = 4},
        sSceneEntry{.name = "postprocess", .create = CreatePostprocessScene},
        sSceneEntry{.name = "glass", .create = CreateGlassScene, .samples = 4},
        sSceneEntry{.name = "skinning", .create = CreateSkinningScene, .samples = 4},
        sSceneEntry{.name = "sprites", .create = CreateSpritesScene, .usesObjects = true},
        sSceneEntry{.name = "particles", .create = CreateParticlesScene, .usesObjects = true},
    };
    return scenes;
}

const sSceneEntry* FindScene(std::string_view name) {
    for (const sSceneEntry& scene : Scenes()) {
        if (scene.name == name)
            return &scene;
    }
    return nullptr;
}

} // namespace mygame
