#include "cCompiler.d3d.h"

#include <Dihedral/Engine/Files.h>
#include <Dihedral/Engine/Hash.h>

#include <cstring>

namespace dihedral::Internal::Direct3D {
namespace {

constexpr std::uint64_t largestCacheFile = 64 << 20;

std::filesystem::path DefaultCacheFolder() {
    const wchar_t* localData = _wgetenv(L"LOCALAPPDATA");
    return localData != nullptr ? std::filesystem::path(localData) / "Dihedral" / "ShaderCache"
                                : std::filesystem::path();
}

// Another copy of the compiler, or an update to it, has another path, size or time.
std::string DescribeCompiler(const std::filesystem::path& library) {
    std::error_code ignored;
    return Concat(library, ' ', std::filesystem::file_size(library, ignored), ' ',
                  std::filesystem::last_write_time(library, ignored).time_since_epoch().count());
}

// A cache file is the bytecode, then its hash seeded with the key.
bool ReadCached(const std::filesystem::path& path, std::uint64_t key, std::vector<std::byte>& bytecode) {
    std::uint64_t checksum = 0;
    if (!ReadWholeFile(path, largestCacheFile, bytecode) || bytecode.size() <= sizeof checksum)
        return false;
    std::memcpy(&checksum, &bytecode[bytecode.size() - sizeof checksum], sizeof checksum);
    bytecode.resize(bytecode.size() - sizeof checksum);
    return checksum == Hash(bytecode, key);
}

void WriteCached(const std::filesystem::path& path, std::uint64_t key, std::vector<std::byte> bytes) {
    const std::uint64_t checksum = Hash(bytes, key);
    bytes.resize(bytes.size() + sizeof checksum);
    std::memcpy(&bytes[bytes.size() - sizeof checksum], &checksum, sizeof checksum);
    std::error_code ignored;
    std::filesystem::create_directories(path.parent_path(), ignored);
    static_cast<void>(WriteWholeFile(path, bytes));
}

} // namespace

cResult cCompiler::Initialize(bool debug, const std::optional<std::filesystem::path>& cacheFolder) {
    DIHEDRAL_TRY(m_compiler.Load(cHlslCompiler::systemLibrary));
    m_isDebugging = debug;
    m_cacheFolder = cacheFolder.value_or(DefaultCacheFolder());
    m_identity = Hash(DescribeCompiler(m_compiler.Library()), debug);
    return {};
}

cResult cCompiler::BytecodeOf(const sShaderPackage& package, eShaderStage stage,
                              std::vector<std::byte>& bytecode) const {
    const sStageSource& source = package.Stage(stage);
    bytecode = source.bytecode;
    if (!bytecode.empty())
        return {};
    const std::uint64_t key = Hash(source.hlsl, Hash(Concat(static_cast<int>(stage), package.name), m_identity));
    const std::filesystem::path cached = m_cacheFolder / Concat(key, ".dxbc");
    if (!m_cacheFolder.empty() && ReadCached(cached, key, bytecode))
        return {};
    DIHEDRAL_TRY(m_compiler.Compile(source.hlsl, package.name, stage, m_isDebugging, bytecode)
                     .Within("the Direct3D compiler refuses it"));
    if (!m_cacheFolder.empty())
        WriteCached(cached, key, bytecode);
    return {};
}

} // namespace dihedral::Internal::Direct3D
