#include <Dihedral/Engine/Files.h>
#include <Dihedral/Engine/Shaders/sShaderPackage.h>
#include <Dihedral/Graphics/cShader.h>

namespace dihedral {

cResult cShader::Load(const std::filesystem::path& path) {
    return CatchOutOfMemory([&]() -> cResult {
        constexpr std::uint64_t largestShaderFile = 64 << 20;
        auto bytes = std::make_shared<std::vector<std::byte>>();
        DIHEDRAL_TRY(ReadWholeFile(path, largestShaderFile, *bytes));
        sShaderPackage package;
        DIHEDRAL_TRY(DecodeShaderPackage(*bytes, package).Within(path));
        m_loaded = std::move(bytes);
        return {};
    });
}

} // namespace dihedral
