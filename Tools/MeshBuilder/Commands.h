#pragma once

#include <Dihedral/Engine/cResult.h>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace dihedral::MeshBuilder {

struct sInfoRequest {
    std::filesystem::path input{};
    bool asJson = false;
    std::optional<std::uint32_t> animation{}; ///< Poses a scene at `seconds` of the clip with this index.
    float seconds = 0;
};

/// Prints what a model holds to standard output.
cResult PrintInfo(const sInfoRequest& request);

struct sConversion {
    std::filesystem::path input{};
    std::filesystem::path output{};
    bool copiesTextures = false;     ///< Into a folder beside the output: ship.mesh has ship.textures.
    std::filesystem::path depfile{}; ///< If given, receives a Make rule that lists the files that were read.
    bool compressesTextures = false; ///< Those that go inside a .mesh, as a scene's do.
};

cResult Convert(const sConversion& conversion);

std::vector<std::string> ShapeNames();
cResult WriteShape(const std::string& name, const std::filesystem::path& output);

/// `points` is "x,y x,y ...".
cResult WritePrism(const std::string& points, float height, const std::filesystem::path& output);

} // namespace dihedral::MeshBuilder
