#pragma once

#include "cSharedMaterials.h"

#include <Dihedral/Engine/Scenes/sSceneData.h>

namespace dihedral::Internal {

using SharedTexture = std::shared_ptr<const cTexture>;

// What all the scenes on a device share: their images, effects and materials. Any thread may use it.
class cSceneCommons {
public:
    static cResult Find(std::shared_ptr<cSceneCommons>& commons);

    // Null unless a model that is alive has the image with this key.
    SharedTexture KnownTexture(std::uint64_t key) const;
    // Null for an image that has no pixels and is not known.
    cResult FindTexture(const sSceneImage& image, SharedTexture& texture);
    // For a model whose vertices have none.
    const cBuffer& NoDeformations() const { return m_noDeformations; }

    cSharedMaterials materials;

private:
    mutable std::mutex m_mutex; // for the textures
    std::unordered_map<std::uint64_t, std::weak_ptr<const cTexture>> m_textures;
    std::size_t m_texturesAfterSweep = 0;
    cBuffer m_noDeformations;
};

} // namespace dihedral::Internal
