#pragma once

#include <Dihedral/Engine/cResult.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

// With these included first, cgltf's own includes add nothing to the namespace.
#include <stddef.h>
#include <stdint.h>

// The build's copy of cgltf has C++ linkage, so in a namespace it cannot clash with a game's own.
namespace dihedral::Gltf {

#include <cgltf.h>

/// Owns all that cgltf allocates, so running out of memory can throw through it. It does not survive a null.
struct sDocument {
    cgltf_data* data = nullptr;
    std::vector<std::unique_ptr<std::byte[]>> blocks{};
};

/// In a document that was parsed, every reference leads somewhere, and a node has at most one parent. Nothing else is
/// checked. A failure gives the line or the element.
cResult ParseDocument(std::string_view json, sDocument& document);

/// False if `text`, which a zero follows, is not base64.
bool DecodeBase64(std::string_view text, std::vector<std::byte>& bytes);

/// A string of the document, which may be null, without its escapes.
std::string TextOf(const char* escaped);

template <typename... Parts>
cResult Invalid(const Parts&... parts) {
    return cResult::Failure(eResult::InvalidFile, parts...);
}

/// Names the element of a failure as the file does, such as `nodes[3]`.
cResult At(std::string_view list, std::size_t index, const cResult& result);

} // namespace dihedral::Gltf
