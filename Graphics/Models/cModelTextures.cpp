#include "cModelTextures.h"

#include "../../Engine/Formats/NamedFiles.h"
#include "../../Engine/Images/Codecs.h"
#include "../../Engine/Images/Maps.h"
#include "../../Engine/Images/cMipChain.h"

#include <Dihedral/Engine/Log.h>
#include <Dihedral/Graphics/Threads.h>

namespace dihedral::Internal {
namespace {

// A model is still worth drawing without one of its maps, unless the trouble is not the map's.
cResult Forgive(const cResult& result) {
    if (result.Code() == eResult::OutOfMemory || result.Code() == eResult::DeviceLost ||
        result.Code() == eResult::InvalidState)
        return result;
    if (!result)
        Log(eLogLevel::Warning, Concat(result.Message(), "; the model is drawn without this map"));
    return {};
}

// Changes `map` only on success.
cResult ReadMap(const iArchive* archive, const std::filesystem::path& path, eImageContent content, sImage& map) {
    sImage image;
    if (std::vector<std::byte> file; archive != nullptr) {
        DIHEDRAL_TRY(ReadNamedFile(archive, path, imageFileLimit, file));
        DIHEDRAL_TRY(ParseImage(file, path, image, content));
    } else {
        DIHEDRAL_TRY(ReadImage(path, image, content));
    }
    NormaliseIntegers(image);
    const sFormatInfo& format = Describe(image.shape.format);
    if (image.shape.type != eTextureType::Texture2D)
        return cResult::Failure(eResult::Unsupported, path, ": a map is one picture, not a cube, an array or a volume");
    if (format.scalar != eScalar::Float || format.isDepth)
        return cResult::Failure(eResult::Unsupported, path, ": a map cannot have the format ", format.name);
    DIHEDRAL_TRY(FitToContent(image, content).Within(path));
    map = std::move(image);
    return {};
}

cResult AddOpacity(const iArchive* archive, const std::filesystem::path& path, sImage& color) {
    sImage mask;
    DIHEDRAL_TRY(ReadMap(archive, path, eImageContent::Data, mask));
    for (sImage* image : {&mask, &color}) {
        KeepFirstMip(*image);
        DIHEDRAL_TRY(DecompressBlocks(*image).Within(path));
    }
    DIHEDRAL_TRY(TakeOpacity(mask, color).Within(path));
    SpreadColorIntoClearPixels(color);
    return {};
}

sPlacedTexture PlaceLike(const sTextureMap& map) {
    // The map's placement is for v up, and the mesh builder has turned v down.
    return {.placement = {map.scale, map.offset.x, 1 - map.scale.y - map.offset.y},
            .sampler = {.wrap = map.clamp ? eWrap::Clamp : eWrap::Repeat}};
}

} // namespace

cResult cModelTextures::Find(const sMaterialData& material, const sModelFiles& files, sMaterialTextures& textures) {
    const auto find = [&](const sTextureMap& place, const sSource& source, eAlpha alpha, sPlacedTexture& found) {
        found = PlaceLike(place);
        found.sampler.mipFilter = alpha == eAlpha::CutOut ? eFilter::Nearest : eFilter::Linear;
        return FindTexture(source, alpha, files.archive, found.texture);
    };
    const auto findPlain = [&](const sTextureMap& map, eImageContent content, sPlacedTexture& found) {
        return find(map, {map.path, content}, eAlpha::Independent, found);
    };
    DIHEDRAL_TRY(findPlain(NormalsOf(material), eImageContent::Normals, textures.normal));
    DIHEDRAL_TRY(findPlain(material.specularMap, files.colors, textures.specular));
    DIHEDRAL_TRY(findPlain(material.emissiveMap, files.colors, textures.emissive));

    const sTextureMap& color = material.diffuseMap;
    const sTextureMap& mask = material.opacityMap;
    const eAlpha alpha = material.opacity < 1 ? eAlpha::Opacity
                         : mask.path.empty()  ? eAlpha::Independent
                                              : eAlpha::CutOut;
    const bool liesApart =
        std::tie(color.scale, color.offset, color.clamp) != std::tie(mask.scale, mask.offset, mask.clamp);
    if (color.path.empty() || mask.path.empty() || !liesApart)
        return find(color.path.empty() ? mask : color, {color.path, files.colors, mask.path}, alpha,
                    textures.baseColor);
    DIHEDRAL_TRY(findPlain(color, files.colors, textures.baseColor));
    return find(mask, {{}, files.colors, mask.path}, alpha, textures.opacity);
}

cResult cModelTextures::Load(const sSource& source, eAlpha alpha, const iArchive* archive, sVersions& versions) {
    sImage image;
    if (!source.image.empty())
        DIHEDRAL_TRY(Forgive(ReadMap(archive, source.image, source.content, image)));
    if (!source.opacity.empty())
        DIHEDRAL_TRY(Forgive(AddOpacity(archive, source.opacity, image)));
    if (image.bytes.empty())
        return {};
    versions.dependsOnAlpha = IsRgba8(image.shape.format) && image.shape.mips == 1 && HasClearPixels(image.bytes);
    if (!versions.dependsOnAlpha)
        alpha = eAlpha::Independent;
    cTexture texture;
    const std::filesystem::path& file = source.image.empty() ? source.opacity : source.image;
    DIHEDRAL_TRY(Forgive(texture.Initialize(image, ToUtf8(file.filename()), alpha)));
    if (texture.IsInitialized())
        versions.byAlpha.emplace(alpha, std::move(texture));
    return {};
}

// Only finished work is remembered, so that a call which ran out of memory can be made again.
cResult cModelTextures::FindTexture(const sSource& source, eAlpha alpha, const iArchive* archive,
                                    const cTexture*& texture) {
    if (!m_loaded.contains(source)) {
        sVersions loaded;
        DIHEDRAL_TRY(Load(source, alpha, archive, loaded));
        m_loaded.emplace(source, std::move(loaded));
    }
    auto& [byAlpha, dependsOnAlpha] = m_loaded.at(source);
    if (byAlpha.empty())
        return {};
    if (!dependsOnAlpha)
        alpha = eAlpha::Independent;
    // The versions differ only in their smaller mips, but only the frame's thread can read one back.
    if (!byAlpha.contains(alpha) && !Graphics::IsFrameThread()) {
        sVersions again;
        DIHEDRAL_TRY(Load(source, alpha, archive, again));
        if (again.byAlpha.empty())
            return {};
        byAlpha.emplace(alpha, std::move(again.byAlpha.begin()->second));
    } else if (const cTexture& other = byAlpha.begin()->second; !byAlpha.contains(alpha)) {
        sImage image;
        cTexture version;
        DIHEDRAL_TRY(other.Read(image));
        DIHEDRAL_TRY(version.Initialize(image, other.Name(), alpha));
        byAlpha.emplace(alpha, std::move(version));
    }
    texture = &byAlpha.at(alpha);
    return {};
}

} // namespace dihedral::Internal
