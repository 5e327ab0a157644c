#pragma once

// WGL cannot choose a GPU. NVIDIA's and AMD's drivers give their own to a program that exports these as 1.
// NOLINTBEGIN(readability-identifier-naming): the drivers choose the names.
extern "C" unsigned long NvOptimusEnablement;
extern "C" unsigned long AmdPowerXpressRequestHighPerformance;
// NOLINTEND(readability-identifier-naming)

namespace dihedral {

// Reading them makes the linker take FastGpu.win32.cpp, unless the game defines both itself.
inline void LinkFastGpuRequest() {
    [[maybe_unused]] const unsigned long nvidia = static_cast<volatile unsigned long&>(NvOptimusEnablement);
    [[maybe_unused]] const unsigned long amd =
        static_cast<volatile unsigned long&>(AmdPowerXpressRequestHighPerformance);
}

} // namespace dihedral
