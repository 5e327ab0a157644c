#include "Drivers.h"

#include <Dihedral/Graphics/Graphics.h>

#include <catch2/catch_test_macros.hpp>

#ifdef _WIN32
#include <windows.h>
#endif

namespace dihedral::tests {

bool RunsOn(eDriver driver) {
    if (driver == eDriver::Llvmpipe)
        return Graphics::Device().renderer.find("llvmpipe") != std::string::npos || RunsOn(eDriver::WineD3d);
#ifdef _WIN32
    if (driver == eDriver::Wine)
        return GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version") != nullptr;
    if (Graphics::Device().api != eApi::Direct3D11)
        return false;
    if (driver == eDriver::WineCompiler) {
        // Wine marks its own libraries, just after the DOS header.
        const auto* compiler = reinterpret_cast<const char*>(GetModuleHandleW(L"d3dcompiler_47.dll"));
        return std::string_view(compiler + sizeof(IMAGE_DOS_HEADER), 4) == "Wine";
    }
    // DXVK lacks this export.
    return RunsOn(eDriver::Wine) &&
           GetProcAddress(GetModuleHandleW(L"d3d11.dll"), "D3D11CoreRegisterLayers") != nullptr;
#else
    return false;
#endif
}

void SkipOn(eDriver driver, std::string_view reason) {
    if (RunsOn(driver))
        SKIP(reason);
}

#ifdef _WIN32
unsigned long ExportedNumber(const char* name) {
    const FARPROC found = GetProcAddress(GetModuleHandleW(nullptr), name);
    return found != nullptr ? *reinterpret_cast<const unsigned long*>(found) : 0;
}
#endif

} // namespace dihedral::tests
