#include "Device/Calls.h"

#include <Dihedral/Graphics/Extension.h>

namespace dihedral {

using namespace Internal;

cResult Internal::RunExtensionCall(std::string_view call, const std::function<cResult()>& work) {
    return WithDevice(call, [&](sDevice&) { return work(); });
}

cResult Internal::RunExtensionCallOnAnyThread(std::string_view call, const std::function<cResult()>& work) {
    return WithDeviceOnAnyThread(call, [&](sDevice&) { return work(); });
}

void Extension::ReportFailure(std::string_view call, const cResult& failure) {
    WithDeviceOrReport(call, [&](sDevice&) { return failure; });
}

void Extension::DrawPart(const cMaterial& material, const cMesh& mesh, const sDraw& draw, eDrawTurn turn) {
    WithDeviceOrReport("cMesh::Draw", [&](sDevice& device) -> cResult {
        cMaterialState* state = nullptr;
        DIHEDRAL_TRY(Usable(material, "material", state));
        const sBinding& binding = state->Binding();
        const bool isPlain = draw.submesh == wholeMesh && draw.instances == 1 && draw.constants.Identity() == nullptr;
        if (isPlain && device.frame.IsInOrder(turn) &&
            device.frame.TryRecord(binding, sAccess::Handle(mesh), draw.transform, draw.color))
            return {};
        sCheckedDraw checked;
        DIHEDRAL_TRY(CheckDraw(binding, sAccess::State<cMeshState>(mesh), draw, checked));
        device.frame.Recorder().Record(binding, draw, checked, {}, turn);
        return {};
    });
}

bool Extension::Cull(const glm::mat4& transform, const glm::vec4& sphere) {
    bool isOutside = false;
    WithDeviceOrReport("Extension::Cull", [&](sDevice& device) -> cResult {
        isOutside = device.frame.Recorder().Cull(cTransform(transform), sphere);
        return {};
    });
    return isOutside;
}

cResult Extension::AddDrawData(const std::shared_ptr<iDrawData>& data) {
    return WithDevice("Extension::AddDrawData", [&](sDevice& device) -> cResult {
        if (!data)
            return cResult::Failure(eResult::InvalidArgument, "Extension::AddDrawData needs data");
        device.frame.AddDrawData(data);
        return {};
    });
}

cResult Extension::WatchFiles(const std::shared_ptr<void>& owner, const Files& files,
                              const std::function<cResult(Files&)>& reload) {
    return WithDeviceOnAnyThread("Extension::WatchFiles", [&](sDevice& device) -> cResult {
        if (files.empty() || !reload)
            return cResult::Failure(eResult::InvalidArgument, "Extension::WatchFiles needs a file and a function");
        return DoOnFrameThread(device, [&reloader = device.reloader, watched = std::weak_ptr(owner), files, reload] {
            reloader.Watch(
                watched, [files] { return files; }, reload);
        });
    });
}

} // namespace dihedral
