#pragma once

#include <Dihedral/Engine/Scenes/sSceneData.h>
#include <Dihedral/Engine/iArchive.h>

#include <functional>
#include <string_view>

namespace dihedral {

/// Input past these is refused with eResult::LimitExceeded.
namespace SceneLimits {
inline constexpr std::uint64_t fileBytes = std::uint64_t{4} << 30; ///< Of a .glb, and of each buffer's file.
inline constexpr std::uint64_t jsonBytes = std::uint64_t{1} << 30;
/// A glTF file's geometry and animation unpack to at most `freeBytes` plus `expansion` times the bytes that were read,
/// and never to more than `unpackedBytes`.
inline constexpr std::uint64_t freeBytes = 4 << 20;
inline constexpr std::uint64_t expansion = 2048;
inline constexpr std::uint64_t unpackedBytes = std::uint64_t{8} << 30;
} // namespace SceneLimits

struct sSceneReadOptions {
    /// If given, every file comes from it instead of the disk.
    const iArchive* archive = nullptr;
    /// The most threads to use, the caller's included. 0 chooses by the work and the processor.
    unsigned threads = 0;
    /// glTF: is given each sSceneImage::key, on the caller's thread. An image for which it is true is not decoded.
    std::function<bool(std::uint64_t key)> skipsImage{};
    /// If given, receives the other files that were read.
    std::vector<std::filesystem::path>* namedFiles = nullptr;
};

/// Whether a file is one for ReadScene: a .gltf, a .glb, or a .mesh of version 2. Only a .mesh is opened to tell.
cResult IsSceneFile(const std::filesystem::path& path, bool& isScene, const iArchive* archive = nullptr);

/// A fault names the file and the element, and leaves `scene` as it was. An image that cannot be read, and each
/// optional extension that is not supported, is only logged.
cResult ReadScene(const std::filesystem::path& path, sSceneData& scene, const sSceneReadOptions& options = {});

/// The same from memory. `name` stands for the file, and the files that it names come only from an archive.
cResult ParseScene(std::string_view bytes, const std::filesystem::path& name, sSceneData& scene,
                   const sSceneReadOptions& options = {});

/// Writes a .mesh of version 2, with the images inside it as they are; see BakeScene. A failure leaves the old file.
cResult WriteScene(const std::filesystem::path& path, const sSceneData& scene);

} // namespace dihedral
