#include "Device/Calls.h"
#include "Frame/cRetainedState.h"

#include <Dihedral/Graphics/cRetainedList.h>

namespace dihedral {

using namespace Internal;

namespace {

template <typename Function>
cResult WithList(const cRetainedList& list, Function function) {
    cRetainedState* state = nullptr;
    DIHEDRAL_TRY(Usable(list, "retained list", state));
    const cResult result = function(*state);
    return result ? cResult{} : result.Within(state->Label());
}

cResult AddObject(const cRetainedList& list, const cResource& material, const cMesh& mesh, const sDraw& draw,
                  eRetainedObject* added) {
    return WithDevice("cRetainedList::Add", [&](sDevice&) {
        return WithList(list, [&](cRetainedState& state) -> cResult {
            eRetainedObject object{};
            DIHEDRAL_TRY(state.Objects().Add(sAccess::Share<cMaterialState>(material), sAccess::State<cMeshState>(mesh),
                                             draw, object));
            if (added != nullptr)
                *added = object;
            return {};
        });
    });
}

void DrawObjects(const cRetainedList& list, const cResource* material) {
    WithDeviceOrReport("cRetainedList::Draw", [&](sDevice& device) {
        return WithList(list, [&](cRetainedState& state) -> cResult {
            cMaterialState* replacement = nullptr;
            if (material != nullptr)
                DIHEDRAL_TRY(Usable(*material, "effect or material", replacement));
            return state.Draw(device.frame.ActAmongSolids(), replacement);
        });
    });
}

} // namespace

cResult cRetainedList::Initialize(std::string_view name) {
    return WithDevice("cRetainedList::Initialize", [&](sDevice& device) -> cResult {
        sAccess::Assign(*this,
                        device.resources.Make<cRetainedState>("retained list", name, *device.backend, device.meshes,
                                                              device.collector, device.frame.Statistics()));
        return {};
    });
}

cResult cRetainedList::Add(const cMaterial& material, const cMesh& mesh, const sDraw& draw, eRetainedObject* added) {
    return AddObject(*this, material, mesh, draw, added);
}

cResult cRetainedList::Add(const cEffect& effect, const cMesh& mesh, const sDraw& draw, eRetainedObject* added) {
    return AddObject(*this, effect, mesh, draw, added);
}

cResult cRetainedList::Move(eRetainedObject object, const glm::mat4& transform) {
    return WithDevice("cRetainedList::Move", [&](sDevice&) {
        return WithList(*this, [&](cRetainedState& state) { return state.Objects().Move(object, transform); });
    });
}

cResult cRetainedList::Remove(eRetainedObject object) {
    return WithDevice("cRetainedList::Remove", [&](sDevice&) {
        return WithList(*this, [&](cRetainedState& state) { return state.Objects().Remove(object); });
    });
}

void cRetainedList::Draw() const {
    DrawObjects(*this, nullptr);
}

void cRetainedList::Draw(const cEffect& effect) const {
    DrawObjects(*this, &effect);
}

void cRetainedList::Draw(const cMaterial& material) const {
    DrawObjects(*this, &material);
}

std::size_t cRetainedList::Size() const {
    return IsInitialized() ? sAccess::State<cRetainedState>(*this)->Objects().Size() : 0;
}

} // namespace dihedral
