#include <Dihedral/Engine/Shaders/cHlslCompiler.h>

#include <windows.h>

#include <d3dcompiler.h>
#include <wrl/client.h>

#include <algorithm>

namespace dihedral {

cResult cHlslCompiler::Load(const std::filesystem::path& library) {
    const HMODULE module = LoadLibraryW(std::filesystem::path(library).make_preferred().c_str());
    m_compile = module != nullptr ? reinterpret_cast<void (*)()>(GetProcAddress(module, "D3DCompile")) : nullptr;
    if (m_compile == nullptr)
        return cResult::Failure(eResult::Unsupported, "cannot load D3DCompile from ", library);
    std::array<wchar_t, 1024> path{};
    GetModuleFileNameW(module, path.data(), static_cast<DWORD>(path.size()));
    m_library = path.data();
    return {};
}

cResult cHlslCompiler::Compile(const std::string& hlsl, const std::string& name, eShaderStage stage, bool debug,
                               std::vector<std::byte>& bytecode) const {
    constexpr std::array profiles{"vs_5_0", "ps_5_0", "cs_5_0"};
    Microsoft::WRL::ComPtr<ID3DBlob> code;
    Microsoft::WRL::ComPtr<ID3DBlob> errors;
    std::array<D3D_SHADER_MACRO, 2> macros{};
    const std::string probe = "void main(out float4 p : SV_Position, out float d : SV_ClipDistance0) { p = 0; d = 0; }";
    std::vector<std::byte> ignored;
    if (hlsl.find(lacksClipDistances) != std::string::npos &&
        !Compile(probe, name, eShaderStage::Vertex, false, ignored))
        macros[0] = {lacksClipDistances, "1"};
    const auto compile = [&](UINT optimization) {
        return SUCCEEDED(reinterpret_cast<pD3DCompile>(m_compile)(
            hlsl.data(), hlsl.size(), Concat(name, ".hlsl").c_str(), macros.data(), nullptr, "main",
            profiles[static_cast<std::size_t>(stage)], optimization | (debug ? D3DCOMPILE_DEBUG : 0), 0, &code,
            &errors));
    };
    // Microsoft's compiler has internal errors on some valid code, but rarely with every one of these options.
    std::array<UINT, 3> options{D3DCOMPILE_OPTIMIZATION_LEVEL3, D3DCOMPILE_SKIP_OPTIMIZATION,
                                D3DCOMPILE_OPTIMIZATION_LEVEL3 | D3DCOMPILE_AVOID_FLOW_CONTROL};
    if (hlsl.find(unoptimizedMark) != std::string::npos)
        std::swap(options[0], options[1]);
    if (std::ranges::none_of(options, compile)) {
        const std::string_view log =
            errors ? std::string_view(static_cast<const char*>(errors->GetBufferPointer()), errors->GetBufferSize())
                   : "no reason given";
        return cResult::Failure(eResult::ShaderError,
                                log.substr(0, log.find_last_not_of(std::string_view("\0\r\n", 3)) + 1));
    }
    const auto* first = static_cast<const std::byte*>(code->GetBufferPointer());
    bytecode.assign(first, first + code->GetBufferSize());
    return {};
}

} // namespace dihedral
