#pragma once

#include <Dihedral/Engine/Shaders/sShaderPackage.h>

#include <filesystem>

namespace dihedral {

/// Turns HLSL into bytecode, for ShaderBuilder and for the Direct3D back end. Only Windows builds define it.
class cHlslCompiler {
public:
    /// The compiler that comes with Windows.
    static constexpr std::string_view systemLibrary = "d3dcompiler_47.dll";
    /// HLSL that holds this line is one that the compiler's optimiser might get wrong.
    static constexpr std::string_view unoptimizedMark = "// Compile this without optimisation.";
    /// A macro that is defined for a compiler without SV_ClipDistance, as Wine's is.
    static constexpr const char* lacksClipDistances = "DIHEDRAL_LACKS_CLIP_DISTANCES";

    /// A bare name is searched for as Windows searches for any library.
    cResult Load(const std::filesystem::path& library);
    /// The file that was loaded.
    const std::filesystem::path& Library() const { return m_library; }

    /// `debug` adds the source and names, and changes no arithmetic. A failure's message is the compiler's log.
    cResult Compile(const std::string& hlsl, const std::string& name, eShaderStage stage, bool debug,
                    std::vector<std::byte>& bytecode) const;

private:
    std::filesystem::path m_library;
    void (*m_compile)() = nullptr;
};

} // namespace dihedral
