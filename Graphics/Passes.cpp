// Where draws and dispatches land: passes, viewports and scissors.

#include "Device/Calls.h"

#include <Dihedral/Graphics/Graphics.h>

namespace dihedral {

using namespace Internal;

namespace {

cResult DispatchMaterial(cFrame& frame, const sLimits& limits, const cMaterial& material, glm::uvec3 groups,
                         const sIndirectArguments& arguments) {
    cMaterialState* state = nullptr;
    DIHEDRAL_TRY(Usable(material, "material", state));
    if (std::max({groups.x, groups.y, groups.z}) > limits.dispatchGroups)
        return cResult::Failure(Checks::limit, state->Label(), ": ", groups.x, 'x', groups.y, 'x', groups.z,
                                " groups, and the limit is ", limits.dispatchGroups, " along each axis");
    return frame.Act().Dispatch(state->Current(), groups, arguments);
}

// Unlike two triangles, it has no seam along which pixels are shaded twice.
cResult CreateFullScreenTriangle(sDevice& device) {
    const std::array<sVertex, 3> corners{{{.position = {-1, -1, 0}, .uv = {0, 0}},
                                          {.position = {3, -1, 0}, .uv = {2, 0}},
                                          {.position = {-1, 3, 0}, .uv = {0, 2}}}};
    const auto mesh = device.resources.Make<cMeshState>("mesh", "Full screen", device.meshes, device.collector);
    DIHEDRAL_TRY(mesh->Replace({.vertices = corners}));
    device.fullScreenTriangle = mesh;
    return {};
}

} // namespace

void Graphics::BeginPass(const sPassDescriptor& descriptor) {
    WithDeviceOrReport("Graphics::BeginPass", [&](sDevice& device) {
        const cRenderTarget* target = descriptor.target;
        const std::string_view targetName = target != nullptr ? target->Name() : windowSectionName;
        return device.frame.Act().BeginPass(
            {.name = descriptor.name.empty() ? targetName : descriptor.name,
             .isForWindow = target == nullptr,
             .target = target != nullptr ? sAccess::Share<sTargetState>(*target) : nullptr,
             .clear = {descriptor.clearColor, descriptor.clearDepth, descriptor.clearStencil},
             .keep = descriptor.keep,
             .order = descriptor.order,
             .colorSpace = descriptor.colorSpace});
    });
}

void Graphics::EndPass() {
    WithDeviceOrReport("Graphics::EndPass", [](sDevice& device) { return device.frame.Act().EndPass(); });
}

void Graphics::SetViewport(const std::optional<sRectangle>& viewport) {
    WithDeviceOrReport("Graphics::SetViewport", [&](sDevice& device) -> cResult {
        DIHEDRAL_TRY(CheckViewport(viewport, device.backend->Info().limits));
        device.frame.Set(&sDrawSettings::viewport, viewport);
        return {};
    });
}

void Graphics::SetScissor(const std::optional<sRectangle>& scissor) {
    WithDeviceOrReport("Graphics::SetScissor", [&](sDevice& device) -> cResult {
        DIHEDRAL_TRY(CheckScissor(scissor));
        device.frame.Set(&sDrawSettings::scissor, scissor);
        return {};
    });
}

void Graphics::DrawFullScreen(const cMaterial& material) {
    WithDeviceOrReport("Graphics::DrawFullScreen", [&](sDevice& device) -> cResult {
        cMaterialState* state = nullptr;
        DIHEDRAL_TRY(Usable(material, "material", state));
        if (!device.fullScreenTriangle)
            DIHEDRAL_TRY(CreateFullScreenTriangle(device));
        sCheckedDraw checked;
        DIHEDRAL_TRY(CheckDraw(state->Binding(), device.fullScreenTriangle.get(), {}, checked));
        device.frame.Recorder().Record(state->Binding(), {}, checked, {});
        return {};
    });
}

void Graphics::DrawFullScreen(const cMaterial& material, const sPassDescriptor& pass) {
    BeginPass(pass);
    DrawFullScreen(material);
    EndPass();
}

void Graphics::Dispatch(const cMaterial& material, std::uint32_t groupsX, std::uint32_t groupsY,
                        std::uint32_t groupsZ) {
    WithDeviceOrReport("Graphics::Dispatch", [&](sDevice& device) {
        return DispatchMaterial(device.frame, device.backend->Info().limits, material, {groupsX, groupsY, groupsZ}, {});
    });
}

void Graphics::DispatchIndirect(const cMaterial& material, const cBuffer& arguments, std::size_t offset) {
    WithDeviceOrReport("Graphics::DispatchIndirect", [&](sDevice& device) -> cResult {
        sBufferState* buffer = nullptr;
        DIHEDRAL_TRY(Usable(arguments, "buffer", buffer));
        DIHEDRAL_TRY(buffer->CheckRange(offset, sizeof(glm::uvec3)));
        return DispatchMaterial(device.frame, device.backend->Info().limits, material, {0, 0, 0},
                                {sAccess::Share<sBufferState>(arguments), offset});
    });
}

} // namespace dihedral
