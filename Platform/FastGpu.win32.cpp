// FastGpu.win32.h explains these. Nothing else may be here, or a game could not define them itself.

// NOLINTBEGIN(readability-identifier-naming): the drivers choose the names.
extern "C" {
__declspec(dllexport) unsigned long NvOptimusEnablement = 1;
__declspec(dllexport) unsigned long AmdPowerXpressRequestHighPerformance = 1;
}
// NOLINTEND(readability-identifier-naming)
