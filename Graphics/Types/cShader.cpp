#include <Dihedral/Engine/Files.h>
#include <Dihedral/Engine/Shaders/sShaderPackage.h>
#include <Dihedral/Graphics/cShader.h>

#include <algorithm>
#include <bit>
#include <cstring>

namespace dihedral {
namespace {

sConstantDescription DescribeMember(const sShaderMember& member, std::span<const std::byte> defaults) {
    sConstantDescription constant{member.name, member.scalar, member.rows, member.columns, member.elements};
    for (std::uint32_t value = 0; !defaults.empty() && value < member.ValueCount(); ++value) {
        std::uint32_t bits = 0;
        std::memcpy(&bits, &defaults[member.OffsetOf(value)], sizeof bits);
        constant.defaults.push_back(member.scalar == eScalar::Float ? static_cast<double>(std::bit_cast<float>(bits))
                                    : member.scalar == eScalar::Int
                                        ? static_cast<double>(static_cast<std::int32_t>(bits))
                                        : static_cast<double>(bits));
    }
    return constant;
}

} // namespace

cResult cShader::Load(const std::filesystem::path& path) {
    return CatchOutOfMemory([&]() -> cResult {
        constexpr std::uint64_t largestShaderFile = 64 << 20;
        auto loaded = std::make_shared<sLoaded>(sLoaded{Anchor(path)});
        DIHEDRAL_TRY(ReadWholeFile(path, largestShaderFile, loaded->bytes));
        sShaderPackage package;
        DIHEDRAL_TRY(DecodeShaderPackage(loaded->bytes, package).Within(path));
        m_loaded = std::move(loaded);
        return {};
    });
}

cResult cShader::Describe(sShaderDescription& description) const {
    return CatchOutOfMemory([&]() -> cResult {
        sShaderPackage package;
        DIHEDRAL_TRY(DecodeShaderPackage(Bytes(), package));
        sShaderDescription made{package.name};
        const auto block = std::ranges::find(package.blocks, eBlockScope::Material, &sShaderBlock::scope);
        for (const sShaderMember& member : package.materialMembers)
            made.constants.push_back(DescribeMember(member, block->defaults));
        for (const sShaderResource& resource : package.resources) {
            if (resource.kind <= eShaderResource::ShadowTexture)
                made.textures.push_back({resource.name, resource.textureType, resource.scalar,
                                         resource.kind == eShaderResource::ShadowTexture,
                                         resource.defaultTexture != eDefaultTexture::None});
            else
                (resource.kind == eShaderResource::Image ? made.images : made.buffers).push_back(resource.name);
        }
        description = std::move(made);
        return {};
    });
}

} // namespace dihedral
