#pragma once

#include "cFontBytes.h"

#include <Dihedral/Engine/cResult.h>

#include <vector>

namespace dihedral::Internal {

// How a font moves pairs of glyphs together: by the `kern` feature of its GPOS table, or else by its kern table.
class cKerning {
public:
    // Either table may be empty. Both must outlive this.
    cResult Initialize(cFontBytes positioning, cFontBytes kern);
    // In the font's units.
    std::int32_t Between(std::uint32_t left, std::uint32_t right) const;

private:
    cResult AddLookup(cFontBytes lookup);
    cResult CountEntries(std::uint32_t count);

    std::vector<std::vector<cFontBytes>> m_lookups; // each with its subtables of pair adjustments
    std::vector<cFontBytes> m_pairLists;            // of the kern table
    std::uint32_t m_entries = 0;
};

} // namespace dihedral::Internal
