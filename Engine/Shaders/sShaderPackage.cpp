#include <Dihedral/Engine/Shaders/sShaderPackage.h>

#include "../BinaryStreams.h"
#include "../FileContents.h"

#include <Dihedral/Engine/Hash.h>

#include <algorithm>

// A .shader file is the magic, the version, the fields in the order of TransferPackage, and a hash of all those.
// Numbers are little-endian. A string or a list starts with its length, in 32 bits.
namespace dihedral {

namespace {

constexpr std::uint64_t packageMagic = 0x0A52'4448'5348'4489; // "\x89" "DHSHDR\n"
constexpr std::uint32_t packageVersion = 2;
// Far above what the slots allow, and low enough that a wrong length cannot ask for much memory.
constexpr std::uint32_t packageListLimit = 256;

template <typename Stream, typename Package>
void TransferPackage(Stream& stream, Package& package, std::uint32_t version) {
    stream(package.name, package.readsVertexIndex, package.readsInstanceIndex, package.staysWithinBounds);
    if (version >= 2) {
        stream(package.isPlacedByCamera, package.recordLocation);
        for (auto& stage : package.mergingStages)
            stream(stage.hlsl, stage.glsl, stage.bytecode);
    }
    for (auto& stage : package.stages) {
        stream(stage.hlsl, stage.glsl);
        if (version >= 2)
            stream(stage.bytecode);
    }
    stream.List(package.inputs,
                [&](auto& input) { stream(input.name, input.location, input.scalar, input.components); });
    stream.List(package.outputs, [&](auto& output) { stream(output.location, output.scalar, output.components); });
    stream.List(package.blocks, [&](auto& block) {
        stream(block.name, block.scope, block.layout, block.slot, block.size, block.defaults);
    });
    stream.List(package.resources, [&](auto& resource) {
        stream(resource.name, resource.kind, resource.slot, resource.textureType, resource.scalar, resource.imageFormat,
               resource.defaultTexture, resource.minimumBytes);
        if (version >= 2)
            stream(resource.layerHalf);
    });
}

// Slots or locations, of which each can be taken once.
class cPackageSlots {
public:
    cPackageSlots(std::uint32_t first, std::uint32_t end) : m_free((1u << end) - (1u << first)) {}

    bool Take(std::uint32_t slot) {
        if (slot >= 32 || (m_free >> slot & 1) == 0)
            return false;
        m_free ^= 1u << slot;
        return true;
    }

private:
    std::uint32_t m_free;
};

template <typename... Parts>
cResult InvalidPackage(const Parts&... parts) {
    return cResult::Failure(eResult::InvalidFile, parts...);
}

cResult ValidatePackageStages(const sShaderPackage& package) {
    for (const sStageSource& stage : package.stages) {
        if (stage.hlsl.empty() != stage.glsl.empty())
            return InvalidPackage("a stage lacks one of its two languages");
    }
    const bool hasVertex = !package.Stage(eShaderStage::Vertex).glsl.empty();
    if (hasVertex == package.IsCompute() || (!hasVertex && !package.Stage(eShaderStage::Fragment).glsl.empty()))
        return InvalidPackage("the shader needs either a vertex stage, or a compute stage alone");
    return {};
}

cResult ValidatePackageBlocks(const sShaderPackage& package, std::uint32_t& objectBytes) {
    cPackageSlots slots(0, ShaderLimits::blockSlots);
    cPackageSlots scopes(0, static_cast<std::uint32_t>(eBlockScope::Object) + 1);
    for (const sShaderBlock& block : package.blocks) {
        const bool isObject = block.scope == eBlockScope::Object;
        const std::uint32_t limit = isObject ? ShaderLimits::objectBlockBytes : ShaderLimits::blockBytes;
        if (block.size == 0 || block.size % 16 != 0 || block.size > limit ||
            (!block.defaults.empty() && block.defaults.size() != block.size) ||
            (block.name == viewBlockName && block.size != sizeof(sViewConstants)))
            return InvalidPackage("block ", QuoteExcerpt(block.name), " has an invalid size: ", block.size,
                                  " bytes, with ", block.defaults.size(), " of defaults");
        const auto scope = static_cast<std::uint32_t>(block.scope);
        if ((block.scope != eBlockScope::Frame && !scopes.Take(scope)) || (isObject && package.IsCompute()))
            return InvalidPackage("block ", QuoteExcerpt(block.name), " has the invalid or repeated scope ", scope);
        if (!isObject && !slots.Take(block.slot))
            return InvalidPackage("block ", QuoteExcerpt(block.name), " has the invalid or repeated slot ", block.slot);
        objectBytes += isObject ? block.size : 0;
    }
    return {};
}

template <typename Variable>
cResult ValidatePackageVariables(std::string_view what, const std::vector<Variable>& variables,
                                 cPackageSlots locations) {
    for (const Variable& variable : variables) {
        if (!locations.Take(variable.location))
            return InvalidPackage(what, " has the invalid or repeated location ", variable.location);
        if (variable.scalar > eScalar::Uint || variable.components < 1 || variable.components > 4)
            return InvalidPackage(what, " at location ", variable.location, " has an invalid type");
    }
    return {};
}

cResult ValidatePackageResources(const sShaderPackage& package) {
    cPackageSlots textures(0, ShaderLimits::textureSlots);
    cPackageSlots storage(0, ShaderLimits::storageSlots);
    for (const sShaderResource& resource : package.resources) {
        const bool isImage = resource.kind == eShaderResource::Image;
        if (resource.kind > (package.IsCompute() ? eShaderResource::Image : eShaderResource::ReadBuffer) ||
            resource.textureType > eTextureType::Texture3D || resource.scalar > eScalar::Uint ||
            resource.imageFormat >= eFormat::Count || isImage == (resource.imageFormat == eFormat::None) ||
            resource.defaultTexture > eDefaultTexture::FlatNormal)
            return InvalidPackage("resource ", QuoteExcerpt(resource.name),
                                  " has an invalid kind, type, format or default");
        if (!(resource.kind <= eShaderResource::ShadowTexture ? textures : storage).Take(resource.slot))
            return InvalidPackage("resource ", QuoteExcerpt(resource.name), " has the invalid or repeated slot ",
                                  resource.slot);
    }
    return {};
}

cResult ValidatePackageMerging(const sShaderPackage& package, std::uint32_t firstMeshLocation) {
    for (std::size_t stage = 0; stage < shaderStageCount; ++stage) {
        const bool isNeeded = package.CanMerge() && !package.stages[stage].glsl.empty();
        const sStageSource& source = package.mergingStages[stage];
        if (source.hlsl.empty() == isNeeded || source.glsl.empty() == isNeeded)
            return InvalidPackage("its merging stages do not match the others");
    }
    cPackageSlots locations(firstMeshLocation, ShaderLimits::inputLocations);
    for (const sShaderInput& input : package.inputs)
        locations.Take(input.location);
    if (package.CanMerge() && !locations.Take(package.recordLocation))
        return InvalidPackage("its materials have the invalid or repeated location ", package.recordLocation);
    cPackageSlots halves(ShaderLimits::firstLayerHalf, ShaderLimits::headerHalves);
    for (const sShaderResource& resource : package.resources) {
        if (resource.layerHalf != 0 && !(resource.IsPlainTexture() && halves.Take(resource.layerHalf)))
            return InvalidPackage("resource ", QuoteExcerpt(resource.name),
                                  " has an invalid or repeated place for its layer");
    }
    return {};
}

cResult ValidatePackage(const sShaderPackage& package) {
    std::uint32_t objectBytes = 0;
    DIHEDRAL_TRY(ValidatePackageStages(package));
    DIHEDRAL_TRY(ValidatePackageBlocks(package, objectBytes));
    const std::uint32_t firstMeshLocation = ShaderLimits::objectRows + objectBytes / 16;
    DIHEDRAL_TRY(
        ValidatePackageVariables("an input", package.inputs, {firstMeshLocation, ShaderLimits::inputLocations}));
    DIHEDRAL_TRY(ValidatePackageVariables("an output", package.outputs, {0, ShaderLimits::colorTargets}));
    DIHEDRAL_TRY(ValidatePackageResources(package));
    return ValidatePackageMerging(package, firstMeshLocation);
}

} // namespace

std::vector<std::byte> EncodeShaderPackage(const sShaderPackage& package) {
    cBinaryWriter writer;
    writer(packageMagic, packageVersion);
    TransferPackage(writer, package, packageVersion);
    writer(Hash(writer.Bytes()));
    const std::span<const std::byte> bytes = AsBytes(writer.Bytes());
    return {bytes.begin(), bytes.end()};
}

cResult DecodeShaderPackage(std::span<const std::byte> bytes, sShaderPackage& package) {
    return CatchOutOfMemory([&]() -> cResult {
        std::uint64_t magic = 0;
        std::uint32_t version = 0;
        std::uint64_t checksum = 0;
        cBinaryReader reader(AsText(bytes), packageListLimit);
        reader(magic, version);
        if (!reader.IsIntact() || magic != packageMagic)
            return InvalidPackage("not a built shader; ShaderBuilder makes one from GLSL");
        if (version < 1 || version > packageVersion)
            return cResult::Failure(eResult::Unsupported, "the shader has format version ", version,
                                    ", but this release reads versions 1 to ", packageVersion);
        sShaderPackage decoded;
        TransferPackage(reader, decoded, version);
        reader(checksum);
        if (!reader.EndedExactly() || checksum != Hash(bytes.first(bytes.size() - sizeof checksum)))
            return InvalidPackage("the shader is damaged or cut short; build it again");
        DIHEDRAL_TRY(ValidatePackage(decoded).Within("shader ", QuoteExcerpt(decoded.name)));
        // Version 1 tells no more than whether the shader reads the block.
        if (version == 1)
            decoded.isPlacedByCamera = std::any_of(decoded.blocks.begin(), decoded.blocks.end(),
                                                   [](const auto& block) { return block.name == viewBlockName; });
        package = std::move(decoded);
        return {};
    });
}

} // namespace dihedral
