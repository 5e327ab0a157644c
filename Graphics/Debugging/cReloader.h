#pragma once

#include <Dihedral/Engine/Files.h>
#include <Dihedral/Platform/cClock.h>
#include <Dihedral/Platform/cFileWatcher.h>

#include <functional>
#include <list>
#include <memory>
#include <optional>

namespace dihedral::Internal {

// Brings resources up to date with their files, between frames.
class cReloader {
public:
    using Files = std::vector<std::filesystem::path>;
    // Reloads a resource, or leaves it as it was and says why. It may change the files to watch. While it returns
    // nothing, it is still at work, and is called again each frame.
    using Reload = std::function<std::optional<cResult>(Files& files)>;

    // For as long as `resource` lives, which it does during `reload`. While reloading is off this reads no file, since
    // `listFiles` waits until it is on.
    void Watch(std::weak_ptr<void> resource, std::function<Files()> listFiles, Reload reload);
    void SetEnabled(bool enabled);
    void Update();
    // One line or more for each resource whose last reload failed.
    std::string Errors() const;

private:
    struct sWatch {
        std::weak_ptr<void> resource;
        std::function<Files()> listFiles; // until it has been called
        Reload reload;
        cFileWatcher watcher;
        bool isAtWork = false;
        std::string error;
    };

    static void Start(sWatch& watch);
    static void Run(sWatch& watch);
    void ForgetExpired();

    bool m_isEnabled = false;
    std::list<sWatch> m_watches;
    std::size_t m_sizeWhenTidied = 0;
    cClock m_sincePoll;
};

} // namespace dihedral::Internal
