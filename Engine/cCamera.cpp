#include <Dihedral/Engine/cCamera.h>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/geometric.hpp>

#include <initializer_list>
#include <numbers>

namespace dihedral {

cCamera cCamera::ForCubeFace(glm::vec3 position, eCubeFace face, float nearPlane, float farPlane) {
    const int index = static_cast<int>(face);
    cCamera camera;
    camera.m_position = position;
    camera.m_forward = {};
    camera.m_forward[index / 2] = index % 2 == 0 ? 1.0f : -1.0f;
    camera.m_up = index / 2 == 1 ? glm::vec3(0, 0, -camera.m_forward.y) : glm::vec3(0, 1, 0);
    // Both APIs lay a cube map's faces out left-handed.
    camera.m_isMirrored = true;
    return camera.SetPerspective(std::numbers::pi_v<float> / 2, nearPlane, farPlane);
}

cCamera& cCamera::LookAt(glm::vec3 position, glm::vec3 target, glm::vec3 up) {
    m_position = position;
    if (target != position)
        m_forward = glm::normalize(target - position);
    for (const glm::vec3 candidate : {up, glm::vec3(0, 1, 0), glm::vec3(0, 0, m_forward.y)}) {
        const glm::vec3 right = glm::cross(m_forward, candidate);
        if (glm::dot(right, right) > 1e-10f * glm::dot(candidate, candidate)) {
            m_up = glm::cross(glm::normalize(right), m_forward);
            break;
        }
    }
    return *this;
}

cCamera& cCamera::SetPerspective(float verticalAngle, float nearPlane, float farPlane) {
    m_isOrthographic = false;
    m_verticalExtent = verticalAngle;
    m_nearPlane = nearPlane;
    m_farPlane = farPlane;
    return *this;
}

cCamera& cCamera::SetOrthographic(float height, float nearPlane, float farPlane) {
    SetPerspective(height, nearPlane, farPlane);
    m_isOrthographic = true;
    return *this;
}

cCamera& cCamera::SetReversedDepth(bool reversed) {
    m_hasReversedDepth = reversed;
    return *this;
}

glm::mat4 cCamera::View() const {
    // Rotating first keeps the direction exact far from the origin.
    return glm::translate(glm::lookAtRH(glm::vec3(0), m_forward, m_up), -m_position);
}

glm::mat4 cCamera::Projection(float aspect) const {
    const float depthZero = m_hasReversedDepth ? m_farPlane : m_nearPlane;
    const float depthOne = m_hasReversedDepth ? m_nearPlane : m_farPlane;
    const float top = m_verticalExtent / 2;
    glm::mat4 projection = m_isOrthographic
                               ? glm::orthoRH_ZO(-top * aspect, top * aspect, -top, top, depthZero, depthOne)
                               : glm::perspectiveRH_ZO(m_verticalExtent, aspect, depthZero, depthOne);
    if (m_isMirrored)
        projection[0][0] = -projection[0][0];
    return projection;
}

} // namespace dihedral
