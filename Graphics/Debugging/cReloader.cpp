#include "cReloader.h"

#include <Dihedral/Engine/Log.h>

#include <utility>

namespace dihedral::Internal {

void cReloader::Watch(std::weak_ptr<void> resource, std::function<Files()> listFiles, Reload reload) {
    if (m_watches.size() > 2 * m_sizeWhenTidied)
        ForgetExpired();
    m_watches.push_back({std::move(resource), std::move(listFiles), std::move(reload)});
    if (m_isEnabled)
        Start(m_watches.back());
}

void cReloader::SetEnabled(bool enabled) {
    m_isEnabled = enabled;
    ForgetExpired();
    for (sWatch& watch : m_watches) {
        if (enabled)
            Start(watch);
    }
}

void cReloader::Start(sWatch& watch) {
    if (watch.listFiles)
        watch.watcher.Watch(std::exchange(watch.listFiles, nullptr)());
}

void cReloader::ForgetExpired() {
    m_watches.remove_if([](const sWatch& watch) { return watch.resource.expired(); });
    m_sizeWhenTidied = m_watches.size();
}

void cReloader::Update() {
    if (!m_isEnabled)
        return;
    // With thousands of files, polling less often keeps its share of the time the same.
    const bool polls = m_sincePoll.Seconds() >= 0.1 + 2e-4 * static_cast<double>(m_watches.size());
    if (polls) {
        m_sincePoll = {};
        ForgetExpired();
    }
    for (sWatch& watch : m_watches) {
        if (watch.isAtWork || (polls && watch.watcher.Poll()))
            Run(watch);
    }
}

void cReloader::Run(sWatch& watch) {
    const std::shared_ptr<void> alive = watch.resource.lock();
    if (!alive)
        return;
    Files files = watch.watcher.Files();
    const std::filesystem::path name = files.empty() ? std::filesystem::path() : files[0];
    const std::optional<cResult> result = watch.reload(files);
    watch.isAtWork = !result;
    if (!result)
        return;
    watch.watcher.Watch(files);
    watch.error = result->Message();
    if (*result)
        Log(eLogLevel::Info, Concat("reloaded ", name));
    else
        Log(eLogLevel::Error, watch.error);
}

std::string cReloader::Errors() const {
    std::string errors;
    for (const sWatch& watch : m_watches) {
        // An include that is broken fails in the same words for each shader.
        if (!watch.error.empty() && !watch.resource.expired() && errors.find(watch.error) == std::string::npos)
            errors += Concat(watch.error, '\n');
    }
    return errors;
}

} // namespace dihedral::Internal
