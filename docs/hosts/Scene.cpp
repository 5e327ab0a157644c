#include "Scene.h"

namespace example {

std::span<const sGameVertex> GameCorners() {
    constexpr glm::vec3 red{1, 0, 0}, yellow{1, 1, 0};
    static constexpr std::array<sGameVertex, wallCorners + barCorners> corners{{{{-2.2f, -1.3f, 0}, red},
                                                                                {{0.2f, -1.3f, 0}, red},
                                                                                {{0.2f, 1.0f, 0}, red},
                                                                                {{-2.2f, -1.3f, 0}, red},
                                                                                {{0.2f, 1.0f, 0}, red},
                                                                                {{-2.2f, 1.0f, 0}, red},
                                                                                {{-1.6f, 0.3f, 2.2f}, yellow},
                                                                                {{2.4f, 0.3f, -1.4f}, yellow},
                                                                                {{2.4f, 0.7f, -1.4f}, yellow},
                                                                                {{-1.6f, 0.3f, 2.2f}, yellow},
                                                                                {{2.4f, 0.7f, -1.4f}, yellow},
                                                                                {{-1.6f, 0.7f, 2.2f}, yellow}}};
    return corners;
}

// Each face has a colour of its own, so a box that is upside down or inside out shows.
sMeshData BoxMesh() {
    sMeshData box = GeometryFactory::GenerateBox(glm::vec3(0), glm::vec3(1.6f));
    for (sVertex& vertex : box.vertices)
        vertex.color = glm::vec4(glm::vec3(0.1f, 0.4f, 0.5f) + vertex.normal * glm::vec3(0.1f, 0.3f, 0.4f), 1);
    return box;
}

glm::mat4 BoxTransform(int frame) {
    const float angle = 0.4f + 0.02f * static_cast<float>(frame);
    return glm::rotate(glm::translate(glm::mat4(1), {0.2f, 0.4f, 0}), angle, {0, 1, 0});
}

cCamera SceneCamera() {
    return cCamera().LookAt(eye, glm::vec3(0)).SetPerspective(fieldOfView, nearPlane, farPlane);
}

cResult cBox::Initialize() {
    DIHEDRAL_TRY(m_mesh.Initialize(BoxMesh()));
    return m_effect.Initialize({.shader = Shaders::Unlit});
}

void cBox::Draw(int frame) const {
    Graphics::SubmitCamera(SceneCamera());
    m_effect.Bind();
    m_mesh.Draw(BoxTransform(frame));
}

} // namespace example
