#include <Dihedral/Engine/Files.h>
#include <Dihedral/Engine/Shaders/sShaderPackage.h>
#include <Dihedral/Graphics/cShader.h>

namespace dihedral {

cResult cShader::Load(const std::filesystem::path& path) {
    return CatchOutOfMemory([&]() -> cResult {
        constexpr std::uint64_t largestShaderFile = 64 << 20;
        auto loaded = std::make_shared<sLoaded>(sLoaded{Anchor(path)});
        DIHEDRAL_TRY(ReadWholeFile(path, largestShaderFile, loaded->bytes));
        sShaderPackage package;
        DIHEDRAL_TRY(DecodeShaderPackage(loaded->bytes, package).Within(path));
        m_loaded = std::move(loaded);
        return {};
    });
}

} // namespace dihedral
