#include "cTextureCopier.h"

#include "../Backend/Scopes.h"

#include <Dihedral/Shaders/CopyColor.h>
#include <Dihedral/Shaders/CopyDepth.h>
#include <Dihedral/Shaders/CopyDepthFromSamples.h>

namespace dihedral::Internal {
namespace {

glm::uvec3 SizeOf(const sTextureRegion& region) {
    return {region.width, region.height, region.depth};
}

bool IsVolume(const sTextureState& texture) {
    return texture.shape.type == eTextureType::Texture3D;
}

template <typename... Parts>
cResult CannotCopy(const sCheck& check, const sTextureCopy& copy, const Parts&... why) {
    return cResult::Failure(check, "cannot copy ", copy.source->Label(), " into ", copy.destination->Label(), ": ",
                            why...);
}

cResult CompleteRegions(sTextureCopy& copy) {
    DIHEDRAL_TRY(copy.source->CompleteRegion(copy.from));
    if (!copy.scaling) {
        const glm::uvec3 given = SizeOf(copy.to);
        const glm::uvec3 size = SizeOf(copy.from);
        if (glm::any(glm::notEqual(given, size) && glm::notEqual(given, glm::uvec3(0))))
            return CannotCopy(Checks::textureRange, copy, "the regions differ in size, which takes CopyScaled");
        copy.to.width = size.x;
        copy.to.height = size.y;
        copy.to.depth = size.z;
    }
    DIHEDRAL_TRY(copy.destination->CompleteRegion(copy.to));
    if (copy.source == copy.destination && copy.from.mip == copy.to.mip && copy.from.layer == copy.to.layer)
        return CannotCopy(Checks::writeHazard, copy, "both regions are in one mip and layer");
    if (copy.scaling > eFilter::Linear)
        return CannotCopy(Checks::sampler, copy, "the filter is outside its enumeration");
    return {};
}

// Direct3D copies depth only as a whole mip.
bool IsPlainCopy(const sTextureCopy& copy) {
    const sImageShape& source = copy.source->shape;
    const sImageShape& destination = copy.destination->shape;
    const glm::uvec3 size = SizeOf(copy.from);
    return source.format == destination.format && size == SizeOf(copy.to) &&
           copy.source->abilities.isBgra == copy.destination->abilities.isBgra &&
           IsVolume(*copy.source) == IsVolume(*copy.destination) &&
           (!Describe(source.format).isDepth ||
            (size == source.MipSize(copy.from.mip) && size == destination.MipSize(copy.to.mip)));
}

} // namespace

cResult cTextureCopier::Copy(sTextureCopy copy) {
    DIHEDRAL_TRY(CompleteRegions(copy));
    const iTexture* source = nullptr;
    iTexture* destination = nullptr;
    DIHEDRAL_TRY(copy.source->OpenForReading(source));
    DIHEDRAL_TRY(copy.destination->OpenForWriting(destination));
    if (IsPlainCopy(copy))
        destination->Copy(copy.to, *source, copy.from);
    else
        DIHEDRAL_TRY(CopyByDrawing(copy));
    copy.destination->lastWriters.Note(copy.to.mip, copy.to.layer, cLastWriters::noTarget);
    return {};
}

cResult cTextureCopier::CopyByDrawing(const sTextureCopy& copy) {
    const eFormat format = copy.destination->shape.format;
    const sFormatInfo& from = Describe(copy.source->shape.format);
    const sFormatInfo& to = Describe(format);
    if (IsVolume(*copy.source) || IsVolume(*copy.destination))
        return CannotCopy(Checks::formatSupport, copy,
                          "a 3D texture is copied only to another, at its own size and format");
    if (from.scalar != eScalar::Float || to.scalar != eScalar::Float || !m_textures.Support(format).renderTarget)
        return CannotCopy(Checks::formatSupport, copy, from.name, " cannot be scaled or converted to ", to.name);
    if (copy.destination->isRenderTarget)
        return Draw(copy);

    std::shared_ptr<sTextureState> between;
    DIHEDRAL_TRY(m_textures.CreateBlank({.shape = {copy.to.width, copy.to.height, format}, .isRenderTarget = true},
                                        "Copy", between));
    const sTextureRegion whole{.width = copy.to.width, .height = copy.to.height, .depth = 1};
    DIHEDRAL_TRY(Draw({copy.source, copy.from, between.get(), whole, copy.scaling}));
    copy.destination->native.Change().Copy(copy.to, between->native.Get(), whole);
    return {};
}

cResult cTextureCopier::ResolveDepth(const sTargetState& target) {
    const sTextureRegion from{.width = target.size.x, .height = target.size.y};
    sTextureRegion to = from;
    to.mip = target.depthPlace.mip;
    to.layer = target.depthPlace.layer;
    return Draw({target.depthSamples.get(), from, target.depth.get(), to, {}});
}

cResult cTextureCopier::Draw(const sTextureCopy& copy) {
    const auto& [source, from, destination, to, scaling] = copy;
    const eFormat format = destination->shape.format;
    const bool hasSamples = source->samples != 1;
    const eProgram program = hasSamples                 ? eProgram::DepthFromSamples
                             : Describe(format).isDepth ? eProgram::Depth
                                                        : eProgram::Color;
    const sViewShape view = source->ShapeOf({from.mip, 1, from.layer, 1}, !hasSamples);
    // Depths between two surfaces would belong to neither.
    const eFilter filter =
        Describe(source->shape.format).isDepth ? eFilter::Nearest : scaling.value_or(eFilter::Nearest);
    std::unique_ptr<iSampler>& sampler = m_samplers[static_cast<std::size_t>(filter)];
    std::shared_ptr<iPipeline> pipeline;
    const iTarget* target = nullptr;
    DIHEDRAL_TRY(source->PrepareAlone(view));
    DIHEDRAL_TRY(FindTarget(*destination, to, target));
    DIHEDRAL_TRY(FindPipeline(program, format, pipeline));
    if (!sampler)
        DIHEDRAL_TRY(m_backend.CreateSampler({.filter = filter, .wrap = eWrap::Clamp}, false, sampler));
    if (!m_indices)
        DIHEDRAL_TRY(CreateTriangle());
    // The rectangle travels as the object's colour.
    const std::array<glm::vec4, ShaderLimits::objectRows> object{
        {{0, 0, 0, from.x}, {0, 0, 0, from.y}, {0, 0, 0, from.x + from.width}, {0, 0, 0, from.y + from.height}}};
    DIHEDRAL_TRY(m_objects.Write(std::as_bytes(std::span(object))));

    const glm::ivec4 area(to.x, to.y, to.width, to.height);
    const sRectangle viewport{area.x, area.y, area.z, area.w};
    const cPassScope pass(m_backend, *target);
    m_backend.SetViewport(viewport, viewport);
    m_backend.BindPipeline(*pipeline);
    m_backend.BindTexture(0, source->Alone(view));
    m_backend.BindSampler(0, *sampler);
    m_backend.BindGeometry({{m_vertices.get(), 0, sizeof(glm::vec2)},
                            {&m_objects.Buffer(), m_objects.Offset(), sizeof object},
                            m_indices.get(),
                            4});
    std::uint32_t calls = 0;
    return m_backend.Draw(std::array{sDrawCommand{3, 1, 0, 0, 0}}, calls);
}

cResult cTextureCopier::FindTarget(sTextureState& texture, const sTextureRegion& region, const iTarget*& target) {
    const sSubresource place{&texture.native.Get(), region.mip, region.layer};
    auto known = std::ranges::find_if(texture.copyTargets, [&](const auto& entry) { return entry.first == place; });
    if (known == texture.copyTargets.end()) {
        std::unique_ptr<iTarget> made;
        DIHEDRAL_TRY(m_backend.CreateTarget(TargetOf(texture, place), texture.Name(), made));
        known = texture.copyTargets.emplace(known, place, std::move(made));
    }
    target = known->second.get();
    return {};
}

cResult cTextureCopier::FindPipeline(eProgram kind, eFormat format, std::shared_ptr<iPipeline>& pipeline) {
    sCopyProgram& program = m_programs[static_cast<std::size_t>(kind)];
    if (!program.native) {
        const std::array shaders{&Shaders::CopyColor, &Shaders::CopyDepth, &Shaders::CopyDepthFromSamples};
        sShaderPackage package;
        DIHEDRAL_TRY(DecodeShaderPackage(Translate(shaders, kind)->Bytes(), package));
        DIHEDRAL_TRY(m_backend.CreateProgram(package, program.native));
    }
    return program.pipelines.FindOrCreate(format, pipeline, [&](std::unique_ptr<iPipeline>& made) {
        const bool isDepth = kind != eProgram::Color;
        sPipelineSpecification specification{.state = {.isDepthEnabled = isDepth, .depthWrite = isDepth}};
        for (std::uint32_t row = 0; row < ShaderLimits::objectRows; ++row)
            specification.elements.push_back({row, eVertexFormat::Float4, row * 16, eVertexSource::Objects});
        specification.elements.push_back({ShaderLimits::objectRows, eVertexFormat::Float2});
        specification.state.colorMasks[0] = isDepth ? std::uint8_t{0} : ColorMask::all;
        (isDepth ? specification.targets.depth : specification.targets.colors[0]) = format;
        return m_backend.CreatePipeline(*program.native, specification, made);
    });
}

cResult cTextureCopier::CreateTriangle() {
    const std::array<glm::vec2, 3> corners{{{-1, 1}, {-1, -3}, {3, 1}}};
    const std::array<std::uint32_t, 3> indices{0, 1, 2};
    DIHEDRAL_TRY(m_backend.CreateBuffer(eBufferUse::Vertices, sizeof corners, "Copy vertices", m_vertices));
    DIHEDRAL_TRY(m_backend.CreateBuffer(eBufferUse::Indices, sizeof indices, "Copy indices", m_indices));
    m_vertices->Write(0, std::as_bytes(std::span(corners)));
    m_indices->Write(0, std::as_bytes(std::span(indices)));
    return {};
}

} // namespace dihedral::Internal
