#include "Outlines.h"

#include <glm/common.hpp>
#include <glm/mat2x2.hpp>

namespace dihedral::Internal {
namespace {

class cOutlineReader {
public:
    cOutlineReader(const sGlyphTables& tables, Outline& outline) : m_tables(tables), m_outline(outline) {}

    // Adds the glyph's points to the outline.
    bool Read(std::uint32_t glyph) {
        // This also ends a glyph that holds itself.
        if (glyph >= m_tables.count || ++m_glyphsRead > mostComponents)
            return false;
        const std::uint32_t start = Location(glyph);
        const std::uint32_t end = Location(glyph + 1);
        if (start == end)
            return true;
        if (end < start || end - start < headerBytes || end > m_tables.glyphs.Size())
            return false;
        const cFontBytes data = m_tables.glyphs.From(start, end - start);
        return data.S16(0) >= 0 ? ReadContours(data.From(headerBytes), data.U16(0))
                                : ReadComponents(data.From(headerBytes));
    }

private:
    static constexpr std::uint32_t headerBytes = 10;
    static constexpr std::uint32_t mostComponents = 128;
    static constexpr std::uint32_t mostPoints = 16384;

    std::uint32_t Location(std::uint32_t glyph) const {
        return m_tables.hasLongLocations ? m_tables.locations.U32(4 * glyph) : 2 * m_tables.locations.U16(2 * glyph);
    }

    bool ReadContours(cFontBytes data, std::uint32_t contours) {
        if (contours == 0)
            return true;
        const std::size_t first = m_outline.size();
        const std::uint32_t count = data.U16(2 * (contours - 1)) + 1;
        if (first + count > mostPoints)
            return false;
        m_outline.resize(first + count);
        const std::span points = std::span(m_outline).subspan(first);
        for (std::uint32_t i = 0; i < contours; ++i) {
            if (data.U16(2 * i) >= count || (i > 0 && data.U16(2 * i) <= data.U16(2 * i - 2)))
                return false;
            points[data.U16(2 * i)].endsContour = true;
        }

        constexpr std::uint32_t onCurve = 1, isByte = 2, repeats = 8, isSameOrPositive = 16;
        std::uint32_t next = 2 * contours + 2 + data.U16(2 * contours); // past the hinting instructions
        std::vector<std::uint32_t> flags;
        while (flags.size() < count) {
            const std::uint32_t flag = data.U8(next++);
            flags.insert(flags.end(), (flag & repeats) != 0 ? 1 + data.U8(next++) : 1, flag);
        }
        for (int axis = 0; axis < 2; ++axis) {
            std::int32_t value = 0;
            for (std::uint32_t i = 0; i < count; ++i) {
                const std::uint32_t flag = flags[i] >> axis;
                if ((flag & isByte) != 0) {
                    value += static_cast<std::int32_t>(data.U8(next++)) * ((flag & isSameOrPositive) != 0 ? 1 : -1);
                } else if ((flag & isSameOrPositive) == 0) {
                    value += data.S16(next);
                    next += 2;
                }
                points[i].position[axis] = static_cast<float>(value);
                points[i].isOnCurve = (flags[i] & onCurve) != 0;
            }
        }
        return next <= data.Size();
    }

    bool ReadComponents(cFontBytes data) {
        constexpr std::uint32_t hasWords = 1, hasOffset = 2, hasScale = 8, hasMore = 32, hasTwoScales = 64,
                                hasMatrix = 128;
        const std::size_t first = m_outline.size();
        for (std::uint32_t flags = hasMore; (flags & hasMore) != 0;) {
            flags = data.U16(0);
            const bool isWide = (flags & hasWords) != 0;
            const std::uint32_t factorsStart = isWide ? 8 : 6;
            const std::uint32_t factors = (flags & hasScale) != 0       ? 1
                                          : (flags & hasTwoScales) != 0 ? 2
                                          : (flags & hasMatrix) != 0    ? 4
                                                                        : 0;
            const std::size_t added = m_outline.size();
            if (!data.Holds(factorsStart, 2 * factors) || !Read(data.U16(2)))
                return false;
            const glm::mat2 matrix = ReadMatrix(data.From(factorsStart), factors);
            glm::vec2 offset = isWide ? glm::vec2(data.S16(4), data.S16(6)) : glm::vec2(data.S8(4), data.S8(5));
            if ((flags & hasOffset) == 0) {
                // The two numbers name a point of the glyph so far and one of the component, which are to meet.
                const std::size_t fixed = first + (isWide ? data.U16(4) : data.U8(4));
                const std::size_t moved = added + (isWide ? data.U16(6) : data.U8(5));
                if (fixed >= added || moved >= m_outline.size())
                    return false;
                offset = m_outline[fixed].position - matrix * m_outline[moved].position;
            }
            constexpr float farthest = 1 << 30; // so that nested scales stay finite
            for (sOutlinePoint& point : std::span(m_outline).subspan(added))
                point.position = glm::clamp(matrix * point.position + offset, -farthest, farthest);
            data = data.From(factorsStart + 2 * factors);
        }
        return true;
    }

    static glm::mat2 ReadMatrix(cFontBytes data, std::uint32_t factors) {
        const auto factor = [&](std::uint32_t index) { return static_cast<float>(data.S16(2 * index)) / 16384; };
        if (factors == 4)
            return {factor(0), factor(1), factor(2), factor(3)};
        return factors == 0 ? glm::mat2(1) : glm::mat2(factor(0), 0, 0, factor(factors - 1));
    }

    const sGlyphTables& m_tables;
    Outline& m_outline;
    std::uint32_t m_glyphsRead = 0;
};

} // namespace

bool ReadOutline(const sGlyphTables& tables, std::uint32_t glyph, Outline& outline) {
    outline.clear();
    return cOutlineReader(tables, outline).Read(glyph);
}

} // namespace dihedral::Internal
