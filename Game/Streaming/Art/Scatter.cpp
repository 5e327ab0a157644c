#include "../../Scenery/Maths.h"
#include "Art.h"

#include <cstddef>
#include <optional>

namespace mygame::streaming {
namespace {

// Each cell of this side holds at most one prop.
constexpr int propCell = 8;
constexpr int propSides = 5;

std::optional<sProp> PropIn(const sLand& land, glm::ivec2 cell) {
    const std::uint32_t seed = SeedOf(land.corner / std::int64_t{propCell} + glm::i64vec2(cell), 9);
    // Sixteenths of a metre are exact from any nearby tile's corner.
    const glm::vec2 place = glm::vec2(cell * propCell) + glm::vec2(seed & 127, seed >> 7 & 127) / 16.0f;
    const glm::vec2 inLand = place + float{landMargin};
    const glm::vec3 foot(place.x, land.height.At(inLand), place.y);
    const float steepness = glm::length(glm::vec2(land.slopeX.At(inLand), land.slopeZ.At(inLand)));
    cRandom random(seed);
    const float size = random.Between(0, 1);
    const float chance = random.Between(0, 1);
    const float forest = 0.45f + 1.7f * land.moisture.At(inLand) - std::max(foot.y - 130, 0.0f) / 110;
    if (foot.y > 3 && steepness < 0.95f && chance < std::clamp(forest, foot.y < 200 ? 0.015f : 0, 0.85f)) {
        if (foot.y < random.Between(-30, 75))
            return sProp{sProp::eKind::Broadleaf, foot, 9 + 6 * size, 3.6f + 2 * size, seed};
        return sProp{sProp::eKind::Conifer, foot, 11 + 11 * size, 2.8f + 1.7f * size, seed};
    }
    if (foot.y > 0 && foot.y < 300 && steepness < 0.7f && chance > 0.975f)
        return sProp{sProp::eKind::Rock, foot, 1 + 3 * size * size, 1.5f + 3 * size * size, seed};
    return std::nullopt;
}

// One level of a prop's outline, in shares of its radius and its height.
struct sRing {
    float radius;
    float height;
    float lightness;
    float facesUp; // the Y of its normals
};

class cPropShaper {
public:
    cPropShaper(const sLand& land, const sProp& prop, sTileMesh<sPropVertex>& mesh)
        : m_prop(prop), m_mesh(mesh), m_random(prop.seed + 1),
          m_shade(land.shade.At(glm::vec2(prop.foot.x, prop.foot.z) + float{landMargin})) {}

    void Shape() {
        const float tint = m_random.Between(0, 1);
        if (m_prop.kind == sProp::eKind::Conifer) {
            const glm::vec3 color = glm::mix(glm::vec3(0.13f, 0.25f, 0.17f), {0.26f, 0.35f, 0.15f}, tint);
            AddMound(color, 0.12f, {{1, 0.06f, 0.8f, 0.3f}}, {0, 0.62f, 0.6f, 0.6f});
            AddMound(color, 0.12f, {{0.75f, 0.34f, 1, 0.35f}}, {0, 0.84f, 0.7f, 0.6f});
            AddMound(color, 0.12f, {{0.46f, 0.62f, 1.1f, 0.4f}}, {0, 1, 1.15f, 0.8f});
        } else if (m_prop.kind == sProp::eKind::Broadleaf) {
            const glm::vec3 color = tint < 0.6f ? glm::mix(glm::vec3(0.27f, 0.4f, 0.14f), {0.56f, 0.55f, 0.15f}, tint)
                                                : glm::mix(glm::vec3(0.62f, 0.9f, 0.17f), {0.66f, 0.33f, 0.13f}, tint);
            AddMound({0.25f, 0.2f, 0.15f}, 0, {{0.12f, -0.1f, 1, 0}}, {0, 0.7f, 1, 0});
            AddMound(color, 0.2f, {{0.6f, 0.18f, 0.55f, -0.5f}, {1.05f, 0.45f, 0.8f, 0}, {0.8f, 0.8f, 1, 0.6f}},
                     {0, 1, 1.1f, 1});
        } else {
            AddMound(glm::vec3(0.48f, 0.46f, 0.43f) + 0.1f * tint, 0.35f, {{1, -0.6f, 0.7f, 0}, {0.75f, 0.6f, 1, 0.6f}},
                     {0, 1, 1.05f, 1});
        }
    }

private:
    // Joins rings from the lowest up, each turned half a side from the last, and closes them with a tip.
    void AddMound(glm::vec3 color, float unevenness, std::initializer_list<sRing> rings, const sRing& tip) {
        const auto addTriangle = [&](std::size_t a, std::size_t b, std::size_t c) {
            for (const std::size_t index : {a, b, c})
                m_mesh.indices.push_back(static_cast<std::uint16_t>(index));
        };
        static const glm::vec3 halfSide = OnCircle(fullTurn / (2 * propSides), 1);
        const auto turn = [](glm::vec3 way) {
            return glm::vec3(way.x * halfSide.z + way.z * halfSide.x, 0, way.z * halfSide.z - way.x * halfSide.x);
        };
        glm::vec3 outward = OnCircle(m_random.Between(0, fullTurn), 1);
        for (const sRing& ring : rings) {
            const std::size_t first = m_mesh.vertices.size();
            const std::size_t above = first + propSides;
            for (std::size_t side = 0; side < propSides; ++side) {
                AddVertex(color, ring, outward, 1 + m_random.Between(-unevenness, unevenness));
                outward = turn(turn(outward));
                const std::size_t next = (side + 1) % propSides;
                const bool isLast = &ring + 1 == rings.end();
                addTriangle(first + side, first + next, isLast ? above : above + side);
                if (!isLast)
                    addTriangle(first + next, above + next, above + side);
            }
            outward = turn(outward);
        }
        AddVertex(color, tip, glm::vec3(0), 1);
    }

    void AddVertex(glm::vec3 color, const sRing& ring, glm::vec3 outward, float bulge) {
        const auto pack = [](glm::vec4 shares) {
            const glm::ivec4 bytes(shares * 255.0f + 0.5f);
            return static_cast<std::uint32_t>(bytes.x | bytes.y << 8 | bytes.z << 16) + (std::uint32_t(bytes.w) << 24);
        };
        const glm::vec3 position = m_prop.foot + outward * (ring.radius * m_prop.radius * bulge) +
                                   glm::vec3(0, ring.height * m_prop.height, 0);
        const glm::vec3 normal(outward.x, ring.facesUp, outward.z);
        m_mesh.vertices.push_back({position, pack({normal * 0.499f + 0.5f, 0}),
                                   pack({color * ring.lightness, sLand::Sunlight(position.y, m_shade)})});
    }

    const sProp& m_prop;
    sTileMesh<sPropVertex>& m_mesh;
    cRandom m_random;
    float m_shade;
};

} // namespace

const dihedral::sVertexLayout& sPropVertex::Layout() {
    using enum dihedral::eVertexFormat;
    static const dihedral::sVertexLayout layout{{{"inPosition", Float3, 0},
                                                 {"inNormal", UNorm8x4, offsetof(sPropVertex, normal)},
                                                 {"inColor", UNorm8x4, offsetof(sPropVertex, color)}},
                                                sizeof(sPropVertex)};
    return layout;
}

std::vector<sProp> ScatterProps(const sLand& land) {
    constexpr int cells = tileSide / propCell;
    constexpr int around = 3;
    std::vector<sProp> props;
    for (int z = -around; z < cells + around; ++z) {
        for (int x = -landMargin / propCell; x < cells + around; ++x) {
            if (const std::optional<sProp> prop = PropIn(land, {x, z}))
                props.push_back(*prop);
        }
    }
    return props;
}

sTileMesh<sPropVertex> ShapeProps(const sLand& land, std::span<const sProp> props) {
    sTileMesh<sPropVertex> mesh;
    for (const sProp& prop : props) {
        if (std::min(prop.foot.x, prop.foot.z) >= 0 && std::max(prop.foot.x, prop.foot.z) < tileSide)
            cPropShaper(land, prop, mesh).Shape();
    }
    return mesh;
}

} // namespace mygame::streaming
