#include "cLoader.h"

#include <Dihedral/Engine/Formats/ModelFiles.h>
#include <Dihedral/Engine/Scenes/SceneFiles.h>

namespace mygame::viewer {

using namespace dihedral;

void cLoader::Add(const std::filesystem::path& path) {
    m_queue.push_back(path);
    if (m_queue.size() == 1)
        StartFirst();
}

std::optional<sLoadedFile> cLoader::Take(bool waits) {
    if (m_queue.empty() || (!waits && m_first.wait_for(std::chrono::seconds(0)) == std::future_status::timeout))
        return {};
    sLoadedFile file = m_first.get();
    m_queue.pop_front();
    if (!m_queue.empty())
        StartFirst();
    return file;
}

std::string cLoader::Name() const {
    return ToUtf8(m_queue.front().filename());
}

void cLoader::StartFirst() {
    m_progress = 0;
    // Deferred is for a system that has no thread to give.
    m_first = std::async(std::launch::async | std::launch::deferred, [this, path = m_queue.front(), name = Name()] {
        sLoadedFile file{.model{.name = name, .path = path}};
        bool isScene = false;
        file.result = IsSceneFile(path, isScene) && isScene
                          ? ReadScene(path, file.model.scene.emplace())
                          : ReadModel(path, file.model.data, {.progress = [this](float done) { m_progress = done; }});
        if (file.result)
            file.result = Prepare(file.model, m_triangleBudget);
        return file;
    });
}

} // namespace mygame::viewer
