#pragma once

#include "CurrentThread.h"

#include <Dihedral/Engine/Checks.h>
#include <Dihedral/Engine/cResult.h>
#include <Dihedral/Graphics/sFrameStatistics.h>

#include <memory>
#include <string>

namespace dihedral::Internal {

class cResourceList;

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
    const std::string& Name() const { return m_name; }
    // Such as "texture 'bricks.png'".
    std::string Label() const { return Concat(m_kind, " '", m_name, '\''); }
    virtual void Measure(sMemoryStatistics&) const {}

    // Lets go of everything that belongs to the device.
    void Detach();
    // On another thread than the device's, this leaves the work to the device's next frame.
    static void Destroy(cResourceState* state);

protected:
    virtual void Release() = 0;

private:
    friend class cResourceList;

    cResourceList* m_list;
    std::string_view m_kind;
    std::string m_name;
    cResourceState* m_previous = nullptr;
    cResourceState* m_next = nullptr;
    cResourceState* m_nextOrphan = nullptr;
};

// The resources of one device, which belong to the thread that made it.
class cResourceList {
public:
    cResourceList();

    bool IsOnItsThread() const { return m_thread == CurrentThread(); }
    void SetThread(std::uintptr_t thread);
    // Tells this device's resources from those of earlier ones. It is never 0.
    std::uint32_t Session() const { return m_session; }

    template <typename State, typename... Arguments>
    std::shared_ptr<State> Make(std::string_view kind, std::string_view name, Arguments&... arguments) {
        return {new State(sResourceOrigin{*this, kind, name}, arguments...), &cResourceState::Destroy};
    }

    void Add(cResourceState& state);
    void Remove(cResourceState& state);
    // Destroys the resources that other threads have let go of.
    static void DestroyOrphans();
    // Empties every resource that is left.
    void DetachAll();
    // Keeps unnamed resources apart in messages.
    std::uint64_t NextSerial() { return ++m_serial; }

    template <typename Visit>
    void ForEach(Visit visit) const {
        for (const cResourceState* state = m_first; state != nullptr; state = state->m_next)
            visit(*state);
    }

private:
    std::uintptr_t m_thread = CurrentThread();
    std::uint32_t m_session;
    cResourceState* m_first = nullptr;
    std::uint64_t m_serial = 0;
};

// Says why `state`, which is null or no longer alive, cannot be used.
cResult Unusable(const cResourceState* state, std::string_view kind);

inline cResult CheckUsable(const cResourceState* state, std::string_view kind) {
    return state != nullptr && state->IsAlive() ? cResult{} : Unusable(state, kind);
}

// "texture 'name'", or "texture" if it has no name yet.
inline std::string LabelOf(std::string_view kind, std::string_view name) {
    return name.empty() ? std::string(kind) : Concat(kind, " '", name, '\'');
}

} // namespace dihedral::Internal
