#include "Results.h"

#include <Dihedral/Engine/Shaders/sShaderPackage.h>
#include <Shaders/BuiltIns.h>
#include <Shaders/Layouts.h>
#include <Shaders/Particles.h>
#include <Standard/Depth.h>
#include <Standard/Glass.h>
#include <Standard/Lit.h>
#include <Standard/Skybox.h>
#include <Standard/ToneMap.h>
#include <Standard/Unlit.h>

#include <d3dcompiler.h>
#include <wrl/client.h>

namespace dihedral::tests {

TEST_CASE("D3DCompile takes the HLSL of every standard and test shader") {
    constexpr std::array profiles{"vs_5_0", "ps_5_0", "cs_5_0"};
    for (const cShader& shader :
         {Shaders::BuiltIns, Shaders::Layouts, Shaders::Particles, standard::Depth, standard::Glass, standard::Lit,
          standard::Skybox, standard::ToneMap, standard::Unlit}) {
        sShaderPackage package;
        REQUIRE(DecodeShaderPackage(shader.Bytes(), package));
        for (std::size_t source = 0; source < 2 * shaderStageCount; ++source) {
            const std::size_t stage = source % shaderStageCount;
            const std::string& hlsl = (source == stage ? package.stages : package.mergingStages)[stage].hlsl;
            if (hlsl.empty())
                continue;
            Microsoft::WRL::ComPtr<ID3DBlob> code;
            Microsoft::WRL::ComPtr<ID3DBlob> messages;
            const HRESULT result = D3DCompile(hlsl.data(), hlsl.size(), package.name.c_str(), nullptr, nullptr, "main",
                                              profiles[stage], 0, 0, &code, &messages);
            INFO(package.name << ' ' << profiles[stage]);
            INFO((messages ? std::string(static_cast<char*>(messages->GetBufferPointer()), messages->GetBufferSize())
                           : std::string()));
            CHECK(SUCCEEDED(result));
        }
    }
}

} // namespace dihedral::tests
