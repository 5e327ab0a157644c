#include "SceneChecks.h"

#include <Dihedral/Engine/Scenes/cRig.h>

namespace dihedral {
namespace {

template <typename Item>
std::uint32_t IndexOfName(const std::vector<Item>& items, std::string_view name) {
    for (std::uint32_t i = 0; i < items.size(); ++i)
        if (items[i].name == name)
            return i;
    return noIndex;
}

} // namespace

cResult cRig::Initialize(sRigData data) {
    return CatchOutOfMemory([&]() -> cResult {
        DIHEDRAL_TRY(CheckRigData(data));
        auto state = std::make_shared<sState>();
        for (const sNode& node : data.nodes) {
            state->rest.push_back(node.rest);
            state->parents.push_back(node.parent);
        }
        state->firstJoints.push_back(0);
        for (const sSkin& skin : data.skins)
            state->firstJoints.push_back(state->firstJoints.back() + skin.joints.size());
        state->data = std::move(data);
        m_state = std::move(state);
        return {};
    });
}

std::uint32_t cRig::FindNode(std::string_view name) const {
    return IndexOfName(Data().nodes, name);
}

std::uint32_t cRig::FindClip(std::string_view name) const {
    return IndexOfName(Data().clips, name);
}

const cRig::sState& cRig::State() const {
    static const sState none;
    return m_state ? *m_state : none;
}

} // namespace dihedral
