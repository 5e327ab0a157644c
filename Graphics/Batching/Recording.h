#pragma once

#include "../Device/sDevice.h"

// What the frame's own draws, cDrawList and cRetainedList share.
namespace dihedral::Internal {

struct sMeshState final : cResourceState {
    using cResourceState::cResourceState;

    std::vector<std::uint32_t> ranges; // the whole mesh's, then each submesh's
    std::uint64_t updatedInEpoch = 0;
    cMesh* owner = nullptr; // for hot reload, since the mesh holds its handle by value

    void Release(sDevice& device) override;
};

// A draw that has passed its checks.
struct sCheckedDraw {
    std::uint32_t range = 0;
    const void* constants = nullptr;
};

// Reads nothing but its arguments, so any thread may call it.
cResult CheckDraw(const sBinding& binding, const cMesh& mesh, const sDraw& draw, sCheckedDraw& checked);
// Whether a generated struct is the one for `block`, which is null if the shader has no block of that name.
cResult CheckConstants(const sShaderBlock* block, std::string_view blockName, const sBlockIdentity* given,
                       std::size_t givenSize);

void RefuseBinding(const sMaterialState* material, std::string_view call, std::string_view kind);

inline void BindForDrawing(const sMaterialState* material, const char* call, const char* kind) {
    sDevice* device = OwnDevice();
    if (device != nullptr && material != nullptr && material->binding.session == device->session) [[likely]]
        device->binding = material->binding;
    else
        RefuseBinding(material, call, kind);
}

} // namespace dihedral::Internal
