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
constexpr std::uint32_t blockCount = 16;

enum class eShape : std::uint8_t { Cube, Rock, Ball, DenseBall };

enum class eShading : std::uint8_t {
    Plain,     ///< Each material is a program of its own, of which there are eight.
    Textured,  ///< Each material is a texture.
    Shadowed,  ///< The same, lit, after a shadow pass.
    Constants, ///< One material, whose constants change before each object.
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
    float views = 1; ///< How many pictures' worth of area the grid covers.
    bool isBlended = false;
    bool isStatic = false; ///< The objects may stay on the GPU.
    bool rewritesMeshes = false;
    bool rewritesTextures = false;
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

    /// Without the objects whose bounding spheres are out of view.
    sScene VisiblePart() const;
    bool KeepsOrder() const { return recipe.isBlended || recipe.shading == eShading::Constants; }
    /// The constants that come before an object.
    std::span<const glm::vec4> Block(std::size_t object) const {
        return std::span(blocks).subspan(object % blockCount * recipe.blockVectors, recipe.blockVectors);
    }

    sRecipe recipe; ///< With real counts in place of onePerObject.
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
