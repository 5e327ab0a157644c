#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace dihedral::tests {

enum class eTestKerning : std::uint8_t { KernTable, Pairs, ClassesInExtension };

/// A TrueType font of rectangles. At a size of 8, in pixels, a line is 8 high with its baseline at 6, and:
///
/// | character | is | advance |
/// | space | blank | 2 |
/// | A, - and U+4E2D | 3 wide and 4 high | 4 |
/// | V and U+1F600 | 2 wide and 6 high, and 1 nearer after one of the row above | 3 |
/// | U+E9 | an A, and half a V moved by (3, 1) | 4 |
/// | O | four curves within a square of 6 | 4 |
/// | L | a glyph that holds itself | 4 |
struct sTestFont {
    /// A map of format 4 lacks U+1F600. `lettersShift` is added to the codes of A, L, O and V.
    explicit sTestFont(eTestKerning kerning = eTestKerning::KernTable, int mapFormat = 12, int lettersShift = 0);
    /// As the one face of a collection, or alone.
    std::string File(bool isCollection = false) const;

    std::map<std::string, std::string> tables;
};

} // namespace dihedral::tests
