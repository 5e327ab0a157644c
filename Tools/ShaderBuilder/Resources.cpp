#include "Glslang.h"
#include "ObjectBlock.h"
#include "Types.h"
#include "sStage.h"

#include <Dihedral/Engine/Hash.h>

#include <algorithm>

namespace dihedral::shaders {

namespace {

using spirv_cross::Resource;
using spirv_cross::SPIRType;

// Of a Direct3D 11 thread group.
constexpr std::uint32_t groupThreadLimit = 1024;
constexpr std::uint64_t groupSharedByteLimit = 32768;

std::vector<std::uint32_t> FindSharedVariables(std::span<const std::uint32_t> spirv) {
    std::vector<std::uint32_t> variables;
    ForEachInstruction(spirv, [&](std::uint32_t operation, std::size_t at) {
        if (operation == spv::OpVariable && spirv[at + 3] == spv::StorageClassWorkgroup)
            variables.push_back(spirv[at + 2]);
    });
    return variables;
}

// The first call of `function` whose first argument is `name`.
const sToken* FindCall(const Tokens& tokens, std::string_view function, std::string_view name) {
    for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
        if (tokens[i].text == function && tokens[i + 1].text == "(" && tokens[i + 2].text == name)
            return &tokens[i];
    }
    return nullptr;
}

class cResourceReflector {
public:
    cResourceReflector(const cSourceFiles& files, const sStage& stage, sBuiltShader& built,
                       std::vector<sShaderResource>& resources)
        : m_files(files), m_stage(stage), m_compiler(*stage.compiler), m_built(built), m_resources(resources) {}

    cResult Reflect() {
        const spirv_cross::ShaderResources& declared = m_stage.declared;
        for (const auto* others : {&declared.separate_images, &declared.separate_samplers, &declared.subpass_inputs}) {
            if (!others->empty())
                return Fail(others->front(), " is not supported: declare a sampler2D or its like");
        }
        using Step = cResult (cResourceReflector::*)(const Resource&);
        const std::pair<const spirv_cross::SmallVector<Resource>&, Step> steps[] = {
            {declared.uniform_buffers, &cResourceReflector::AddBlock},
            {declared.storage_buffers, &cResourceReflector::AddBuffer},
            {declared.sampled_images, &cResourceReflector::AddTexture},
            {declared.storage_images, &cResourceReflector::AddImage}};
        for (const auto& [list, step] : steps) {
            for (const Resource& resource : list) {
                if (!m_compiler.get_type(resource.type_id).array.empty())
                    return Fail(resource, " cannot be an array: declare each one by itself");
                DIHEDRAL_TRY((this->*step)(resource));
            }
        }
        DIHEDRAL_TRY(CheckGroupSize());
        return CheckSharedMemory();
    }

private:
    template <typename... Parts>
    cResult Fail(const Resource& resource, const Parts&... parts) const {
        return m_files.Error(m_stage.PlaceOf(resource.name), resource.name, parts...);
    }

    cResult FailAsDifferent(const Resource& resource) const {
        return Fail(resource, " differs from an earlier declaration; declare it once, before the first stage");
    }

    cResult CheckGroupSize() const {
        std::uint32_t threads = 1;
        for (std::uint32_t axis = 0; axis < 3; ++axis)
            threads *= m_compiler.get_execution_mode_argument(spv::ExecutionModeLocalSize, axis);
        if (threads > groupThreadLimit)
            return m_files.Error(m_stage.PlaceOf("local_size_x"), "a work group of ", threads,
                                 " invocations is past the limit of ", groupThreadLimit);
        return {};
    }

    cResult CheckSharedMemory() const {
        std::uint64_t bytes = 0;
        for (const std::uint32_t variable : FindSharedVariables(m_stage.spirv))
            bytes += PackedBytes(m_compiler, m_compiler.get_type_from_variable(variable));
        if (bytes > groupSharedByteLimit)
            return m_files.Error(m_stage.PlaceOf("shared"), "shared variables take ", bytes,
                                 " bytes, past the limit of ", groupSharedByteLimit);
        return {};
    }

    cResult AddBlock(const Resource& resource) {
        const sType type = ReflectType(m_compiler, resource.base_type_id, 16);
        sShaderBlock block{.name = resource.name, .layout = Hash(DescribeLayout(type)), .size = type.size};
        const bool isObject = block.name == objectBlockName;
        block.scope = isObject                          ? eBlockScope::Object
                      : block.name == materialBlockName ? eBlockScope::Material
                                                        : block.scope;

        const std::uint32_t limit = isObject ? ShaderLimits::objectBlockBytes : ShaderLimits::blockBytes;
        if (block.size > limit)
            return Fail(resource, " takes ", block.size, " bytes, past the limit of ", limit, "; use a buffer");
        if (isObject && m_stage.kind == eShaderStage::Compute)
            return Fail(resource, " holds data of a drawn object, which a compute shader lacks");
        if (block.name == viewBlockName && !m_files.File(m_stage.PlaceOf(block.name).file).isEmbedded)
            return Fail(resource, " is the name of the library's own block: include <Dihedral/Standard.glsl>");
        if (const sMember* moved = isObject ? nullptr : FindMemberThatHlslMoves(type))
            return m_files.Error(m_stage.PlaceOf(moved->name), "Direct3D would not put the struct member ", moved->name,
                                 " of block ", block.name, " at byte ", moved->offset,
                                 ": reorder the struct, or fill the gap before it with floats");

        for (const sDeclaredBlock& known : m_built.blocks) {
            if (known.block.name == block.name)
                return known.block == block ? cResult{} : FailAsDifferent(resource);
        }
        m_built.blocks.push_back({block, type});
        return {};
    }

    cResult AddBuffer(const Resource& resource) {
        const bool isReadOnly = m_compiler.get_buffer_block_flags(resource.id).get(spv::DecorationNonWritable);
        if (!isReadOnly && m_stage.kind != eShaderStage::Compute)
            return Fail(resource, " must be a `readonly buffer`: only compute shaders write storage");
        const sType type = ReflectType(m_compiler, resource.base_type_id, 4);
        for (const sType& known : m_built.buffers) {
            if (known.name == type.name && DescribeLayout(known) != DescribeLayout(type))
                return FailAsDifferent(resource);
        }
        m_built.buffers.push_back(type);
        const sMember& last = type.members.back();
        return Add(resource, {.kind = isReadOnly ? eShaderResource::ReadBuffer : eShaderResource::WriteBuffer,
                              .minimumBytes = last.offset + std::max(last.type.size, last.type.stride)});
    }

    sShaderResource DescribeImage(const Resource& resource, eShaderResource kind) const {
        const SPIRType::ImageType& image = m_compiler.get_type(resource.type_id).image;
        const eTextureType flat = image.arrayed ? eTextureType::Array : eTextureType::Texture2D;
        return {.kind = image.depth ? eShaderResource::ShadowTexture : kind,
                .textureType = image.dim == spv::DimCube ? eTextureType::Cube
                               : image.dim == spv::Dim3D ? eTextureType::Texture3D
                                                         : flat,
                .scalar = ScalarOf(m_compiler.get_type(image.type)),
                .imageFormat = ImageFormatOf(image.format)};
    }

    cResult AddTexture(const Resource& resource) {
        return Add(resource, DescribeImage(resource, eShaderResource::Texture));
    }

    cResult AddImage(const Resource& resource) {
        if (m_stage.kind != eShaderStage::Compute)
            return Fail(resource, " is an image, which only compute shaders have: use a sampler and texelFetch");
        const sShaderResource image = DescribeImage(resource, eShaderResource::Image);
        const eFormat format = image.imageFormat;
        if (format == eFormat::None)
            return Fail(resource, " needs a format that eFormat has, such as layout(rgba8)");
        const sToken* load = FindCall(m_stage.tokens, "imageLoad", resource.name);
        if (load && format != eFormat::R32Float && format != eFormat::R32Uint && format != eFormat::R32Int)
            return m_files.Error(load->place, "imageLoad cannot read ", resource.name,
                                 ": Direct3D loads only r32f, r32ui and r32i; use a sampler and texelFetch");
        return Add(resource, image);
    }

    cResult Add(const Resource& resource, sShaderResource description) {
        description.name = resource.name;
        for (const sShaderResource& known : m_resources) {
            if (known.name == description.name)
                return known == description ? cResult{} : FailAsDifferent(resource);
        }
        m_resources.push_back(std::move(description));
        return {};
    }

    const cSourceFiles& m_files;
    const sStage& m_stage;
    const spirv_cross::Compiler& m_compiler;
    sBuiltShader& m_built;
    std::vector<sShaderResource>& m_resources;
};

} // namespace

cResult ReflectResources(const cSourceFiles& files, std::span<const sStage> stages, sBuiltShader& built,
                         std::vector<sShaderResource>& resources) {
    for (const sStage& stage : stages)
        DIHEDRAL_TRY(cResourceReflector(files, stage, built, resources).Reflect());
    return {};
}

bool UsesObjectBlock(std::span<const sStage> stages) {
    for (const sStage& stage : stages) {
        for (const Resource& block : stage.declared.uniform_buffers) {
            if (block.name == objectBlockName && stage.Uses(block))
                return true;
        }
    }
    return false;
}

} // namespace dihedral::shaders
