#pragma once

#include "Cgltf.h"

#include <Dihedral/Engine/Scenes/SceneFiles.h>

#include <atomic>
#include <deque>
#include <map>

namespace dihedral::Gltf {

/// A glTF file with its buffers read and decompressed. Once it is open, any thread may use its const calls.
class cSource {
public:
    cSource(const std::filesystem::path& name, const sSceneReadOptions& options) : m_name(name), m_options(options) {}

    /// `bytes` must outlive it.
    cResult Open(std::string_view bytes);

    const cgltf_data& Data() const { return *m_document.data; }
    std::span<const std::byte> Bytes(const cgltf_buffer_view& view) const {
        return m_views[&view - Data().buffer_views];
    }
    /// The bytes last as long as this object. `path` is the file that they came from, if any.
    cResult ReadUri(const char* uri, std::span<const std::byte>& bytes, std::filesystem::path& path);

    /// Call it before unpacking `count` values. It refuses once the total is past SceneLimits.
    cResult Spend(std::uint64_t count, std::uint64_t bytesEach) const;
    std::uint64_t BytesRead() const { return m_bytesRead; }
    void Warn(std::string_view message) const;

    std::vector<std::filesystem::path> namedFiles; ///< Those that have been read.

private:
    cResult CheckExtensions() const;
    cResult ReadBuffer(const cgltf_buffer& buffer, std::span<const std::byte> embedded);
    cResult ReadView(const cgltf_buffer_view& view);
    cResult Slice(const cgltf_buffer& buffer, std::uint64_t offset, std::uint64_t size,
                  std::span<const std::byte>& bytes) const;

    const std::filesystem::path& m_name;
    const sSceneReadOptions& m_options;
    sDocument m_document;
    std::deque<std::vector<std::byte>> m_decoded;
    std::map<std::filesystem::path, std::vector<std::byte>> m_files;
    std::vector<std::span<const std::byte>> m_buffers;
    std::vector<std::span<const std::byte>> m_views;
    std::uint64_t m_bytesRead = 0;
    mutable std::atomic<std::uint64_t> m_bytesSpent = 0;
};

} // namespace dihedral::Gltf
