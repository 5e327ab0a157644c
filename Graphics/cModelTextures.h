#pragma once

#include <Dihedral/Engine/Formats/sModelData.h>
#include <Dihedral/Graphics/cMaterial.h>

#include <map>
#include <tuple>

namespace dihedral::Internal {

inline const sTextureMap& NormalsOf(const sMaterialData& material) {
    return !material.normalMap.path.empty() ? material.normalMap : material.bumpMap;
}

inline bool NeedsDetailedShader(const sMaterialData& material) {
    return !material.specularMap.path.empty() || !material.emissiveMap.path.empty();
}

// Turns the maps of one model's materials into the textures that the Lit shader reads, each only once.
class cModelTextures {
public:
    cResult Apply(const sMaterialData& source, cMaterial& material);

private:
    // The shader's name for the texture, its file, and the file that supplies its alpha.
    using Key = std::tuple<std::string_view, std::filesystem::path, std::filesystem::path>;

    cResult Set(cMaterial& material, const Key& key, bool clamps);

    std::map<Key, cTexture> m_textures;
};

} // namespace dihedral::Internal
