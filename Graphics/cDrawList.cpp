#include "Batching/cDrawListState.h"
#include "Device/Calls.h"

#include <Dihedral/Graphics/Graphics.h>

namespace dihedral {

using namespace Internal;

namespace {

// Null if memory has run out, which Submit reports.
cDrawListState* NewListState() {
    return new (std::nothrow) cDrawListState;
}

} // namespace

cDrawList::cDrawList() : m_state(NewListState()) {}
cDrawList::cDrawList(cDrawList&& other) noexcept = default;
cDrawList& cDrawList::operator=(cDrawList&& other) noexcept = default;
cDrawList::~cDrawList() = default;

void cDrawList::Bind(const cEffect& effect) {
    if (m_state)
        m_state->Bind(sAccess::State<cMaterialState>(effect), "effect");
}

void cDrawList::Bind(const cMaterial& material) {
    if (m_state)
        m_state->Bind(sAccess::State<cMaterialState>(material), "material");
}

void cDrawList::Draw(const cMesh& mesh, const glm::mat4& transform, const glm::vec4& color) {
    if (!m_state || !m_state->TryRecord(sAccess::Handle(mesh), transform, color)) [[unlikely]]
        Draw(mesh, sDraw{transform, color});
}

void cDrawList::Draw(const cMesh& mesh, const sDraw& draw) {
    if (m_state)
        m_state->Record(sAccess::State<cMeshState>(mesh), draw);
}

void cDrawList::Clear() {
    if (m_state)
        m_state->Clear();
    else
        m_state.reset(NewListState());
}

std::size_t cDrawList::Size() const {
    return m_state ? m_state->Queue().Size() : 0;
}

void Graphics::Submit(const cDrawList& list) {
    WithDeviceOrReport("Graphics::Submit", [&](sDevice& device) -> cResult {
        const cDrawListState* state = sAccess::Recording(list);
        if (state == nullptr)
            return cResult::Failure(Checks::notInitialized,
                                    "the list was moved from, or had no memory; Clear renews it");
        device.status.Errors().Report(state->FirstError());
        if (state->Queue().IsEmpty())
            return {};
        if (state->Session() != device.resources.Session())
            return cResult::Failure(Checks::staleResource, "the list was recorded before Graphics::CleanUp; clear it");
        device.frame.Recorder().Record(state->Queue());
        return {};
    });
}

} // namespace dihedral
