#pragma once

#include "../Backend/iBackend.h"
#include "cResourceState.h"

namespace dihedral::Internal {

// Behind a cQuery. Each count takes the next of a ring of native queries, so that none has to be waited for.
class cQueryState final : public cResourceState {
public:
    using cResourceState::cResourceState;

    cResult Begin(iBackend& backend);
    void End();
    // The latest count that the GPU has finished.
    std::optional<std::uint64_t> Samples();

private:
    // More than the frames that can be unfinished. If the GPU falls further behind, the latest count is started again.
    static constexpr std::uint32_t ringSize = 4;

    void Release() override;

    std::array<std::unique_ptr<iQuery>, ringSize> m_ring;
    std::uint32_t m_oldest = 0;
    std::uint32_t m_unread = 0;
    std::optional<std::uint64_t> m_samples;
};

} // namespace dihedral::Internal
