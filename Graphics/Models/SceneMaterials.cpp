#include "SceneMaterials.h"

#include "ModelMaterials.h"

#include <Dihedral/Shaders/Depth.h>
#include <Dihedral/Shaders/MovingCutOutDepth.h>
#include <Dihedral/Shaders/MovingDepth.h>
#include <Dihedral/Shaders/MovingPbr.h>
#include <Dihedral/Shaders/SceneCutOutDepth.h>
#include <Dihedral/Shaders/ScenePbr.h>

namespace dihedral::Internal {
namespace {

glm::vec4 AxesOf(const sPbrMap& map) {
    return {map.transform[0], map.transform[1]};
}

glm::vec3 ShiftOf(const sPbrMap& map) {
    return {map.transform[2], map.uvSet};
}

Shaders::ScenePbrMaterial PbrConstantsOf(const sPbrMaterial& material) {
    return {.baseColor = material.baseColor,
            .emissive = material.emissive,
            .metallic = material.metallic,
            .specular = material.specular,
            .roughness = material.roughness,
            .normalScale = material.normalScale,
            .occlusionStrength = material.occlusionStrength,
            .transmission = material.isUnlit ? 0 : material.transmission,
            .alphaCutoff = material.alphaMode == eAlphaMode::Mask ? material.alphaCutoff : 0,
            .isBlended = material.alphaMode == eAlphaMode::Blend,
            .isUnlit = material.isUnlit,
            .isSpecularGlossiness = material.isSpecularGlossiness,
            .baseColorAxes = AxesOf(material.baseColorMap),
            .baseColorShift = ShiftOf(material.baseColorMap),
            .surfaceAxes = AxesOf(material.surfaceMap),
            .surfaceShift = ShiftOf(material.surfaceMap),
            .normalAxes = AxesOf(material.normalMap),
            .normalShift = ShiftOf(material.normalMap),
            .occlusionAxes = AxesOf(material.occlusionMap),
            .occlusionShift = ShiftOf(material.occlusionMap),
            .emissiveAxes = AxesOf(material.emissiveMap),
            .emissiveShift = ShiftOf(material.emissiveMap)};
}

sPlacedTexture TextureOf(const sPbrMap& map, const sSceneResources& resources) {
    if (map.image == noIndex)
        return {};
    const auto wrap = [](eMapWrap given) {
        return given == eMapWrap::Clamp ? eWrap::Clamp : given == eMapWrap::Mirror ? eWrap::Mirror : eWrap::Repeat;
    };
    const bool isMipNearest = map.isMipNearest || resources.images[map.image].alpha == eAlpha::CutOut;
    return {.texture = resources.textures[map.image].get(),
            .sampler = {.filter = map.isNearest ? eFilter::Nearest : eFilter::Linear,
                        .mipFilter = isMipNearest ? eFilter::Nearest : eFilter::Linear,
                        .wrap = wrap(map.wrapU),
                        .wrapV = wrap(map.wrapV)}};
}

// `recipe` is that of the surface.
cResult MakeSceneCaster(const sPbrMaterial& source, sMaterialRecipe recipe, cSharedMaterials& shared,
                        SharedMaterial& caster) {
    const bool moves = recipe.buffer != nullptr;
    recipe.renderState = {.cull = recipe.renderState.cull};
    if (source.alphaMode == eAlphaMode::Opaque)
        return shared.Find({moves ? Shaders::MovingDepth : Shaders::Depth,
                            recipe.renderState,
                            {},
                            {},
                            {},
                            recipe.bufferName,
                            recipe.buffer},
                           caster);
    const Shaders::SceneCutOutDepthMaterial constants{
        .axes = AxesOf(source.baseColorMap),
        .shift = ShiftOf(source.baseColorMap),
        .alpha = source.baseColor.a,
        .alphaCutoff = source.alphaMode == eAlphaMode::Mask ? source.alphaCutoff : cutOutAlpha};
    recipe.shader = moves ? Shaders::MovingCutOutDepth : Shaders::SceneCutOutDepth;
    recipe.constants = constants;
    recipe.maps = recipe.maps.first(1);
    return shared.Find(recipe, caster);
}

} // namespace

cResult MakeSceneMaterials(const sPbrMaterial& source, bool moves, const sSceneResources& resources,
                           cSharedMaterials& shared, sSceneMaterials& materials) {
    const Shaders::ScenePbrMaterial constants = PbrConstantsOf(source);
    const std::array<sNamedMap, 5> maps{{{"baseColorMap", TextureOf(source.baseColorMap, resources)},
                                         {"surfaceMap", TextureOf(source.surfaceMap, resources)},
                                         {"normalMap", TextureOf(source.normalMap, resources)},
                                         {"occlusionMap", TextureOf(source.occlusionMap, resources)},
                                         {"emissiveMap", TextureOf(source.emissiveMap, resources)}}};
    sMaterialRecipe recipe{moves ? Shaders::MovingPbr : Shaders::ScenePbr,
                           resources.renderState,
                           source.name,
                           constants,
                           maps,
                           "ModelDeformations",
                           moves ? &resources.deformations : nullptr};
    cRenderState& state = recipe.renderState;
    if (source.isDoubleSided)
        state.cull = eCull::None;
    if (constants.transmission <= cutOutAlpha)
        DIHEDRAL_TRY(MakeSceneCaster(source, recipe, shared, materials.caster));

    materials.isTransparent = source.alphaMode == eAlphaMode::Blend || constants.transmission > 0;
    if (materials.isTransparent) {
        state.blend = sBlend::Premultiplied();
        state.depthWrite = false;
    }
    materials.sides.resize(materials.isTransparent && state.cull == eCull::None ? 2 : 1);
    for (SharedMaterial& side : materials.sides) {
        if (materials.sides.size() == 2)
            state.cull = &side == materials.sides.data() ? eCull::Front : eCull::Back;
        DIHEDRAL_TRY(shared.Find(recipe, side));
    }
    return {};
}

} // namespace dihedral::Internal
