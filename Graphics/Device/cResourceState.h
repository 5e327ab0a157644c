#pragma once

#include <Dihedral/Engine/cResult.h>
#include <Dihedral/Graphics/sFrameStatistics.h>

#include <memory>
#include <string>

namespace dihedral::Internal {

struct sDevice;

// The shared part of a public resource. The device lists those that exist, and empties them if it goes first.
class cResourceState {
public:
    cResourceState(sDevice& device, std::string_view kind, std::string_view name);
    cResourceState(const cResourceState&) = delete;
    cResourceState& operator=(const cResourceState&) = delete;
    virtual ~cResourceState() = default;

    bool IsAlive() const { return m_device != nullptr; }
    const std::string& Name() const { return m_name; }
    // Such as "texture 'bricks.png'".
    std::string Label() const { return Concat(m_kind, " '", m_name, '\''); }
    virtual void Measure(sMemoryStatistics&) const {}

    // Lets go of everything that belongs to the device.
    void Detach();
    // On another thread than the device's, this leaves the work to the device's next frame.
    static void Destroy(cResourceState* state);

protected:
    virtual void Release(sDevice& device) = 0;

private:
    friend class cResourceList;

    sDevice* m_device;
    std::string_view m_kind;
    std::string m_name;
    cResourceState* m_previous = nullptr;
    cResourceState* m_next = nullptr;
    cResourceState* m_nextOrphan = nullptr;
};

class cResourceList {
public:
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
    cResourceState* m_first = nullptr;
    std::uint64_t m_serial = 0;
};

template <typename State>
std::shared_ptr<State> MakeState(sDevice& device, std::string_view kind, std::string_view name) {
    return {new State(device, kind, name), &cResourceState::Destroy};
}

// "texture 'name'", or "texture" if it has no name yet.
inline std::string LabelOf(std::string_view kind, std::string_view name) {
    return name.empty() ? std::string(kind) : Concat(kind, " '", name, '\'');
}

} // namespace dihedral::Internal
