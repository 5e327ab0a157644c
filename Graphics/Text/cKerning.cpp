#include "cKerning.h"

#include <bit>
#include <set>

namespace dihedral::Internal {
namespace {

// A range is a first glyph, a last glyph and a value. This gives the range that holds the glyph.
std::optional<cFontBytes> FindGlyphRange(cFontBytes table, std::uint32_t glyph) {
    const auto range = table.From(4).Search<2>(table.U16(2), 6, 2, glyph);
    return range && table.U16(4 + *range) <= glyph ? std::optional(table.From(4 + *range)) : std::nullopt;
}

std::optional<std::uint64_t> CoverageIndex(cFontBytes coverage, std::uint32_t glyph) {
    if (coverage.U16(0) == 1) {
        const auto found = coverage.From(4).Search<2>(coverage.U16(2), 2, 0, glyph);
        return found && coverage.U16(4 + *found) == glyph ? std::optional(*found / 2) : std::nullopt;
    }
    const auto range = FindGlyphRange(coverage, glyph);
    return range ? std::optional<std::uint64_t>(range->U16(4) + glyph - range->U16(0)) : std::nullopt;
}

std::uint64_t GlyphClass(cFontBytes classes, std::uint32_t glyph) {
    if (classes.U16(0) == 1) {
        const std::uint32_t index = glyph - classes.U16(2);
        return index < classes.U16(4) ? classes.U16(6 + 2 * index) : 0;
    }
    const auto range = FindGlyphRange(classes, glyph);
    return range ? range->U16(4) : 0;
}

// The change to the left glyph's advance, or nothing if the subtable does not speak of the pair.
std::optional<std::int32_t> PairAdjustment(cFontBytes table, std::uint32_t left, std::uint32_t right) {
    const auto index = CoverageIndex(table.Follow(2), left);
    if (!index)
        return {};
    // A value has two bytes for each bit of its format, and the third bit is the advance.
    const std::uint32_t format = table.U16(4);
    const std::uint32_t valueBytes = 2 * (std::popcount(format) + std::popcount(table.U16(6)));
    const auto advanceOf = [&](cFontBytes value) {
        return (format & 4) != 0 ? value.S16(2 * std::popcount(format & 3)) : 0;
    };
    if (table.U16(0) == 1) {
        const cFontBytes pairs = *index < table.U16(8) ? table.Follow(10 + 2 * *index) : cFontBytes();
        const auto pair = pairs.From(2).Search<2>(pairs.U16(0), 2 + valueBytes, 0, right);
        return pair && pairs.U16(2 + *pair) == right ? std::optional(advanceOf(pairs.From(4 + *pair))) : std::nullopt;
    }
    const std::uint64_t row = GlyphClass(table.Follow(8), left);
    const std::uint64_t column = GlyphClass(table.Follow(10), right);
    if (row >= table.U16(12) || column >= table.U16(14))
        return {};
    return advanceOf(table.From(16 + (row * table.U16(14) + column) * valueBytes));
}

} // namespace

cResult cKerning::Initialize(cFontBytes positioning, cFontBytes kern) {
    const cFontBytes features = positioning.Follow(6);
    std::set<std::uint32_t> lookups;
    for (std::uint32_t i = 0; i < features.U16(0); ++i) {
        const cFontBytes feature =
            features.U32(2 + 6 * i) == FontTag("kern") ? features.Follow(6 + 6 * i) : cFontBytes();
        DIHEDRAL_TRY(CountEntries(feature.U16(2)));
        for (std::uint32_t j = 0; j < feature.U16(2); ++j)
            lookups.insert(feature.U16(4 + 2 * j));
    }
    for (const std::uint32_t lookup : lookups)
        DIHEDRAL_TRY(AddLookup(positioning.Follow(8).Follow(2 + 2 * lookup)));
    if (!m_lookups.empty() || kern.U16(0) != 0)
        return {};

    DIHEDRAL_TRY(CountEntries(kern.U16(2)));
    cFontBytes table = kern.From(4);
    for (std::uint32_t i = 0; i < kern.U16(2); ++i, table = table.From(table.U16(2))) {
        constexpr std::uint32_t horizontalPairs = 1;
        if (table.U16(4) == horizontalPairs)
            m_pairLists.push_back(table.From(6));
    }
    return {};
}

cResult cKerning::AddLookup(cFontBytes lookup) {
    constexpr std::uint32_t pairType = 2;
    constexpr std::uint32_t extensionType = 9;
    DIHEDRAL_TRY(CountEntries(lookup.U16(4)));
    std::vector<cFontBytes> tables;
    for (std::uint32_t i = 0; i < lookup.U16(4); ++i) {
        const cFontBytes table = lookup.Follow(6 + 2 * i);
        if (lookup.U16(0) == pairType)
            tables.push_back(table);
        else if (lookup.U16(0) == extensionType && table.U16(2) == pairType)
            tables.push_back(table.From(table.U32(4)));
    }
    if (!tables.empty())
        m_lookups.push_back(std::move(tables));
    return {};
}

cResult cKerning::CountEntries(std::uint32_t count) {
    constexpr std::uint32_t mostEntries = 16384;
    m_entries += count;
    if (m_entries > mostEntries)
        return cResult::Failure(eResult::LimitExceeded, "its kerning has more than ", mostEntries,
                                " lookups and subtables");
    return {};
}

// Scripts may each have a lookup for the same pair, so the first that moves it decides.
std::int32_t cKerning::Between(std::uint32_t left, std::uint32_t right) const {
    for (const std::vector<cFontBytes>& lookup : m_lookups) {
        std::optional<std::int32_t> adjustment;
        for (auto table = lookup.begin(); table != lookup.end() && !adjustment; ++table)
            adjustment = PairAdjustment(*table, left, right);
        if (adjustment.value_or(0) != 0)
            return adjustment.value_or(0);
    }
    const std::uint32_t key = left << 16 | right;
    for (const cFontBytes& list : m_pairLists) {
        if (const auto pair = list.From(8).Search<4>(list.U16(0), 6, 0, key); pair && list.U32(8 + *pair) == key)
            return list.S16(12 + *pair);
    }
    return 0;
}

} // namespace dihedral::Internal
