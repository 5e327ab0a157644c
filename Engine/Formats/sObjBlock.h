#pragma once

#include <Dihedral/Engine/Geometry/sCorner.h>
#include <Dihedral/Engine/cResult.h>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <span>
#include <string_view>
#include <vector>

namespace dihedral {

/// A negative index is stored as this plus its distance from the block's first element.
inline constexpr std::uint32_t relativeIndexOrigin = 0xC000'0000;

/// Whole lines of an OBJ file, and what they say. A block is parsed knowing nothing of those before it, so its
/// lines count from 0.
struct sObjBlock {
    struct sFace {
        std::uint32_t cornerCount;
        std::uint32_t line;
    };
    enum class eDirective : std::uint8_t { Library, Material, Group, Smoothing };
    struct sDirective {
        eDirective kind;
        std::uint32_t facesBefore;
        std::uint32_t line;
        std::string_view name;
        std::uint32_t smoothingGroup;
    };

    std::vector<char> text; ///< Ready for cScanner up to `textSize`.
    std::size_t textSize = 0;

    std::vector<glm::vec3> positions;
    std::vector<glm::vec4> colors;    ///< As written. It stops at the last position that has one.
    std::vector<std::uint32_t> paint; ///< ZBrush's colours, as 0xMMRRGGBB.
    std::vector<glm::vec3> normals;
    std::vector<glm::vec2> uvs;
    std::vector<sCorner> cornerStorage;
    std::span<sCorner> corners;
    std::vector<sFace> faces;
    std::vector<sDirective> directives;
    sCorner countsNeeded;        ///< One more than the highest index of each kind.
    std::uint32_t lineCount = 0; ///< After a failure, the line that failed.
    std::uint32_t lineWithZeroIndex = noIndex;
    bool hasUnusableNormal = false;
    cResult result;
};

void ParseObjBlock(sObjBlock& block, bool positionsOnly);

} // namespace dihedral
