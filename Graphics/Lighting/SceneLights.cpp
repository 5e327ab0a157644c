#include <Dihedral/Graphics/SceneLights.h>

#include <glm/geometric.hpp>

#include <utility>

namespace dihedral {

std::size_t AddSceneLights(const cPose& pose, const glm::mat4& transform, Shaders::LitLighting& lighting,
                           float whiteLux) {
    std::size_t leftOut = 0;
    const float scale = glm::length(transform[0]);
    bool hasSun = false;
    for (const sSceneLight& light : pose.Rig().Data().lights) {
        if (!pose.IsShown(light.node))
            continue;
        const glm::mat4 place = transform * pose.NodeMatrix(light.node);
        const glm::vec3 direction = -place[2], color = light.intensity / whiteLux;
        if (light.kind == eLightKind::Directional && !std::exchange(hasSun, true)) {
            lighting.sunDirection = direction;
            lighting.sunColor = color;
        } else if (light.kind != eLightKind::Directional &&
                   static_cast<std::size_t>(lighting.lightCount) < lighting.lights.size()) {
            lighting.lights[lighting.lightCount++] = {.position = place[3],
                                                      .range = light.range * scale,
                                                      .color = color * (scale * scale),
                                                      .innerAngle = light.innerAngle,
                                                      .direction =
                                                          light.kind == eLightKind::Spot ? direction : glm::vec3(0),
                                                      .outerAngle = light.outerAngle};
        } else {
            ++leftOut;
        }
    }
    return leftOut;
}

} // namespace dihedral
