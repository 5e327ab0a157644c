#include "cSource.h"

#include "../BinaryStreams.h"
#include "../FileContents.h"
#include "../Formats/NamedFiles.h"
#include "Compression.h"

#include <Dihedral/Engine/Log.h>

#include <algorithm>
#include <set>

namespace dihedral::Gltf {
namespace {

constexpr std::string_view dracoExtension = "KHR_draco_mesh_compression";
// Of the variants, a file's default materials are used.
constexpr std::string_view knownExtensions[] = {"EXT_mesh_gpu_instancing",
                                                "EXT_meshopt_compression",
                                                "KHR_lights_punctual",
                                                "KHR_materials_emissive_strength",
                                                "KHR_materials_pbrSpecularGlossiness",
                                                "KHR_materials_transmission",
                                                "KHR_materials_unlit",
                                                "KHR_materials_variants",
                                                "KHR_mesh_quantization",
                                                "KHR_texture_transform"};

bool IsSupported(std::string_view extension) {
    return std::ranges::count(knownExtensions, extension) != 0 || (extension == dracoExtension && HasDraco());
}

cResult SplitGlb(std::string_view file, std::string_view& json, std::string_view& embedded) {
    std::uint32_t magic = 0, version = 0, length = 0;
    cBinaryReader header(file);
    header(magic, version, length);
    if (header.IsIntact() && version != 2)
        return cResult::Failure(eResult::Unsupported, "is glTF ", version, "; export it as glTF 2.0");
    if (length > file.size() || length < 20)
        return Invalid("is cut short or damaged: its header gives ", length, " bytes, and it has ", file.size());
    std::string_view rest = file.substr(12, length - 12);
    for (int chunk = 0; rest.size() >= 8; ++chunk) {
        std::uint32_t size = 0;
        cBinaryReader{rest}(size);
        const std::string_view type = rest.substr(4, 4);
        rest.remove_prefix(8);
        if (size > rest.size())
            return Invalid("chunk ", chunk, " gives ", size, " bytes, and ", rest.size(), " follow");
        if (chunk == 0 && type != "JSON")
            return Invalid("its first chunk is not JSON");
        if (chunk == 0 || (chunk == 1 && type.starts_with("BIN")))
            (chunk == 0 ? json : embedded) = rest.substr(0, size);
        rest.remove_prefix(size);
    }
    return {};
}

cResult CheckJsonStart(std::string_view& json) {
    if (json.size() > SceneLimits::jsonBytes)
        return cResult::Failure(eResult::LimitExceeded, "its JSON has ", json.size(), " bytes, and the limit is ",
                                SceneLimits::jsonBytes);
    if (json.starts_with("\xEF\xBB\xBF"))
        json.remove_prefix(3);
    if (json.starts_with("\xFF\xFE") || json.starts_with("\xFE\xFF") || json.substr(0, 2).find('\0') != json.npos)
        return Invalid("is UTF-16 or binary, and glTF's JSON is UTF-8");
    if (json.starts_with("version https://git-lfs"))
        return Invalid("is a Git LFS pointer, and not the file itself");
    return {};
}

} // namespace

cResult cSource::Open(std::string_view bytes) {
    m_bytesRead = bytes.size();
    std::string_view json = bytes, embedded;
    if (bytes.starts_with("glTF"))
        DIHEDRAL_TRY(SplitGlb(bytes, json, embedded));
    DIHEDRAL_TRY(CheckJsonStart(json));
    DIHEDRAL_TRY(ParseDocument(json, m_document));
    const std::string version = TextOf(Data().asset.version);
    if (version.empty())
        return Invalid("has no asset.version, so it is not glTF");
    if (!version.starts_with("2."))
        return cResult::Failure(eResult::Unsupported, "is glTF ", QuoteExcerpt(version), "; export it as glTF 2.0");
    DIHEDRAL_TRY(CheckExtensions());
    for (std::size_t i = 0; i < Data().buffers_count; ++i)
        DIHEDRAL_TRY(At("buffers", i, ReadBuffer(Data().buffers[i], AsBytes(i == 0 ? embedded : std::string_view()))));
    m_views.reserve(Data().buffer_views_count);
    for (std::size_t i = 0; i < Data().buffer_views_count; ++i)
        DIHEDRAL_TRY(At("bufferViews", i, ReadView(Data().buffer_views[i])));
    return {};
}

cResult cSource::CheckExtensions() const {
    for (const std::string_view name : std::span(Data().extensions_required, Data().extensions_required_count))
        if (!IsSupported(name))
            return cResult::Failure(eResult::Unsupported, "requires the extension ", QuoteExcerpt(name),
                                    name == dracoExtension ? ", and this build was made without DIHEDRAL_DRACO"
                                                           : ", which Dihedral does not read");
    std::set<std::string_view> seen;
    for (const std::string_view name : std::span(Data().extensions_used, Data().extensions_used_count))
        if (!IsSupported(name) && seen.insert(name).second)
            Warn(Concat("the optional extension ", QuoteExcerpt(name), " is ignored"));
    return {};
}

cResult cSource::ReadUri(const char* uri, std::span<const std::byte>& bytes, std::filesystem::path& path) {
    std::string text = TextOf(uri);
    if (text.starts_with("data:")) {
        constexpr std::string_view marker = ";base64,";
        const std::size_t start = text.find(marker);
        if (start == text.npos ||
            !DecodeBase64(std::string_view(text).substr(start + marker.size()), m_decoded.emplace_back()))
            return Invalid("its data URI is not base64");
        bytes = m_decoded.back();
        return {};
    }
    if ((text.find("://") != text.npos && !text.starts_with("file:")) || text.starts_with("//"))
        return cResult::Failure(eResult::Unsupported, "it is at the web address ", QuoteExcerpt(text),
                                ", and only local files are read");
    const std::string written = text;
    text.resize(cgltf_decode_uri(text.data()));
    path = FindNamedFile(m_options.archive, m_name.parent_path(), text);
    // Some exporters leave a name's own percent sign as it is.
    if (path.empty() && text != written)
        path = FindNamedFile(m_options.archive, m_name.parent_path(), written);
    if (path.empty())
        return cResult::Failure(eResult::FileNotFound, "there is no file ", QuoteExcerpt(text));
    const std::filesystem::path normal = path.lexically_normal();
    if (!m_files.contains(normal)) {
        std::vector<std::byte> file;
        DIHEDRAL_TRY(ReadNamedFile(m_options.archive, path, SceneLimits::fileBytes, file));
        m_bytesRead += file.size();
        m_files[normal] = std::move(file);
        namedFiles.push_back(path);
    }
    bytes = m_files[normal];
    return {};
}

// A buffer with no contents is sound if only compressed views name it.
cResult cSource::ReadBuffer(const cgltf_buffer& buffer, std::span<const std::byte> embedded) {
    std::span<const std::byte> bytes = embedded;
    if (std::filesystem::path path; buffer.uri != nullptr)
        DIHEDRAL_TRY(ReadUri(buffer.uri, bytes, path));
    if (bytes.size() < buffer.size && (buffer.uri != nullptr || !bytes.empty()))
        return Invalid("its byteLength is ", buffer.size, ", and it has ", bytes.size(), " bytes");
    m_buffers.push_back(bytes.first(std::min(bytes.size(), buffer.size)));
    return {};
}

cResult cSource::Slice(const cgltf_buffer& buffer, std::uint64_t offset, std::uint64_t size,
                       std::span<const std::byte>& bytes) const {
    const std::ptrdiff_t index = &buffer - Data().buffers;
    if (offset + size > m_buffers[index].size())
        return Invalid("its ", size, " bytes from ", offset, " reach past the ", m_buffers[index].size(),
                       " of buffers[", index, ']');
    bytes = m_buffers[index].subspan(static_cast<std::size_t>(offset), static_cast<std::size_t>(size));
    return {};
}

cResult cSource::ReadView(const cgltf_buffer_view& view) {
    std::span<const std::byte>& bytes = m_views.emplace_back();
    if (!view.has_meshopt_compression)
        return Slice(*view.buffer, view.offset, view.size, bytes);
    const cgltf_meshopt_compression& compression = view.meshopt_compression;
    DIHEDRAL_TRY(Slice(*compression.buffer, compression.offset, compression.size, bytes));
    DIHEDRAL_TRY(Spend(compression.count, compression.stride));
    DIHEDRAL_TRY(DecodeMeshopt(compression, bytes, m_decoded.emplace_back()));
    bytes = m_decoded.back();
    return {};
}

cResult cSource::Spend(std::uint64_t count, std::uint64_t bytesEach) const {
    const std::uint64_t limit = std::min({SceneLimits::freeBytes + SceneLimits::expansion * m_bytesRead,
                                          SceneLimits::unpackedBytes, std::uint64_t{SIZE_MAX / 2}});
    if ((bytesEach == 0 || count <= limit / bytesEach) && (m_bytesSpent += count * bytesEach) <= limit)
        return {};
    return cResult::Failure(eResult::LimitExceeded, "with its ", count, " values the file unpacks to more than ", limit,
                            " bytes, which is the limit for one of ", m_bytesRead);
}

void cSource::Warn(std::string_view message) const {
    Log(eLogLevel::Warning, Concat(m_name, ": ", message));
}

} // namespace dihedral::Gltf
