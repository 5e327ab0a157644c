#pragma once

#include <string_view>

namespace dihedral::tests {

/// Drivers with known faults. docs/testing.md lists each skip.
enum class eDriver {
    Wine,         ///< Anything under Wine, DXVK too.
    WineD3d,      ///< Wine's own Direct3D 11.
    WineCompiler, ///< Direct3D with Wine's own HLSL compiler.
    Llvmpipe,     ///< Also under Wine's Direct3D, which hides the name of what it draws with.
};

/// Of the device in use.
bool RunsOn(eDriver driver);
/// Ends the test, or its current section or generated value, as skipped.
void SkipOn(eDriver driver, std::string_view reason);

#ifdef _WIN32
/// What a driver finds under this name among the program's exports, or 0.
unsigned long ExportedNumber(const char* name);
#endif

} // namespace dihedral::tests
