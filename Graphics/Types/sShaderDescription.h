#pragma once

#include <Dihedral/Engine/Images/sImage.h>

#include <string>
#include <vector>

namespace dihedral {

/// A number, vector or matrix of the Material block, or an array of them.
struct sConstantDescription {
    std::string name{};              ///< For cMaterial::SetConstant. Inside structs it is such as layers[1].tint.
    eScalar scalar = eScalar::Float; ///< A bool is a Uint.
    std::uint32_t rows = 1;          ///< The components of a vector, or of one column.
    std::uint32_t columns = 1;
    std::uint32_t elements = 1;
    std::vector<double> defaults{}; ///< One for each scalar, or none if the block has no defaults.
};

/// A texture that the shader samples.
struct sTextureDescription {
    std::string name{};
    eTextureType type = eTextureType::Texture2D;
    eScalar scalar = eScalar::Float;
    bool isShadow = false;
    bool hasDefault = false;
};

/// What a material can set for a shader. What no stage reads is left out.
struct sShaderDescription {
    std::string name{};
    std::vector<sConstantDescription> constants{};
    std::vector<sTextureDescription> textures{};
    std::vector<std::string> buffers{};
    std::vector<std::string> images{};
};

} // namespace dihedral
