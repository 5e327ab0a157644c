#include "ShaderInputs.h"

#include "sBufferState.h"
#include "sTextureState.h"

namespace dihedral::Internal {

cResult CheckResource(const sShaderResource& declared, const sResourceBinding& bound) {
    const auto mismatch = [&](const auto&... why) {
        return cResult::Failure(Checks::resourceMismatch, bound.resource->Label(), " cannot be '", declared.name,
                                "': ", why...);
    };
    if (IsBuffer(declared)) {
        const auto& buffer = static_cast<const sBufferState&>(*bound.resource);
        return buffer.size >= declared.minimumBytes
                   ? cResult{}
                   : mismatch("it has ", buffer.size, " bytes, and the shader needs at least ", declared.minimumBytes);
    }

    const auto& texture = static_cast<const sTextureState&>(*bound.resource);
    const sFormatInfo& format = Describe(texture.shape.format);
    if (texture.shape.type != declared.textureType)
        return mismatch("it is ", NameOf(texture.shape.type), ", and the shader declares ",
                        NameOf(declared.textureType));
    if (format.scalar != declared.scalar)
        return mismatch("it is ", format.name, ", and the shader reads ", NameOf(declared.scalar), " values");
    if (declared.kind == eShaderResource::ShadowTexture && !format.isDepth)
        return mismatch("it is ", format.name, ", and a shadow sampler needs a depth format");
    if (declared.kind != eShaderResource::Image)
        return {};
    if (!texture.isStorage)
        return mismatch("it was not initialised with .storage = true");
    if (texture.shape.format != declared.imageFormat)
        return mismatch("it is ", format.name, ", and the shader declares ", Describe(declared.imageFormat).name);
    return texture.CheckSubresource(bound.mip, 0);
}

cResult CheckConstants(const sShaderBlock* block, std::string_view blockName, const sBlockIdentity* given,
                       std::size_t givenSize) {
    if (block == nullptr)
        return cResult::Failure(Checks::constantsMismatch, "constants were given, but the shader uses no ", blockName,
                                " block");
    if (given == nullptr || given->layout != block->layout || givenSize != block->size)
        return cResult::Failure(Checks::constantsMismatch, "the constants (", givenSize,
                                " bytes) are not the struct generated for this shader's ", blockName, " block (",
                                block->size, " bytes)");
    return {};
}

std::string_view NameOf(eScalar scalar) {
    return scalar == eScalar::Float ? "float" : scalar == eScalar::Int ? "int" : "uint";
}

} // namespace dihedral::Internal
