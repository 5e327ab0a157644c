#pragma once

#include <Dihedral/Dihedral.h>

#include <vector>

namespace mygame {

/// What the deferred scene shows: a pool in a colonnade, with fireflies and mist. Each Draw uses the bound material.
class cCourt {
public:
    static constexpr std::uint32_t usualFireflies = 1000;

    dihedral::cResult Initialize(std::uint32_t fireflies);
    void MoveTo(float time);

    /// A colour's alpha is its gloss.
    void DrawStone() const;
    /// Cubes around the places that get a decal.
    void DrawInlays() const;
    /// It lies at y = 0.
    void DrawWater() const;
    /// A sphere as far as each firefly's light reaches.
    void DrawLightVolumes() const;
    /// Squares for a shader that turns them to the camera.
    void DrawFireflies() const;
    void DrawMist() const;

private:
    struct sFirefly {
        glm::vec3 position;
        glm::vec3 color;
    };

    float m_time = 0;
    std::vector<sFirefly> m_fireflies;
    dihedral::cMesh m_cube;
    dihedral::cMesh m_column;
    dihedral::cMesh m_ball;
    dihedral::cMesh m_volume;
    dihedral::cMesh m_square;
};

} // namespace mygame
