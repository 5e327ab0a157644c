#pragma once

#include <Dihedral/Engine/Images/sImage.h>

#include <span>

// Refuses, by name, the valid TGA and BMP files that the pinned stb would misread or refuse without a useful reason.
namespace dihedral {

/// These two need only the file's first bytes, and pass what is not a header of their kind.
cResult CheckBmpVariant(std::span<const std::byte> start);
cResult CheckTgaVariant(std::span<const std::byte> start);
/// stb ignores what a TGA header says of alpha. `decoded` is what it made of `file`, and becomes opaque if its
/// alpha was only padding.
cResult SettleTgaAlpha(std::span<const std::byte> file, sImage& decoded);

} // namespace dihedral
