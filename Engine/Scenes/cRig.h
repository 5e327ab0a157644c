#pragma once

#include <Dihedral/Engine/Scenes/sRigData.h>
#include <Dihedral/Engine/cResult.h>

#include <memory>
#include <string_view>

namespace dihedral {

/// A node tree with its skins and clips, checked once. It never changes, copies share it, and any thread may use it.
class cRig {
public:
    /// Refuses an index or a range that leads nowhere, and a number that is not finite.
    cResult Initialize(sRigData data);

    /// Empty unless initialised.
    const sRigData& Data() const { return State().data; }
    /// The first with that name, or noIndex.
    std::uint32_t FindNode(std::string_view name) const;
    std::uint32_t FindClip(std::string_view name) const;

    /// Whether one is a copy of the other.
    bool operator==(const cRig&) const = default;

private:
    friend class cPose;

    // What each pose reads of every node lies together.
    struct sState {
        sRigData data;
        std::vector<sNodeTransform> rest;
        std::vector<std::uint32_t> parents;
        std::vector<std::size_t> firstJoints; // of each skin, and then the count of all
    };

    const sState& State() const;

    std::shared_ptr<const sState> m_state;
};

} // namespace dihedral
