#include "Device/Calls.h"

#include <Dihedral/Graphics/Debugging.h>

namespace dihedral {

using namespace Internal;

void Graphics::SetBatching(bool batching) {
    WithDeviceOrReport("Graphics::SetBatching", [&](sDevice& device) -> cResult {
        device.frame.Set(&sDrawSettings::isBatching, batching);
        return {};
    });
}

bool Graphics::IsBatching() {
    return g_device != nullptr && g_device->frame.Encoder().Settings().isBatching;
}

void Graphics::BeginScope(std::string_view name) {
    WithDeviceOrReport("Graphics::BeginScope",
                       [&](sDevice& device) { return device.frame.ActAmongSolids().BeginScope(name); });
}

void Graphics::EndScope() {
    WithDeviceOrReport("Graphics::EndScope", [](sDevice& device) { return device.frame.ActAmongSolids().EndScope(); });
}

cResult Graphics::CaptureNextFrame(const std::filesystem::path& path) {
    return WithDevice("Graphics::CaptureNextFrame", [&](sDevice& device) -> cResult {
        DIHEDRAL_TRY(device.renderDoc.Request(path));
        if (!device.frame.Encoder().HasBegun())
            device.renderDoc.BeginFrame();
        return {};
    });
}

void Graphics::SetHotReload(bool reloads) {
    WithDeviceOrReport("Graphics::SetHotReload", [&](sDevice& device) -> cResult {
        device.reloader.SetEnabled(reloads);
        return {};
    });
}

std::string Graphics::HotReloadErrors() {
    std::string errors;
    WithDeviceOrReport("Graphics::HotReloadErrors", [&](sDevice& device) -> cResult {
        errors = device.reloader.Errors();
        return {};
    });
    return errors;
}

const sFrameStatistics& Graphics::Statistics() {
    static const sFrameStatistics none;
    return g_device != nullptr ? g_device->frame.LastStatistics() : none;
}

sMemoryStatistics Graphics::Memory() {
    sMemoryStatistics memory;
    if (sDevice* device = OwnDevice()) {
        device->meshes.Measure(memory);
        device->resources.ForEach([&](const cResourceState& state) { state.Measure(memory); });
        memory.textures += device->pages.Bytes();
        memory.streams = device->frame.StreamBytes();
    }
    return memory;
}

void Graphics::SetGpuTiming(bool timing) {
    WithDeviceOrReport("Graphics::SetGpuTiming", [&](sDevice& device) -> cResult {
        device.timer.SetEnabled(timing);
        return {};
    });
}

std::span<const sPassTime> Graphics::PassTimes() {
    return g_device != nullptr ? g_device->timer.Times() : std::span<const sPassTime>();
}

} // namespace dihedral
