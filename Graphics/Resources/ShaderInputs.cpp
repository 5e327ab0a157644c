#include "ShaderInputs.h"

#include "sBufferState.h"
#include "sTextureState.h"

#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

namespace dihedral::Internal {
namespace {

std::optional<std::uint32_t> BitsOf(double number, eScalar scalar) {
    if (scalar == eScalar::Float) {
        const bool fits = !std::isfinite(number) || std::abs(number) <= std::numeric_limits<float>::max();
        return fits ? std::optional(std::bit_cast<std::uint32_t>(static_cast<float>(number))) : std::nullopt;
    }
    const double lowest = scalar == eScalar::Int ? INT32_MIN : 0;
    const bool fits = number >= lowest && number <= lowest + UINT32_MAX && number == std::floor(number);
    return fits ? std::optional(static_cast<std::uint32_t>(static_cast<std::int64_t>(number))) : std::nullopt;
}

std::string_view KindOf(const sShaderResource& resource) {
    return IsBuffer(resource) ? "buffer" : resource.kind == eShaderResource::Image ? "image" : "texture";
}

} // namespace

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
    DIHEDRAL_TRY(texture.CheckView(bound.view));
    if (const eTextureType type = texture.ShapeOf(bound.view).type; type != declared.textureType)
        return mismatch("it is ", NameOf(type), ", and the shader declares ", NameOf(declared.textureType));
    if ((texture.samples > 1) != declared.isMultisampled)
        return mismatch("it has ", texture.samples, " samples, and the shader ",
                        declared.isMultisampled ? "declares a" : "declares no", " sampler2DMS");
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
    return {};
}

cResult FindResource(const sShaderPackage& package, std::string_view kind, std::string_view name,
                     const sResourceBinding& bound, std::size_t& index) {
    DIHEDRAL_TRY(CheckUsable(bound.resource.get(), kind).Within('\'', name, '\''));
    for (index = 0; index < package.resources.size(); ++index) {
        if (const sShaderResource& declared = package.resources[index];
            declared.name == name && KindOf(declared) == kind)
            return CheckResource(declared, bound);
    }
    std::string used;
    for (const sShaderResource& resource : package.resources)
        used += Concat(used.empty() ? "; it uses " : ", ", KindOf(resource), " '", resource.name, '\'');
    return cResult::Failure(Checks::unknownName, "shader '", package.name, "' uses no ", kind, " named '", name, '\'',
                            used);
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

cResult WriteMember(const sShaderPackage& package, std::string_view name, cConstantValue value,
                    std::span<std::byte> block) {
    const auto member = std::ranges::find(package.materialMembers, name, &sShaderMember::name);
    if (member == package.materialMembers.end()) {
        constexpr std::size_t longestList = 400;
        std::string known =
            package.materialMembers.empty() && !block.empty() ? "; build it again, so that it lists them" : "";
        for (const sShaderMember& other : package.materialMembers) {
            if (known.size() < longestList)
                known += Concat(known.empty() ? "; it has " : ", ", other.name);
        }
        return cResult::Failure(Checks::unknownName, "shader '", package.name, "' has no constant named '", name, '\'',
                                known);
    }
    if (value.Count() != member->ValueCount())
        return cResult::Failure(Checks::constantsMismatch, '\'', name, "' takes ", member->ValueCount(),
                                " values, not ", value.Count());
    for (std::uint32_t i = 0; i < member->ValueCount(); ++i) {
        const std::optional<std::uint32_t> bits = BitsOf(value[i], member->scalar);
        if (!bits)
            return cResult::Failure(Checks::constantsMismatch, '\'', name, "' is ", NameOf(member->scalar),
                                    ", which cannot hold ", value[i]);
        std::memcpy(&block[member->OffsetOf(i)], &*bits, sizeof *bits);
    }
    return {};
}

std::string_view NameOf(eScalar scalar) {
    return scalar == eScalar::Float ? "float" : scalar == eScalar::Int ? "int" : "uint";
}

} // namespace dihedral::Internal
