#pragma once

#include "CurrentThread.h"

#include <Dihedral/Engine/Checks.h>
#include <Dihedral/Engine/cResult.h>
#include <Dihedral/Graphics/sFrameStatistics.h>

#include <atomic>
#include <memory>
#include <mutex>
#include <string>

namespace dihedral::Internal {

class cResourceList;
class cUploadQueue;

struct sResourceOrigin {
    cResourceList& list;
    std::string_view kind; // a literal, such as "texture"
    std::string_view name; // if empty, it gets a number
};

// The shared part of a public resource. Its device lists those that exist, and empties them if it goes first.
class cResourceState {
public:
    explicit cResourceState(const sResourceOrigin& origin);
    cResourceState(const cResourceState&) = delete;
    cResourceState& operator=(const cResourceState&) = delete;
    virtual ~cResourceState() = default;

    bool IsAlive() const { return m_list != nullptr; }
    bool IsUsable() const { return IsAlive() && m_contents != eContents::Failed; }
    // While this is true, the frame's thread may be changing the resource.
    bool HasUploads() const { return m_uploads.load(std::memory_order_acquire) != 0; }
    cResult UploadStatus() const;
    // Only the frame's thread does anything in these two. The second leaves a resource that has contents as it is.
    void FinishUploads() const {
        if (HasUploads()) [[unlikely]]
            FinishUploadsIfOnItsThread();
    }
    void FinishCreation() const {
        if (m_contents == eContents::Coming) [[unlikely]]
            FinishUploadsIfOnItsThread();
    }
    const std::string& Name() const { return m_name; }
    // Such as "texture 'bricks.png'".
    std::string Label() const { return Concat(m_kind, " '", m_name, '\''); }
    virtual void Measure(sMemoryStatistics&) const {}

    // Lets go of everything that belongs to the device.
    void Detach();
    // On another thread than the device's, this leaves the work to the device's frames.
    static void Destroy(cResourceState* state);

protected:
    virtual void Release() = 0;
    // On the frame's thread, when one has succeeded or failed.
    virtual void AfterUpload() {}

private:
    friend class cResourceList;
    friend class cUploadQueue;

    enum class eContents : std::uint8_t { Present, Coming, Failed };

    void FinishUploadsIfOnItsThread() const;
    void EndUpload(const cResult& result);

    std::atomic<cResourceList*> m_list = nullptr;
    std::string_view m_kind;
    std::string m_name;
    cResourceState* m_previous = nullptr;
    cResourceState* m_next = nullptr;
    cResourceState* m_nextOrphan = nullptr;
    cResult m_uploadStatus;
    std::atomic<eContents> m_contents = eContents::Present;
    std::atomic<std::uint32_t> m_uploads = 0; // last, beside what Bind reads of a material
};

// The resources of one device. Any thread may make one, and the frame's thread destroys them.
class cResourceList {
public:
    explicit cResourceList(cUploadQueue& uploads);

    cUploadQueue& Uploads() const { return m_uploads; }
    bool IsOnItsThread() const { return m_thread == CurrentThread(); }
    void SetThread(std::uintptr_t thread);
    // Tells this device's resources from those of earlier ones. It is never 0.
    std::uint32_t Session() const { return m_session; }

    template <typename State, typename... Arguments>
    std::shared_ptr<State> Make(std::string_view kind, std::string_view name, Arguments&... arguments) {
        std::shared_ptr<State> state(new State(sResourceOrigin{*this, kind, name}, arguments...),
                                     &cResourceState::Destroy);
        Add(*state);
        return state;
    }

    void Remove(cResourceState& state);
    // Destroys the resources that other threads have let go of, and says whether any are left.
    static bool DestroyOrphans(std::size_t most = SIZE_MAX);
    // Empties every resource that is left.
    void DetachAll();
    // Keeps unnamed resources apart in messages.
    std::uint32_t NextSerial() { return ++m_serial; }

    template <typename Visit>
    void ForEach(Visit visit) const {
        const std::lock_guard lock(Mutex());
        for (const cResourceState* state = m_first; state != nullptr; state = state->m_next)
            visit(*state);
    }

    // Guards the lists, their threads, and the resources that wait to be destroyed.
    static std::recursive_mutex& Mutex();

private:
    void Add(cResourceState& state);

    cUploadQueue& m_uploads;
    std::atomic<std::uintptr_t> m_thread = CurrentThread();
    std::uint32_t m_session;
    cResourceState* m_first = nullptr;
    std::atomic<std::uint32_t> m_serial = 0;
};

// Hot reload holds this while it changes a texture's shape or a program's package, and other threads while they read
// one.
std::mutex& ReloadMutex();

// Says why `state`, which is null or not usable, cannot be used.
cResult Unusable(const cResourceState* state, std::string_view kind);

inline cResult CheckUsable(const cResourceState* state, std::string_view kind) {
    return state != nullptr && state->IsUsable() ? cResult{} : Unusable(state, kind);
}

// "texture 'name'", or "texture" if it has no name yet.
inline std::string LabelOf(std::string_view kind, std::string_view name) {
    return name.empty() ? std::string(kind) : Concat(kind, " '", name, '\'');
}

} // namespace dihedral::Internal
