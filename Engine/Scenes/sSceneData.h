#pragma once

#include <Dihedral/Engine/Images/sImage.h>
#include <Dihedral/Engine/Meshes/sMeshDescriptor.h>
#include <Dihedral/Engine/Scenes/sRigData.h>

#include <glm/mat3x2.hpp>

namespace dihedral {

/// Directions are fractions of 32,767, and the colour is linear and a fraction of 65,535.
struct sSceneVertex {
    glm::vec3 position{0};
    std::array<std::int16_t, 4> normal{};  ///< Zero for points and lines that have none, which are not lit.
    std::array<std::int16_t, 4> tangent{}; ///< As sVertex::tangent. Zero if there is no normal map to need it.
    std::array<std::uint16_t, 4> color{0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF};
    std::array<glm::vec2, 2> uvs{}; ///< v points down.

    bool operator==(const sSceneVertex&) const = default;
};

/// What moves one vertex.
struct sVertexMotion {
    std::array<std::uint16_t, 4> joints{};  ///< Of the node's skin.
    std::array<std::uint16_t, 4> weights{}; ///< Fractions of 65,535. With the further ones, they add up to 1.
    /// Where its share of sPrimitiveData::deformations starts. That holds (joint, weight, 0, 0) for each further joint,
    /// and then, for each morph target that moves it, (position, target), (normal, 0) and (tangent, 0) to add.
    std::uint32_t firstDeformation = 0;
    std::uint16_t furtherJoints = 0;
    std::uint16_t morphs = 0;

    bool operator==(const sVertexMotion&) const = default;
};

/// Geometry of one material.
struct sPrimitiveData {
    std::vector<sSceneVertex> vertices{};
    std::vector<std::uint32_t> indices{};
    eTopology topology = eTopology::Triangles; ///< Or Lines, or Points.
    std::uint32_t material = 0;
    std::uint32_t jointCount = 0;         ///< Above each joint that it names, and 0 unless it is skinned.
    std::uint32_t targetCount = 0;        ///< Of its morph targets.
    std::vector<sVertexMotion> motions{}; ///< For each vertex, if it has joints or targets.
    std::vector<glm::vec4> deformations{};

    bool operator==(const sPrimitiveData&) const = default;
};

/// An image, as one kind of map needs it.
struct sSceneImage {
    std::string name{};
    std::filesystem::path path{}; ///< If it was read from a file of its own.
    /// The same for equal images that are used alike, whichever files hold them. 0 makes no such promise.
    std::uint64_t key = 0;
    eImageContent content = eImageContent::Color;
    eAlpha alpha = eAlpha::Independent; ///< Independent if no map reads it.
    bool wantsMips = true;
    sImage pixels{}; ///< Empty if it was not read.

    bool operator==(const sSceneImage&) const = default;
};

enum class eMapWrap : std::uint8_t { Repeat, Mirror, Clamp };

struct sPbrMap {
    std::uint32_t image = noIndex;
    std::uint32_t uvSet = 0;  ///< 0 or 1.
    glm::mat3x2 transform{1}; ///< The image is read at `transform * vec3(uv, 1)`.
    eMapWrap wrapU = eMapWrap::Repeat;
    eMapWrap wrapV = eMapWrap::Repeat;
    bool isNearest = false;
    bool isMipNearest = false;

    bool operator==(const sPbrMap&) const = default;
};

enum class eAlphaMode : std::uint8_t { Opaque, Mask, Blend };

/// glTF's material, with its defaults. Colours are linear, and factors multiply their maps.
struct sPbrMaterial {
    std::string name{};
    glm::vec4 baseColor{1};
    float metallic = 1;
    float roughness = 1;
    glm::vec3 emissive{0};
    float normalScale = 1;
    float occlusionStrength = 1;
    float transmission = 0; ///< The share of the diffuse light that passes through instead.
    eAlphaMode alphaMode = eAlphaMode::Opaque;
    float alphaCutoff = 0.5f;
    bool isDoubleSided = false;
    bool isUnlit = false;
    /// Then `specular` takes the place of `metallic`, and `surfaceMap` holds specular colour and, in alpha, gloss.
    bool isSpecularGlossiness = false;
    glm::vec3 specular{1};
    sPbrMap baseColorMap{};
    sPbrMap surfaceMap{}; ///< Roughness in green, and metalness in blue.
    sPbrMap normalMap{};
    sPbrMap occlusionMap{};
    sPbrMap emissiveMap{};

    bool operator==(const sPbrMaterial&) const = default;
};

inline constexpr std::array pbrMaps{&sPbrMaterial::baseColorMap, &sPbrMaterial::surfaceMap, &sPbrMaterial::normalMap,
                                    &sPbrMaterial::occlusionMap, &sPbrMaterial::emissiveMap};

/// What a glTF file holds, ready to upload.
struct sSceneData {
    sRigData rig{};
    std::vector<sPrimitiveData> primitives{};
    std::vector<sPbrMaterial> materials{};
    std::vector<sSceneImage> images{};

    bool operator==(const sSceneData&) const = default;
};

} // namespace dihedral
