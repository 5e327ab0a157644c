#include "Device/Calls.h"

#include <Dihedral/Graphics/Extension.h>

namespace dihedral {

using namespace Internal;

cResult Internal::RunExtensionCall(std::string_view call, const std::function<cResult()>& work) {
    return WithDevice(call, [&](sDevice&) { return work(); });
}

void Extension::ReportFailure(std::string_view call, const cResult& failure) {
    WithDeviceOrReport(call, [&](sDevice&) { return failure; });
}

cResult Extension::WatchFiles(const std::shared_ptr<void>& owner, const Files& files,
                              const std::function<cResult(Files&)>& reload) {
    return WithDevice("Extension::WatchFiles", [&](sDevice& device) -> cResult {
        if (files.empty() || !reload)
            return cResult::Failure(eResult::InvalidArgument, "Extension::WatchFiles needs a file and a function");
        device.reloader.Watch(
            owner, [files] { return files; }, reload);
        return {};
    });
}

} // namespace dihedral
