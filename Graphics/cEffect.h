#pragma once

#include <Dihedral/Graphics/cRenderState.h>
#include <Dihedral/Graphics/cResource.h>
#include <Dihedral/Graphics/cShader.h>

#include <string_view>

namespace dihedral {

/// Only the shader is required.
struct sEffectDescriptor {
    std::string_view name{}; ///< By default the shader's.
    cShader shader{};
    cRenderState renderState{};
};

/// A shader and a render state. Effects with the same shader share one compiled program.
class cEffect : public cUploadableResource {
public:
    cEffect() = default;

    /// The first effect with a shader has the driver compile it, so make effects while loading.
    cResult Initialize(const sEffectDescriptor& descriptor);

    /// Later draws use this effect, with the shader's default constants and textures, until the next Bind. It calls no
    /// graphics API, so binding before every draw costs next to nothing.
    void Bind() const;
};

} // namespace dihedral
