#include "Device/Calls.h"
#include "Frame/ExpectedView.h"

#include <Dihedral/Graphics/Graphics.h>

namespace dihedral {

using namespace Internal;

namespace {

// Null if memory has run out, which Submit reports.
cDrawListState* NewListState() {
    return new (std::nothrow) cDrawListState;
}

DIHEDRAL_NEVER_INLINE void BindInList(cDrawListState& list, const cResource& material, std::string_view kind) {
    if (!list.HasCuller())
        ExpectCamera(list);
    list.Bind(sAccess::ShareAsItIs<cMaterialState>(material), kind);
}

cResult SubmitLateDraw(cFrame& frame, const cDrawListState::sLateDraw& late) {
    if (late.material) {
        late.material->FinishUploads();
        DIHEDRAL_TRY(CheckUsable(late.material.get(), "material"));
    }
    const sBinding& binding = late.material ? late.material->Binding() : late.binding;
    sCheckedDraw checked;
    DIHEDRAL_TRY(CheckDraw(binding, late.mesh.get(), late.draw, checked));
    frame.Recorder().Record(binding, late.draw, checked, {});
    return {};
}

} // namespace

cDrawList::cDrawList() : m_state(NewListState()) {}
cDrawList::cDrawList(cDrawList&& other) noexcept = default;
cDrawList& cDrawList::operator=(cDrawList&& other) noexcept = default;
cDrawList::~cDrawList() = default;

void cDrawList::Bind(const cEffect& effect) {
    if (m_state && !m_state->TryBind(sAccess::State<cMaterialState>(effect))) [[unlikely]]
        BindInList(*m_state, effect, "effect");
}

void cDrawList::Bind(const cMaterial& material) {
    if (m_state && !m_state->TryBind(sAccess::State<cMaterialState>(material))) [[unlikely]]
        BindInList(*m_state, material, "material");
}

void cDrawList::Draw(const cMesh& mesh, const glm::mat4& transform, const glm::vec4& color) {
    if (!m_state || !m_state->TryRecord(sAccess::Handle(mesh), transform, color)) [[unlikely]]
        Draw(mesh, sDraw{transform, color});
}

void cDrawList::Draw(const cMesh& mesh, const sDraw& draw) {
    if (!m_state)
        return;
    if (const auto* state = sAccess::State<cMeshState>(mesh); m_state->IsLate(state))
        m_state->RecordLate(sAccess::ShareAsItIs<cMeshState>(mesh), draw);
    else
        m_state->Record(state, draw);
}

void cDrawList::ExpectCamera(const cCamera& camera) {
    if (m_state)
        Internal::ExpectCamera(*m_state, sCameraSettings{.camera = camera, .view = camera.View()});
}

void cDrawList::ExpectCamera(const glm::mat4& view, const glm::mat4& projection) {
    if (m_state)
        Internal::ExpectCamera(*m_state, sCameraSettings{.view = view, .projection = projection});
}

void cDrawList::Clear() {
    if (m_state)
        m_state->Clear();
    else
        m_state.reset(NewListState());
}

std::size_t cDrawList::Size() const {
    return m_state ? m_state->Size() : 0;
}

void Graphics::Submit(const cDrawList& list) {
    WithDeviceOrReport("Graphics::Submit", [&](sDevice& device) -> cResult {
        const cDrawListState* state = sAccess::Recording(list);
        if (state == nullptr)
            return cResult::Failure(Checks::notInitialized,
                                    "the list was moved from, or had no memory; Clear renews it");
        device.status.Errors().Report(state->FirstError());
        if (state->IsEmpty())
            return {};
        if (state->Session() != 0 && state->Session() != device.resources.Session())
            return cResult::Failure(Checks::staleResource, "the list was recorded before Graphics::CleanUp; clear it");
        NoteSubmittedList(*state, device.frame.Recorder().View());
        const std::span<const cDrawListState::sStretch> stretches = state->Stretches();
        for (std::size_t i = 0; i < stretches.size(); ++i) {
            if (stretches[i].late)
                device.status.Errors().Report(
                    SubmitLateDraw(device.frame, *stretches[i].late).Within("cDrawList::Draw"));
            else
                device.frame.Recorder().Record(*state, stretches[i],
                                               i + 1 < stretches.size() ? stretches[i + 1].start : state->End());
        }
        return {};
    });
}

} // namespace dihedral
