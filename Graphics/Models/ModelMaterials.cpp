#include "ModelMaterials.h"

#include <Dihedral/Shaders/Depth.h>
#include <Dihedral/Shaders/DepthCutOut.h>
#include <Dihedral/Shaders/Lit.h>
#include <Dihedral/Shaders/LitDetailed.h>

#include <algorithm>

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

cResult StartMaterial(const cShader& shader, const cRenderState& renderState, std::string_view name,
                      cMaterial& material) {
    cEffect effect;
    DIHEDRAL_TRY(effect.Initialize({.shader = shader, .renderState = renderState}));
    return material.Initialize(effect, name);
}

cResult SetMap(cMaterial& material, std::string_view name, const sPlacedTexture& map) {
    return map.texture != nullptr ? material.SetTexture(name, *map.texture, map.sampler) : cResult{};
}

} // namespace

cResult MakeLitMaterial(const sMaterialData& source, const sMaterialTextures& textures, const cRenderState& renderState,
                        std::string_view name, cMaterial& material) {
    const bool isDetailed = textures.specular.texture != nullptr || textures.emissive.texture != nullptr ||
                            textures.opacity.texture != nullptr;
    DIHEDRAL_TRY(StartMaterial(isDetailed ? Shaders::LitDetailed : Shaders::Lit, renderState, name, material));
    DIHEDRAL_TRY(material.SetConstants(ConstantsOf(source, textures)));
    DIHEDRAL_TRY(SetMap(material, "baseColorMap", textures.baseColor));
    DIHEDRAL_TRY(SetMap(material, "normalMap", textures.normal));
    DIHEDRAL_TRY(SetMap(material, "specularMap", textures.specular));
    DIHEDRAL_TRY(SetMap(material, "emissiveMap", textures.emissive));
    return SetMap(material, "opacityMap", textures.opacity);
}

cResult MakeCasterMaterial(const sMaterialData& source, const sMaterialTextures& textures, eCull cull,
                           std::string_view name, cMaterial& material) {
    const bool usesAlpha = source.opacity < 1 || !source.opacityMap.path.empty();
    DIHEDRAL_TRY(StartMaterial(usesAlpha ? Shaders::DepthCutOut : Shaders::Depth, {.cull = cull}, name, material));
    if (!usesAlpha)
        return {};
    const sPlacedTexture& map = textures.opacity.texture != nullptr ? textures.opacity : textures.baseColor;
    DIHEDRAL_TRY(material.SetConstants(Shaders::DepthCutOutMaterial{.uvScale = {map.placement.x, map.placement.y},
                                                                    .uvOffset = {map.placement.z, map.placement.w},
                                                                    .alphaCutoff = cutOutAlpha / source.opacity}));
    return SetMap(material, "baseColorMap", map);
}

} // namespace dihedral::Internal
