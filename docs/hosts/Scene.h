#pragma once

#include <Dihedral/Dihedral.h>

#include <array>
#include <span>

// The scene of all three examples. The game draws a wall, Dihedral draws a turning box that cuts through it, and the
// game then draws a bar that cuts through the box.
namespace example {

using namespace dihedral;

constexpr glm::vec3 eye{1, 2, 5};
constexpr float fieldOfView = 0.8f, nearPlane = 0.5f, farPlane = 20;
constexpr glm::ivec2 firstSize{320, 200};

struct sGameVertex {
    glm::vec3 position;
    glm::vec3 color;
};

// Two triangles of the wall, and then two of the bar.
std::span<const sGameVertex> GameCorners();
constexpr int wallCorners = 6, barCorners = 6;

sMeshData BoxMesh();
glm::mat4 BoxTransform(int frame);
cCamera SceneCamera();

// The part that Dihedral draws.
class cBox {
public:
    cResult Initialize();
    void Draw(int frame) const;

private:
    cMesh m_mesh;
    cEffect m_effect;
};

} // namespace example
