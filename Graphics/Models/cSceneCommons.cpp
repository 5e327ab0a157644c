#include "cSceneCommons.h"

namespace dihedral::Internal {

cResult cSceneCommons::Find(std::shared_ptr<cSceneCommons>& commons) {
    static std::mutex mutex;
    static std::weak_ptr<cSceneCommons> latest;
    const std::lock_guard lock(mutex);
    commons = latest.lock();
    if (commons && commons->m_noDeformations.IsInitialized())
        return {};
    commons = std::make_shared<cSceneCommons>();
    DIHEDRAL_TRY(commons->m_noDeformations.Initialize({.name = "No deformations", .size = sizeof(glm::vec4)}));
    latest = commons;
    return {};
}

SharedTexture cSceneCommons::KnownTexture(std::uint64_t key) const {
    const std::lock_guard lock(m_mutex);
    const auto known = m_textures.find(key);
    return known != m_textures.end() ? known->second.lock() : nullptr;
}

cResult cSceneCommons::FindTexture(const sSceneImage& image, SharedTexture& texture) {
    texture = KnownTexture(image.key);
    if (texture || image.pixels.bytes.empty())
        return {};
    const auto made = std::make_shared<cTexture>();
    const sImageShape& shape = image.pixels.shape;
    DIHEDRAL_TRY(image.wantsMips || shape.mips > 1 || Describe(shape.format).IsCompressed()
                     ? made->Initialize(image.pixels, image.name, image.alpha)
                     : made->Initialize({.name = image.name,
                                         .width = shape.width,
                                         .height = shape.height,
                                         .format = shape.format,
                                         .pixels = image.pixels.bytes}));
    const std::lock_guard lock(m_mutex);
    if (m_textures.size() > 2 * m_texturesAfterSweep) {
        std::erase_if(m_textures, [](const auto& entry) { return entry.second.expired(); });
        m_texturesAfterSweep = m_textures.size();
    }
    if (image.key != 0)
        m_textures[image.key] = made;
    texture = made;
    return {};
}

} // namespace dihedral::Internal
