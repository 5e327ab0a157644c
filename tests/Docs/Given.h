#pragma once

// What the manual's fragments of C++ use without declaring it. They are compiled and never linked.

#include "../Graphics/Scenes.h"

#include <Dihedral/Dihedral.h>
#include <Dihedral/Engine/Formats/ModelFiles.h>

#include <GLFW/glfw3.h>

#include <vector>

using namespace dihedral;

struct sGameObject {
    const cMaterial* material;
    const cMesh* mesh;
    glm::mat4 transform;
    glm::vec4 color;
};

extern cWindow window;
extern cCamera camera;
extern cCamera sun;
extern cEffect effect;
extern cMaterial material;
extern cMesh mesh;
extern cDrawList list;
extern const iArchive& pack;
extern glm::mat4 transform;
extern std::vector<cDrawList> lists;
extern std::vector<sGameObject> objects;
extern std::vector<std::byte> vertices;
extern std::vector<std::uint32_t> indices;

void DrawCasters();
void DrawSolidObjects();
void DrawGlass();
