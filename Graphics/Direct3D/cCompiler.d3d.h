#pragma once

#include <Dihedral/Engine/Shaders/cHlslCompiler.h>

#include <windows.h>

#include <filesystem>
#include <optional>
#include <vector>

namespace dihedral::Internal::Direct3D {

// Loading Direct3D's libraries by hand lets a program start, and fall back to OpenGL, where one is missing.
template <typename Function>
cResult FindSystemFunction(const char* library, const char* name, Function& function) {
    const HMODULE module = LoadLibraryA(library);
    function = module != nullptr
                   ? reinterpret_cast<Function>(reinterpret_cast<void (*)()>(GetProcAddress(module, name)))
                   : nullptr;
    return function != nullptr ? cResult{}
                               : cResult::Failure(eResult::Unsupported, "cannot load ", name, " from ", library);
}

// Compiles the HLSL of shaders that were built without bytecode, and keeps the result on disk for the next run.
// Trouble with the cache only costs time.
class cCompiler {
public:
    cResult Initialize(bool debug, const std::optional<std::filesystem::path>& cacheFolder);
    cResult BytecodeOf(const sShaderPackage& package, eShaderStage stage, std::vector<std::byte>& bytecode) const;

private:
    cHlslCompiler m_compiler;
    bool m_isDebugging = false;
    std::filesystem::path m_cacheFolder;
    std::uint64_t m_identity = 0; // of the compiler and its options
};

} // namespace dihedral::Internal::Direct3D
