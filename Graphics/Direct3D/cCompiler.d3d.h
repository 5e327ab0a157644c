#pragma once

#include <Dihedral/Engine/cResult.h>

#include <windows.h>

#include <d3dcompiler.h>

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

// Turns HLSL into bytecode, and keeps that on disk for the next run. Trouble with the cache only costs time.
class cCompiler {
public:
    cResult Initialize(bool debug, const std::optional<std::filesystem::path>& cacheFolder);
    cResult Compile(const std::string& source, const std::string& name, const char* profile,
                    std::vector<std::byte>& bytecode) const;

private:
    pD3DCompile m_compile = nullptr;
    UINT m_flags = 0;
    std::filesystem::path m_cacheFolder;
    std::uint64_t m_identity = 0; // of the compiler and the flags
};

} // namespace dihedral::Internal::Direct3D
