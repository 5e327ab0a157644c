#pragma once

#include <Dihedral/Engine/Geometry/sMeshData.h>

#include <glm/mat4x4.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace dihedral::Benchmark {

constexpr std::uint32_t frameWidth = 1280;
constexpr std::uint32_t frameHeight = 720;
constexpr std::uint32_t shadowMapSide = 1024;
constexpr std::uint32_t smallBlockVectors = 4;
constexpr std::uint32_t largeBlockVectors = 256;
/// A material's own constants: a tint for the fragment shader, and a scale and offset of UVs for the vertex shader.
constexpr std::uint32_t surfaceVectors = 2;
constexpr std::uint32_t boneCount = 41;
/// Constants that change before each object cycle through this many blocks for each material. They stay in the cache,
/// as a pose does that a game has just worked out.
constexpr std::uint32_t blockCount = 16;

/// A FineBall takes 64 KiB.
enum class eShape : std::uint8_t { Cube, Quad, Rock, Ball, FineBall, DenseBall };

enum class eShading : std::uint8_t {
    Plain,     ///< Each material is a program of its own, of which there are eight.
    Textured,  ///< Each material is a texture.
    Shadowed,  ///< The same, lit, after a shadow pass.
    Constants, ///< One material, whose constants change before each object.
    Surface,   ///< Each material is a texture and constants of its own.
    Skinned,   ///< The same, with new bone matrices among the constants before each object.
};

/// As a count of meshes or materials.
constexpr std::uint32_t onePerObject = 0;

struct sRecipe {
    std::uint32_t objects = 0;
    std::uint32_t meshes = 1;
    std::uint32_t materials = 1;
    eShape shape = eShape::Cube;
    eShading shading = eShading::Plain;
    std::uint32_t cellPixels = 4; ///< Each object has a cell of a grid to itself, so no two can tie in depth.
    std::uint32_t textureSide = 16;
    std::uint32_t blockVectors = smallBlockVectors;
    float views = 1;                 ///< How many pictures' worth of area the grid covers.
    bool meshesOwnMaterials = false; ///< A mesh is always drawn with the same material.
    bool isBlended = false;          ///< So the objects must keep their order.
    bool hasPrepass = false;         ///< Depth is drawn first, and then colour where the depth is equal.
    bool isStatic = false;           ///< The objects may stay on the GPU.
    bool rewritesMeshes = false;
    bool recreatesMeshes = false;
    bool rewritesTextures = false;

    /// With `factor` times the objects, and the meshes and materials where there are several. Programs stay as many.
    /// The work of a lone object is its texture, so that gets `factor` times the area.
    sRecipe Scaled(std::uint32_t factor) const;
    bool HasTextures() const { return shading != eShading::Plain && shading != eShading::Constants; }
    bool HasSurfaces() const { return shading == eShading::Surface || shading == eShading::Skinned; }
    bool ChangesConstants() const { return shading == eShading::Constants || shading == eShading::Skinned; }
    bool HasConstants() const { return HasSurfaces() || ChangesConstants(); }
    bool HasDepthPass() const { return hasPrepass || shading == eShading::Shadowed; }
};

/// What a game holds for each object.
struct sPlacement {
    glm::mat4 transform{1};
    glm::vec4 color{1};
};

struct sLook {
    std::uint32_t mesh = 0;
    std::uint32_t material = 0;
};

/// What every contender draws. The objects are in shuffled order.
struct sScene {
    explicit sScene(const sRecipe& wanted);

    /// Whether the bounding sphere of an object with this centre reaches into the view.
    bool IsInView(const glm::vec4& center) const;
    sScene VisiblePart() const;
    /// Which block of constants an object is drawn with.
    std::size_t BlockOf(std::size_t object) const {
        const std::size_t material = looks[object].material;
        return recipe.ChangesConstants() ? material * blockCount + object % blockCount : material;
    }
    std::span<const glm::vec4> Block(std::size_t index) const {
        return std::span(blocks).subspan(index * recipe.blockVectors, recipe.blockVectors);
    }

    sRecipe recipe; ///< With real counts in place of onePerObject, and the size of the shading's own block.
    std::vector<sPlacement> placements;
    std::vector<sLook> looks;
    /// Contenders start with the first version of each. Only a scene that rewrites them has the second.
    std::array<std::vector<sMeshData>, 2> meshes;
    std::array<std::vector<std::vector<std::uint32_t>>, 2> textures; ///< RGBA8Srgb.
    std::vector<glm::vec4> blocks;
    glm::mat4 view{1};
    glm::mat4 projection{1};
    glm::mat4 sunView{1};
    glm::mat4 sunProjection{1};
};

} // namespace dihedral::Benchmark
