#include "Device/Calls.h"

#include <Dihedral/Graphics/cQuery.h>

namespace dihedral {

using namespace Internal;

cResult cQuery::Initialize(std::string_view name) {
    return WithDevice("cQuery::Initialize", [&](sDevice& device) -> cResult {
        sAccess::Assign(*this, device.resources.Make<cQueryState>("query", name));
        return {};
    });
}

void cQuery::Begin() const {
    WithDeviceOrReport("cQuery::Begin", [&](sDevice& device) -> cResult {
        const auto state = sAccess::Share<cQueryState>(*this);
        DIHEDRAL_TRY(CheckUsable(state.get(), "query"));
        return device.frame.Act().BeginQuery(state);
    });
}

void cQuery::End() const {
    WithDeviceOrReport("cQuery::End", [&](sDevice& device) -> cResult {
        cQueryState* state = nullptr;
        DIHEDRAL_TRY(Usable(*this, "query", state));
        return device.frame.Act().EndQuery(*state);
    });
}

std::optional<std::uint64_t> cQuery::Samples() const {
    std::optional<std::uint64_t> samples;
    WithDeviceOrReport("cQuery::Samples", [&](sDevice&) -> cResult {
        cQueryState* state = nullptr;
        DIHEDRAL_TRY(Usable(*this, "query", state));
        samples = state->Samples();
        return {};
    });
    return samples;
}

} // namespace dihedral
