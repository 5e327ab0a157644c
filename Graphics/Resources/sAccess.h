#pragma once

#include "cResourceState.h"

#include <Dihedral/Graphics/cResource.h>

namespace dihedral::Internal {

// Reaches behind the public classes.
struct sAccess {
    template <typename T, typename Resource>
    static T* State(const Resource& resource) {
        return static_cast<T*>(static_cast<const cResource&>(resource).m_state.get());
    }
    // For what will use the resource, which therefore needs contents.
    template <typename T, typename Resource>
    static std::shared_ptr<T> Share(const Resource& resource) {
        if (const auto* state = State<cResourceState>(resource))
            state->FinishCreation();
        return ShareAsItIs<T>(resource);
    }
    template <typename T, typename Resource>
    static std::shared_ptr<T> ShareAsItIs(const Resource& resource) {
        return std::static_pointer_cast<T>(static_cast<const cResource&>(resource).m_state);
    }
    template <typename Resource>
    static void Assign(Resource& resource, std::shared_ptr<cResourceState> state) {
        static_cast<cResource&>(resource).m_state = std::move(state);
    }
    template <typename Mesh>
    static const auto& Handle(const Mesh& mesh) {
        return mesh.m_handle;
    }
    template <typename DrawList>
    static const auto* Recording(const DrawList& list) {
        return list.m_state.get();
    }
};

// Gives a resource's state, or says why it has none that can be used. What the frame's thread does with it next comes
// after all that other threads have done.
template <typename T, typename Resource>
cResult Usable(const Resource& resource, std::string_view kind, T*& state) {
    state = sAccess::State<T>(resource);
    if (state != nullptr)
        state->FinishUploads();
    return CheckUsable(state, kind);
}

} // namespace dihedral::Internal
