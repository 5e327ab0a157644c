#include "Elements.h"

#include <Dihedral/Engine/Hash.h>

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <optional>

namespace dihedral::Gltf {
namespace {

// glTF uses OpenGL's numbers.
constexpr int nearest = 9728, linear = 9729, nearestMipNearest = 9984, linearMipNearest = 9985;
constexpr int clampToEdge = 33071, mirroredRepeat = 33648;

eMapWrap WrapOf(int wrap) {
    return wrap == clampToEdge ? eMapWrap::Clamp : wrap == mirroredRepeat ? eMapWrap::Mirror : eMapWrap::Repeat;
}

glm::mat3x2 MatrixOf(const cgltf_texture_transform& transform) {
    const float cosine = std::cos(transform.rotation), sine = std::sin(transform.rotation);
    return {glm::vec2(cosine, -sine) * transform.scale[0], glm::vec2(sine, cosine) * transform.scale[1],
            glm::make_vec2(transform.offset)};
}

// cgltf gives -1 for what is not a number.
int UvSetOf(const cgltf_texture_view& view) {
    return std::max(view.has_transform && view.transform.has_texcoord ? view.transform.texcoord : view.texcoord, 0);
}

// In the order of pbrMaps.
using TextureViews = std::array<const cgltf_texture_view*, pbrMaps.size()>;

TextureViews ReadFactors(const cgltf_material& from, sPbrMaterial& material) {
    material.name = TextOf(from.name);
    material.emissive = glm::make_vec3(from.emissive_factor) *
                        (from.has_emissive_strength ? from.emissive_strength.emissive_strength : 1);
    material.normalScale = from.normal_texture.texture != nullptr ? from.normal_texture.scale : 1;
    material.occlusionStrength = from.occlusion_texture.texture != nullptr ? from.occlusion_texture.scale : 1;
    material.transmission = from.has_transmission ? from.transmission.transmission_factor : 0;
    material.alphaMode = from.alpha_mode == cgltf_alpha_mode_blend  ? eAlphaMode::Blend
                         : from.alpha_mode == cgltf_alpha_mode_mask ? eAlphaMode::Mask
                                                                    : eAlphaMode::Opaque;
    material.alphaCutoff = from.alpha_cutoff;
    material.isDoubleSided = from.double_sided != 0;
    material.isUnlit = from.unlit != 0;
    material.isSpecularGlossiness = from.has_pbr_specular_glossiness != 0;
    const cgltf_pbr_metallic_roughness& metal = from.pbr_metallic_roughness;
    const cgltf_pbr_specular_glossiness& gloss = from.pbr_specular_glossiness;
    if (material.isSpecularGlossiness) {
        material.baseColor = glm::make_vec4(gloss.diffuse_factor);
        material.specular = glm::make_vec3(gloss.specular_factor);
        material.roughness = 1 - gloss.glossiness_factor;
        material.metallic = 0;
    } else {
        material.baseColor = glm::make_vec4(metal.base_color_factor);
        material.roughness = metal.roughness_factor;
        material.metallic = metal.metallic_factor;
    }
    return {material.isSpecularGlossiness ? &gloss.diffuse_texture : &metal.base_color_texture,
            material.isSpecularGlossiness ? &gloss.specular_glossiness_texture : &metal.metallic_roughness_texture,
            &from.normal_texture, &from.occlusion_texture, &from.emissive_texture};
}

sSceneImage UseOf(const sPbrMaterial& material, const sPbrMap& map) {
    if (&map == &material.baseColorMap && material.alphaMode != eAlphaMode::Opaque) {
        const bool isCutAtHalf =
            material.alphaMode == eAlphaMode::Mask && material.alphaCutoff == material.baseColor.a / 2;
        return {.alpha = isCutAtHalf ? eAlpha::CutOut : eAlpha::Opacity};
    }
    if (&map == &material.surfaceMap && material.isSpecularGlossiness)
        return {.alpha = eAlpha::Opacity};
    const bool isColor = &map == &material.baseColorMap || &map == &material.emissiveMap;
    return {.content = isColor                       ? eImageContent::Color
                       : &map == &material.normalMap ? eImageContent::Normals
                                                     : eImageContent::Data};
}

// Sets 0 and 1 keep their places, and a higher one takes a place that the material leaves free.
UvSets ChooseUvSets(const TextureViews& views) {
    UvSets sets{-1, -1};
    for (const cgltf_texture_view* view : views)
        if (view->texture != nullptr && UvSetOf(*view) < 2)
            sets[UvSetOf(*view)] = UvSetOf(*view);
    for (const cgltf_texture_view* view : views)
        if (view->texture != nullptr && UvSetOf(*view) != sets[0] && UvSetOf(*view) != sets[1] &&
            std::ranges::min(sets) < 0)
            *std::ranges::min_element(sets) = UvSetOf(*view);
    return {std::max(sets[0], 0), sets[1] < 0 ? 1 : sets[1]};
}

class cMaterialReader {
public:
    cMaterialReader(cSource& source, const sSceneReadOptions& options, sSceneData& scene,
                    std::vector<sEncodedImage>& encoded)
        : m_source(source), m_options(options), m_scene(scene), m_encoded(encoded),
          m_files(source.Data().images_count) {}

    cResult Read(const cgltf_material& from, sPbrMaterial& material, UvSets& uvSets) {
        const TextureViews views = ReadFactors(from, material);
        uvSets = ChooseUvSets(views);
        for (std::size_t i = 0; i < views.size(); ++i) {
            if (views[i]->texture == nullptr)
                continue;
            const int set = UvSetOf(*views[i]);
            if (set != uvSets[0] && set != uvSets[1])
                m_source.Warn(Concat("materials[", &from - m_source.Data().materials, "]: TEXCOORD_", set,
                                     " is its third set of UVs, so its first is used instead"));
            sPbrMap& map = material.*pbrMaps[i];
            map.uvSet = set == uvSets[1] ? 1 : 0;
            DIHEDRAL_TRY(ReadMap(*views[i], material, map));
        }
        return {};
    }

private:
    struct sImageFile {
        std::span<const std::byte> bytes{}; // empty if it cannot be read
        std::filesystem::path path{};
        std::uint64_t hash = 0;
    };

    cResult ReadMap(const cgltf_texture_view& view, sPbrMaterial& material, sPbrMap& map) {
        sSceneImage use = UseOf(material, map);
        if (view.has_transform)
            map.transform = MatrixOf(view.transform);
        if (const cgltf_sampler* sampler = view.texture->sampler) {
            map.wrapU = WrapOf(sampler->wrap_s);
            map.wrapV = WrapOf(sampler->wrap_t);
            map.isNearest = sampler->mag_filter == nearest;
            map.isMipNearest = sampler->min_filter == nearestMipNearest || sampler->min_filter == linearMipNearest;
            use.wantsMips = sampler->min_filter != nearest && sampler->min_filter != linear;
        }
        if (view.texture->image != nullptr)
            DIHEDRAL_TRY(FindImage(view.texture->image - m_source.Data().images, std::move(use), map.image));
        if (map.image == noIndex)
            DropMap(material, map);
        return {};
    }

    cResult FindImage(std::size_t source, sSceneImage use, std::uint32_t& image) {
        std::optional<sImageFile>& file = m_files[source];
        if (!file)
            DIHEDRAL_TRY(ReadFile(source, file.emplace()));
        if (file->bytes.empty())
            return {};
        use.key =
            Hash(Concat(static_cast<int>(use.content), static_cast<int>(use.alpha), int{use.wantsMips}), file->hash);
        const auto [known, isNew] = m_images.emplace(use.key, static_cast<std::uint32_t>(m_scene.images.size()));
        image = known->second;
        if (!isNew)
            return {};
        use.path = file->path;
        use.name = use.path.empty() ? TextOf(m_source.Data().images[source].name) : ToUtf8(use.path.filename());
        const bool isSkipped = m_options.skipsImage && m_options.skipsImage(use.key);
        m_encoded.push_back({source, isSkipped ? std::span<const std::byte>() : file->bytes});
        m_scene.images.push_back(std::move(use));
        return {};
    }

    cResult ReadFile(std::size_t index, sImageFile& file) {
        const cgltf_image& image = m_source.Data().images[index];
        cResult result;
        if (image.buffer_view != nullptr)
            file.bytes = m_source.Bytes(*image.buffer_view);
        else if (image.uri != nullptr)
            result = m_source.ReadUri(image.uri, file.bytes, file.path);
        if (result.Code() == eResult::OutOfMemory)
            return result;
        if (file.bytes.empty())
            m_source.Warn(
                Concat("images[", index, "]: ", result ? "it is empty" : result.Message(), "; it is left out"));
        DIHEDRAL_TRY(m_source.Spend(file.bytes.size(), 1));
        file.hash = Hash(file.bytes);
        return {};
    }

    cSource& m_source;
    const sSceneReadOptions& m_options;
    sSceneData& m_scene;
    std::vector<sEncodedImage>& m_encoded;
    std::vector<std::optional<sImageFile>> m_files;
    std::map<std::uint64_t, std::uint32_t> m_images; // by key
};

} // namespace

// The emissive colour only lets its map through, and without that would light up the whole surface.
void DropMap(sPbrMaterial& material, sPbrMap& map) {
    map.image = noIndex;
    if (&map == &material.emissiveMap)
        material.emissive = glm::vec3(0);
}

cResult ReadMaterials(cSource& source, const sSceneReadOptions& options, sSceneData& scene, std::vector<UvSets>& uvSets,
                      std::vector<sEncodedImage>& images) {
    const cgltf_data& data = source.Data();
    scene.materials.resize(data.materials_count + 1);
    uvSets.assign(scene.materials.size(), {0, 1});
    cMaterialReader reader(source, options, scene, images);
    for (std::size_t i = 0; i < data.materials_count; ++i)
        DIHEDRAL_TRY(At("materials", i, reader.Read(data.materials[i], scene.materials[i], uvSets[i])));
    return {};
}

} // namespace dihedral::Gltf
