#pragma once

#include <Dihedral/Graphics/cModel.h>
#include <Dihedral/Graphics/cTexture.h>
#include <Dihedral/Graphics/sSampler.h>

#include <map>
#include <tuple>

namespace dihedral::Internal {

inline const sTextureMap& NormalsOf(const sMaterialData& material) {
    return !material.normalMap.path.empty() ? material.normalMap : material.bumpMap;
}

// A texture, if there is one, and how the Lit shader is to read it.
struct sPlacedTexture {
    const cTexture* texture = nullptr;
    glm::vec4 placement{1, 1, 0, 0};
    sSampler sampler{};
};

struct sMaterialTextures {
    sPlacedTexture baseColor; // its alpha holds the opacity map, if the two lie in the same place
    sPlacedTexture opacity;   // otherwise, in its alpha
    sPlacedTexture normal;
    sPlacedTexture specular;
    sPlacedTexture emissive;
};

// Turns the maps of one model's materials into the textures that the Lit shader reads, reading each file only once.
class cModelTextures {
public:
    // A map that cannot be read is logged and left out. The textures last as long as this object.
    cResult Find(const sMaterialData& material, const sModelFiles& files, sMaterialTextures& textures);

private:
    struct sSource {
        std::filesystem::path image;
        eImageContent content;
        std::filesystem::path opacity{};

        bool operator<(const sSource& other) const {
            return std::tie(image, content, opacity) < std::tie(other.image, other.content, other.opacity);
        }
    };
    struct sVersions {
        std::map<eAlpha, cTexture> byAlpha; // empty if the files could not be used
        bool dependsOnAlpha = false;
    };

    static cResult Load(const sSource& source, eAlpha alpha, const iArchive* archive, sVersions& versions);
    cResult FindTexture(const sSource& source, eAlpha alpha, const iArchive* archive, const cTexture*& texture);

    std::map<sSource, sVersions> m_loaded;
};

} // namespace dihedral::Internal
