#include "ModelMaterials.h"

#include <Dihedral/Shaders/Depth.h>
#include <Dihedral/Shaders/DepthCutOut.h>
#include <Dihedral/Shaders/Lit.h>
#include <Dihedral/Shaders/LitDetailed.h>

#include <algorithm>
#include <array>

namespace dihedral::Internal {
namespace {

// White only lets a map through. Without that map it would light up the whole surface.
glm::vec3 FactorOf(const glm::vec3& factor, const sTextureMap& map, const sPlacedTexture& found) {
    return factor == glm::vec3(1) && !map.name.empty() && found.texture == nullptr ? glm::vec3(0) : factor;
}

Shaders::LitMaterial ConstantsOf(const sMaterialData& material, const sMaterialTextures& textures) {
    Shaders::LitMaterial constants;
    constants.baseColor = {material.diffuse, material.opacity};
    // An exponent of 0 would spread the highlight evenly over every lit face.
    constants.specular =
        material.shininess > 0 ? FactorOf(material.specular, material.specularMap, textures.specular) : glm::vec3(0);
    constants.shininess = std::max(material.shininess, 1.0f);
    constants.emissive = FactorOf(material.emissive, material.emissiveMap, textures.emissive);
    constants.alphaCutoff = !material.opacityMap.path.empty() && material.opacity >= 1 ? cutOutAlpha : 0;
    constants.normalStrength = NormalsOf(material).strength;
    constants.baseColorMapAlpha = textures.opacity.texture != nullptr ? 0.0f : 1.0f;
    constants.baseColorPlacement = textures.baseColor.placement;
    constants.normalPlacement = textures.normal.placement;
    constants.specularPlacement = textures.specular.placement;
    constants.emissivePlacement = textures.emissive.placement;
    constants.opacityPlacement = textures.opacity.placement;
    return constants;
}

} // namespace

cResult MakeLitMaterial(const sMaterialData& source, const sMaterialTextures& textures, const cRenderState& renderState,
                        std::string_view name, cSharedMaterials& shared, SharedMaterial& material) {
    const bool isDetailed = textures.specular.texture != nullptr || textures.emissive.texture != nullptr ||
                            textures.opacity.texture != nullptr;
    const std::array<sNamedMap, 5> maps{{{"baseColorMap", textures.baseColor},
                                         {"normalMap", textures.normal},
                                         {"specularMap", textures.specular},
                                         {"emissiveMap", textures.emissive},
                                         {"opacityMap", textures.opacity}}};
    return shared.Find(
        {isDetailed ? Shaders::LitDetailed : Shaders::Lit, renderState, name, ConstantsOf(source, textures), maps},
        material);
}

cResult MakeCasterMaterial(const sMaterialData& source, const sMaterialTextures& textures, eCull cull,
                           std::string_view name, cSharedMaterials& shared, SharedMaterial& material) {
    // Without a name of their own, all solid casters are one material.
    if (source.opacity >= 1 && source.opacityMap.path.empty())
        return shared.Find({Shaders::Depth, {.cull = cull}, {}}, material);
    const sPlacedTexture& map = textures.opacity.texture != nullptr ? textures.opacity : textures.baseColor;
    const Shaders::DepthCutOutMaterial constants{.uvScale = {map.placement.x, map.placement.y},
                                                 .uvOffset = {map.placement.z, map.placement.w},
                                                 .alphaCutoff = cutOutAlpha / source.opacity};
    const std::array<sNamedMap, 1> maps{{{"baseColorMap", map}}};
    return shared.Find({Shaders::DepthCutOut, {.cull = cull}, name, constants, maps}, material);
}

} // namespace dihedral::Internal
