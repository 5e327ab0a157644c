#include "cModelTextures.h"

#include <Dihedral/Engine/Log.h>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace dihedral::Internal {
namespace {

constexpr std::string_view normalMapName = "normalMap";

bool IsPlainImage(const sImage& image) {
    return (image.shape.format == eFormat::RGBA8 || image.shape.format == eFormat::RGBA8Srgb) &&
           image.shape.mips == 1 && image.shape.type == eTextureType::Texture2D;
}

template <typename Test>
bool EveryPixel(const sImage& image, Test test) {
    for (std::size_t i = 0; i < image.bytes.size(); i += 4) {
        if (!test(&image.bytes[i]))
            return false;
    }
    return true;
}

// The MTL specification has a bump map hold heights, and exporters put normal maps there too. Only heights are grey.
void ConvertHeightsToNormals(sImage& image) {
    // JPEG's chroma leaves grey a little tinted.
    const auto isGrey = [](const std::byte* pixel) {
        return std::abs(static_cast<int>(pixel[0]) - static_cast<int>(pixel[2])) <= 8;
    };
    if (!IsPlainImage(image) || !EveryPixel(image, isGrey))
        return;
    const sImage heights = image;
    const std::size_t width = image.shape.width;
    const std::size_t height = image.shape.height;
    const auto heightAt = [&](std::size_t x, std::size_t y) {
        return static_cast<float>(heights.bytes[(y % height * width + x % width) * 4]) / 255;
    };
    // Black to white spans a hundredth of the texture's width.
    const float steepness = static_cast<float>(width) / 100 / 2;
    for (std::size_t y = 0; y < height; ++y) {
        for (std::size_t x = 0; x < width; ++x) {
            const glm::vec2 slope(heightAt(x + width - 1, y) - heightAt(x + 1, y),
                                  heightAt(x, y + 1) - heightAt(x, y + height - 1));
            const glm::vec3 encoded = glm::normalize(glm::vec3(slope * steepness, 1)) * 127.5f + 128.0f;
            for (int channel = 0; channel < 3; ++channel)
                image.bytes[(y * width + x) * 4 + channel] = static_cast<std::byte>(static_cast<int>(encoded[channel]));
        }
    }
}

// An opacity map is its alpha channel if it uses one, and otherwise its grey.
cResult TakeAlphaFrom(const std::filesystem::path& path, sImage& image) {
    sImage mask;
    DIHEDRAL_TRY(ReadImage(path, mask, eImageContent::Data));
    if (image.bytes.empty()) {
        image = {{mask.shape.width, mask.shape.height},
                 std::vector<std::byte>(std::size_t{mask.shape.width} * mask.shape.height * 4, std::byte{0xFF})};
    }
    if (!IsPlainImage(mask) || !IsPlainImage(image))
        return cResult::Failure(eResult::Unsupported, path,
                                ": an opacity map and its colour map must both be 8-bit images without mips");
    const std::size_t channel =
        EveryPixel(mask, [](const std::byte* pixel) { return pixel[3] == std::byte{0xFF}; }) ? 0 : 3;
    for (std::size_t y = 0; y < image.shape.height; ++y) {
        for (std::size_t x = 0; x < image.shape.width; ++x) {
            const std::size_t from = y * mask.shape.height / image.shape.height * mask.shape.width +
                                     x * mask.shape.width / image.shape.width;
            image.bytes[(y * image.shape.width + x) * 4 + 3] = mask.bytes[from * 4 + channel];
        }
    }
    return {};
}

// A model is still worth drawing without one of its maps, unless the trouble is the machine's.
cResult Forgive(const cResult& result) {
    if (result.Code() == eResult::OutOfMemory || result.Code() == eResult::DeviceLost)
        return result;
    if (!result)
        Log(eLogLevel::Warning, Concat(result.Message(), "; the model is drawn without this map"));
    return {};
}

} // namespace

cResult cModelTextures::Apply(const sMaterialData& source, cMaterial& material) {
    DIHEDRAL_TRY(
        Set(material, {"baseColorMap", source.diffuseMap.path, source.opacityMap.path}, source.diffuseMap.clamp));
    DIHEDRAL_TRY(Set(material, {"specularMap", source.specularMap.path, {}}, source.specularMap.clamp));
    DIHEDRAL_TRY(Set(material, {"emissiveMap", source.emissiveMap.path, {}}, source.emissiveMap.clamp));
    return Set(material, {normalMapName, NormalsOf(source).path, {}}, NormalsOf(source).clamp);
}

cResult cModelTextures::Set(cMaterial& material, const Key& key, bool clamps) {
    const auto& [name, path, alphaPath] = key;
    const auto [entry, isNew] = m_textures.try_emplace(key);
    cTexture& texture = entry->second;
    if (isNew) {
        sImage image;
        if (!path.empty())
            DIHEDRAL_TRY(
                Forgive(ReadImage(path, image, name == normalMapName ? eImageContent::Data : eImageContent::Color)));
        if (name == normalMapName)
            ConvertHeightsToNormals(image);
        // A compressed map that is its own opacity map has the alpha already.
        if (!alphaPath.empty() && (alphaPath != path || IsPlainImage(image)))
            DIHEDRAL_TRY(Forgive(TakeAlphaFrom(alphaPath, image)));
        if (!image.bytes.empty())
            DIHEDRAL_TRY(Forgive(texture.Initialize(image, ToUtf8((path.empty() ? alphaPath : path).filename()))));
    }
    return texture.IsInitialized()
               ? Forgive(material.SetTexture(name, texture, {.wrap = clamps ? eWrap::Clamp : eWrap::Repeat}))
               : cResult{};
}

} // namespace dihedral::Internal
