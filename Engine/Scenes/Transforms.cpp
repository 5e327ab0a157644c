#include "Transforms.h"

#include "../Geometry/Directions.h"

#include <glm/gtc/quaternion.hpp>

namespace dihedral {

glm::mat4 sNodeTransform::Matrix() const {
    return AffineOf(*this).Matrix();
}

sAffine sAffine::Of(const glm::mat4& matrix) {
    const glm::mat4 flipped = glm::transpose(matrix);
    return {{flipped[0], flipped[1], flipped[2]}};
}

glm::mat4 sAffine::Matrix() const {
    return glm::transpose(glm::mat4(rows[0], rows[1], rows[2], {0, 0, 0, 1}));
}

glm::quat UnitRotation(const glm::vec4& xyzw) {
    const float length = glm::length(xyzw);
    const glm::vec4 unit = length == 0 ? glm::vec4(0, 0, 0, 1) : xyzw / length;
    return {unit.w, unit.x, unit.y, unit.z};
}

sNodeTransform Decompose(const glm::mat4& matrix) {
    glm::mat3 axes(matrix);
    glm::vec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
    if (glm::determinant(glm::dmat3(axes)) < 0)
        scale.x = -scale.x;
    for (int i = 0; i < 3; ++i)
        axes[i] = scale[i] != 0 ? axes[i] / scale[i] : glm::vec3(0);
    // A flattened axis has no direction of its own.
    for (int i = 0; i < 3; ++i) {
        const glm::vec3 next = axes[(i + 1) % 3], last = axes[(i + 2) % 3], known = next + last;
        const glm::vec3 anyAcross =
            UnitOr(glm::cross(known, glm::mat3(1)[std::abs(known.x) < 0.9f ? 0 : 1]), {1, 0, 0});
        if (scale[i] == 0)
            axes[i] = UnitOr(glm::cross(next, last), anyAcross);
    }
    const glm::quat turn = glm::quat_cast(axes);
    return {matrix[3], UnitRotation({turn.x, turn.y, turn.z, turn.w}), scale};
}

} // namespace dihedral
