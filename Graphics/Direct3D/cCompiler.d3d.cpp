#include "cCompiler.d3d.h"

#include <Dihedral/Engine/Files.h>
#include <Dihedral/Engine/Hash.h>

#include <wrl/client.h>

#include <array>
#include <cstring>

namespace dihedral::Internal::Direct3D {
namespace {

constexpr const char* compilerLibrary = "d3dcompiler_47.dll";
constexpr std::uint64_t largestCacheFile = 64 << 20;

std::filesystem::path DefaultCacheFolder() {
    const wchar_t* localData = _wgetenv(L"LOCALAPPDATA");
    return localData != nullptr ? std::filesystem::path(localData) / "Dihedral" / "ShaderCache"
                                : std::filesystem::path();
}

// Another copy of the compiler, or an update to it, has another path, size or time.
std::string DescribeCompiler() {
    std::array<wchar_t, 1024> path{};
    GetModuleFileNameW(GetModuleHandleA(compilerLibrary), path.data(), static_cast<DWORD>(path.size()));
    WIN32_FILE_ATTRIBUTE_DATA file{};
    GetFileAttributesExW(path.data(), GetFileExInfoStandard, &file);
    return Concat(std::filesystem::path(path.data()), ' ', file.nFileSizeLow, ' ', file.ftLastWriteTime.dwHighDateTime,
                  ' ', file.ftLastWriteTime.dwLowDateTime);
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
    DIHEDRAL_TRY(FindSystemFunction(compilerLibrary, "D3DCompile", m_compile));
    // Debugging adds the source and names, and changes no arithmetic.
    m_flags = D3DCOMPILE_OPTIMIZATION_LEVEL3 | (debug ? D3DCOMPILE_DEBUG : 0);
    m_cacheFolder = cacheFolder.value_or(DefaultCacheFolder());
    m_identity = Hash(DescribeCompiler(), m_flags);
    return {};
}

cResult cCompiler::Compile(const std::string& source, const std::string& name, const char* profile,
                           std::vector<std::byte>& bytecode) const {
    const std::uint64_t key = Hash(source, Hash(Concat(profile, name), m_identity));
    const std::filesystem::path cached = m_cacheFolder / Concat(key, ".dxbc");
    if (!m_cacheFolder.empty() && ReadCached(cached, key, bytecode))
        return {};

    Microsoft::WRL::ComPtr<ID3DBlob> code;
    Microsoft::WRL::ComPtr<ID3DBlob> errors;
    if (FAILED(m_compile(source.data(), source.size(), Concat(name, ".hlsl").c_str(), nullptr, nullptr, "main", profile,
                         m_flags, 0, &code, &errors))) {
        std::string_view log =
            errors ? std::string_view(static_cast<const char*>(errors->GetBufferPointer()), errors->GetBufferSize())
                   : "no reason given";
        log = log.substr(0, log.find_last_not_of(std::string_view("\0\r\n", 3)) + 1);
        return cResult::Failure(eResult::ShaderError, "the Direct3D compiler refuses it: ", log);
    }
    const auto* first = static_cast<const std::byte*>(code->GetBufferPointer());
    bytecode.assign(first, first + code->GetBufferSize());
    if (!m_cacheFolder.empty())
        WriteCached(cached, key, bytecode);
    return {};
}

} // namespace dihedral::Internal::Direct3D
