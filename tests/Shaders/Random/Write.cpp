#include "RandomShader.h"

#include <BuildShader.h>
#include <Dihedral/Engine/Files.h>

#include <cstdio>

using namespace dihedral;

namespace {

cResult WriteShader(const std::filesystem::path& folder, std::uint32_t seed) {
    const shaders::sBuildOptions options{.source = folder / Concat("Random", seed, ".glsl")};
    DIHEDRAL_TRY(WriteWholeFile(options.source, tests::GenerateRandomShader(seed)));
    shaders::sBuiltShader built;
    DIHEDRAL_TRY(shaders::BuildShader(options, built));
    return WriteWholeFile(folder / Concat("Random", seed, ".shader"), EncodeShaderPackage(built.package));
}

} // namespace

int main(int argc, char** argv) {
    if (argc != 4) {
        std::fputs("usage: WriteRandomShaders FOLDER FIRST_SEED COUNT\n", stderr);
        return 2;
    }
    const std::filesystem::path folder = PathFromUtf8(argv[1]);
    std::filesystem::create_directories(folder);
    const auto first = static_cast<std::uint32_t>(std::stoul(argv[2]));
    int status = 0;
    for (std::uint32_t seed = first; seed < first + std::stoul(argv[3]); ++seed) {
        if (const cResult result = WriteShader(folder, seed); !result) {
            std::fprintf(stderr, "%s\n", result.Message().c_str());
            status = 1;
        }
    }
    return status;
}
