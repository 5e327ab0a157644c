#include "sTargetState.h"

#include "../Backend/Scopes.h"

#include <algorithm>

namespace dihedral::Internal {
namespace {

bool IsGiven(const sTargetPart& attachment) {
    return attachment.texture != nullptr || attachment.format != eFormat::None;
}

// Checks a place in an existing texture, whose size becomes the target's if that has none yet.
cResult CheckPlace(const sTargetPart& attachment, glm::uvec2& size) {
    const sTextureState* texture = attachment.texture.get();
    const sImageShape& shape = texture->shape;
    const bool isVolume = shape.type == eTextureType::Texture3D;
    DIHEDRAL_TRY(texture->CheckSubresource(attachment.mip, isVolume ? 0 : attachment.layer));
    const glm::uvec3 mipSize = shape.MipSize(attachment.mip);
    const auto refuse = [&](const auto&... why) {
        return cResult::Failure(Checks::attachment, texture->Label(), why...);
    };
    if (!texture->isRenderTarget)
        return refuse(texture->isGames ? " has bind flags or a format that allow no drawing into it"
                                       : " was not initialised with .renderTarget = true");
    if (isVolume && attachment.layer >= mipSize.z)
        return refuse(" has ", mipSize.z, " slices in mip ", attachment.mip, ", so no slice ", attachment.layer);
    if (attachment.format != eFormat::None && attachment.format != shape.format)
        return refuse(" is ", Describe(shape.format).name, ", not ", Describe(attachment.format).name);
    if (size == glm::uvec2(0))
        size = mipSize;
    if (size != glm::uvec2(mipSize))
        return refuse(" is ", mipSize.x, 'x', mipSize.y, " at mip ", attachment.mip, ", but the target is ", size.x,
                      'x', size.y);
    return {};
}

class cTargetBuilder {
public:
    cTargetBuilder(iBackend& backend, cTextureFactory& textures, sTargetState& target)
        : m_backend(backend), m_textures(textures), m_target(target) {}

    cResult Build(const sTargetParts& parts) {
        DIHEDRAL_TRY(Check(parts));
        m_target.colors.resize(parts.colors.size());
        for (std::size_t i = 0; i < parts.colors.size(); ++i) {
            DIHEDRAL_TRY(AddColor(parts.colors[i], Concat(m_target.Name(), " colour ", i), m_target.colors[i]));
            m_target.formats.colors[i] = m_target.colors[i]->shape.format;
        }
        if (IsGiven(parts.depth))
            DIHEDRAL_TRY(AddDepth(parts));
        m_native.size = m_target.size;
        DIHEDRAL_TRY(m_backend.CreateTarget(m_native, m_target.Name(), m_target.native));
        if (std::ranges::count(m_target.formats.colors, eFormat::RGBA8Srgb) != 0 &&
            std::ranges::all_of(m_target.colors, [](const auto& color) { return color->abilities.canSkipEncoding; })) {
            m_native.encodesSrgb = false;
            m_native.resolves.clear(); // only the first target resolves
            DIHEDRAL_TRY(m_backend.CreateTarget(m_native, m_target.Name(), m_target.unencoded));
        }
        if (m_target.formats.samples > 1)
            ClearTarget(m_backend, *m_target.native,
                        m_target.HasMade(m_target.depthSamples) ? m_target.WithInitialContents({})
                                                                : sClear{m_target.WithInitialContents({}).color});
        return {};
    }

private:
    cResult Check(const sTargetParts& parts) {
        if (const std::uint32_t limit = m_backend.Info().limits.colorTargets; parts.colors.size() > limit)
            return cResult::Failure(Checks::limit, "it has ", parts.colors.size(), " colours, and the limit is ",
                                    limit);
        if (parts.colors.empty() && !IsGiven(parts.depth))
            return cResult::Failure(Checks::attachment, "it has neither a colour nor a depth attachment");
        const sTextureState* depth = parts.depth.texture.get();
        if (parts.readOnlyDepth && (depth == nullptr || depth->samples != parts.samples))
            return cResult::Failure(Checks::attachment, "read-only depth needs an attached texture with ",
                                    parts.samples, " samples");
        if (depth != nullptr && depth->samples != 1 && depth->samples != parts.samples)
            return cResult::Failure(Checks::attachment, depth->Label(), " has ", depth->samples, " samples, not ",
                                    parts.samples);

        const auto isSlice = [](const sTargetPart& color) {
            return color.texture != nullptr && color.texture->shape.type == eTextureType::Texture3D;
        };
        const auto slices = static_cast<std::size_t>(std::count_if(parts.colors.begin(), parts.colors.end(), isSlice));
        // Direct3D wants one kind of resource in a target, and depth is never 3D.
        if (slices != 0 && (slices != parts.colors.size() || IsGiven(parts.depth)))
            return cResult::Failure(
                Checks::attachment,
                "a slice of a 3D texture can be attached only with other such slices, and without depth");

        // A pass keeps or clears all its colours, and resolves all or none.
        const auto games = std::ranges::count_if(
            parts.colors, [](const sTargetPart& color) { return color.texture != nullptr && color.texture->isGames; });
        m_hasGamesColors = games != 0;
        if (m_hasGamesColors && parts.samples != 1 && games != std::ssize(parts.colors))
            return cResult::Failure(Checks::attachment,
                                    "with several samples, all its colours or none must be the game's");

        m_target.size = parts.size;
        m_target.formats.samples = parts.samples;
        for (std::size_t i = 0; i <= parts.colors.size(); ++i) {
            const bool isDepth = i == parts.colors.size();
            const sTargetPart& attachment = isDepth ? parts.depth : parts.colors[i];
            if (attachment.texture != nullptr)
                DIHEDRAL_TRY(CheckPlace(attachment, m_target.size));
            if (attachment.texture != nullptr && attachment.texture->isGames &&
                attachment.texture->samples != parts.samples)
                return cResult::Failure(Checks::attachment, attachment.texture->Label(), " is the game's, and has ",
                                        attachment.texture->samples, " samples, not ", parts.samples);
            const sFormatInfo& format =
                Describe(attachment.texture != nullptr ? attachment.texture->shape.format : attachment.format);
            if (IsGiven(attachment) && format.isDepth != isDepth)
                return cResult::Failure(Checks::attachment, format.name, " cannot be a ", isDepth ? "depth" : "colour",
                                        " attachment");
        }
        return {};
    }

    cResult Attach(const sTargetPart& attachment, std::string_view name, std::shared_ptr<sTextureState>& texture,
                   sSubresource& place) {
        texture = attachment.texture;
        if (texture == nullptr) {
            DIHEDRAL_TRY(m_textures.Create({.name = name,
                                            .width = m_target.size.x,
                                            .height = m_target.size.y,
                                            .format = attachment.format,
                                            .renderTarget = true},
                                           texture));
            m_target.made.push_back(texture.get());
        }
        DIHEDRAL_TRY(texture->CheckSubresource(attachment.mip, attachment.texture != nullptr ? 0 : attachment.layer));
        place = {&texture->native.Get(), attachment.mip, attachment.layer};
        return {};
    }

    cResult AddMultisampled(eFormat format, std::string_view name, std::shared_ptr<sTextureState>& surface,
                            sSubresource& place) {
        DIHEDRAL_TRY(
            m_textures.CreateBlank({{m_target.size.x, m_target.size.y, format}, m_target.formats.samples, true},
                                   Concat(name, " samples"), surface));
        m_target.made.push_back(surface.get());
        place = {&surface->native.Get()};
        return {};
    }

    cResult AddColor(const sTargetPart& attachment, std::string_view name, std::shared_ptr<sTextureState>& texture) {
        const bool isResolved = m_target.formats.samples != 1 && !m_hasGamesColors;
        std::vector<sSubresource>& places = isResolved ? m_native.resolves : m_native.colors;
        sSubresource place;
        DIHEDRAL_TRY(Attach(attachment, name, texture, place));
        if (!texture->isGames)
            DIHEDRAL_TRY(texture->CheckHasOneSample());
        if (std::find(places.begin(), places.end(), place) != places.end())
            return cResult::Failure(Checks::attachment, texture->Label(), " is attached twice");
        places.push_back(place);
        m_target.colorPlaces.push_back(place);
        if (texture->samples != 1)
            m_target.colorSamples.push_back(texture);
        if (!isResolved)
            return {};
        if (texture->shape.type == eTextureType::Texture3D)
            return cResult::Failure(Checks::formatSupport, "samples cannot be resolved into ", texture->Label(),
                                    ", which is 3D");
        texture->lastWriters.Start(texture->shape);
        if (attachment.texture == nullptr)
            texture->lastWriters.Note(place.mip, place.layer, m_target.serial); // both start cleared
        return AddMultisampled(texture->shape.format, name, m_target.colorSamples.emplace_back(),
                               m_native.colors.emplace_back());
    }

    cResult AddDepth(const sTargetParts& parts) {
        const std::string name = Concat(m_target.Name(), " depth");
        const sTargetPart& attachment = parts.depth;
        m_target.formats.depth = attachment.texture != nullptr ? attachment.texture->shape.format : attachment.format;
        m_target.isDepthReadOnly = m_native.isDepthReadOnly = parts.readOnlyDepth;
        const bool bringsSamples = attachment.texture != nullptr && attachment.texture->samples != 1;
        if (parts.samples == 1 || parts.resolveDepth || (attachment.texture != nullptr && !bringsSamples))
            DIHEDRAL_TRY(Attach(bringsSamples ? sTargetPart{m_target.formats.depth} : attachment, name, m_target.depth,
                                m_target.depthPlace));
        m_native.depth = m_target.depthPlace;
        if (bringsSamples)
            return Attach(attachment, name, m_target.depthSamples, m_native.depth);
        return parts.samples == 1
                   ? cResult{}
                   : AddMultisampled(m_target.formats.depth, name, m_target.depthSamples, m_native.depth);
    }

    iBackend& m_backend;
    cTextureFactory& m_textures;
    sTargetState& m_target;
    sTargetSpecification m_native;
    bool m_hasGamesColors = false;
};

} // namespace

cResult sTargetState::Initialize(iBackend& backend, cTextureFactory& textures, const sTargetParts& parts) {
    return cTargetBuilder(backend, textures, *this).Build(parts).Within(Label());
}

bool sTargetState::DrawsInto(const sTextureState& texture, const sTextureView& view) const {
    if (!texture.isRenderTarget)
        return false;
    const auto isSeen = [&](const std::shared_ptr<sTextureState>& attached, const sSubresource& place) {
        if (attached.get() != &texture)
            return false;
        // The slices of a 3D mip go together.
        const sViewShape seen = texture.ShapeOf(view);
        return place.mip - seen.mip < seen.mips &&
               (seen.type == eTextureType::Texture3D || place.layer - seen.layer < seen.layers);
    };
    for (std::size_t i = 0; i < colors.size(); ++i) {
        if (isSeen(colors[i], colorPlaces[i]) || (formats.samples != 1 && isSeen(colorSamples[i], {})))
            return true;
    }
    return !isDepthReadOnly && (isSeen(depth, depthPlace) || isSeen(depthSamples, {}));
}

bool sTargetState::HasMade(const std::shared_ptr<sTextureState>& texture) const {
    return std::find(made.begin(), made.end(), texture.get()) != made.end();
}

cResult sTargetState::CheckColorSpace(eColorSpace space) const {
    if (space == eColorSpace::Display && !unencoded && std::ranges::count(formats.colors, eFormat::RGBA8Srgb) != 0)
        return cResult::Failure(
            Checks::formatSupport, Label(),
            " has a colour that always encodes sRGB; for display space, make that texture typeless");
    return {};
}

sClear sTargetState::WithInitialContents(const sClear& clear) const {
    const auto isGames = [](const std::shared_ptr<sTextureState>& texture) { return texture && texture->isGames; };
    sClear full = clear;
    if (!mirror && std::ranges::none_of(colors, isGames))
        full.color = clear.color.value_or(*initialContents.color);
    if (!mirror && !isGames(depth) && !isGames(depthSamples)) {
        full.depth = clear.depth.value_or(*initialContents.depth);
        full.stencil = clear.stencil.value_or(*initialContents.stencil);
    }
    return full;
}

cResult sTargetState::LoadSamples(iBackend& backend) const {
    for (std::uint32_t i = 0; formats.samples != 1 && i < colors.size(); ++i) {
        const sTextureState& color = *colors[i];
        if (color.samples == 1 &&
            (color.isShared || color.lastWriters.Of(colorPlaces[i].mip, colorPlaces[i].layer) != serial))
            DIHEDRAL_TRY(backend.LoadSamples(*native, i));
    }
    return {};
}

void sTargetState::Resolve(iBackend& backend) const {
    for (std::size_t i = 0; i < colors.size(); ++i)
        colors[i]->lastWriters.Note(colorPlaces[i].mip, colorPlaces[i].layer, serial);
    if (formats.samples == 1)
        return;
    backend.BeginPass(*native, {});
    backend.EndPass(eSamples::Resolve);
}

void sTargetState::Release() {
    mirror.reset();
    native.reset();
    colorSamples.clear();
    depthSamples.reset();
    unencoded.reset();
    made.clear();
    colors.clear();
    depth.reset();
}

} // namespace dihedral::Internal
