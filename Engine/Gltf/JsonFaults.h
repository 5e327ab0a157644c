#pragma once

#include <Dihedral/Engine/cResult.h>

#include <functional>
#include <span>

namespace dihedral::Gltf {

/// One value or key of a JSON text. An object's key is followed by its value, and a container by its contents.
struct sJsonToken {
    std::string_view text; ///< With its quotes or brackets.
    std::size_t depth = 0; ///< A key counts as its value's container.
};

/// Finds which element made cgltf refuse a text, since it does not say. `parses` tells whether cgltf can read a text,
/// references aside.
cResult FindJsonFault(std::span<const sJsonToken> tokens, const std::function<bool(const std::string&)>& parses);

} // namespace dihedral::Gltf
