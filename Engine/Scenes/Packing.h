#pragma once

#include <Dihedral/Engine/Scenes/sSceneData.h>

#include <glm/geometric.hpp>

#include <emmintrin.h>

#include <limits>

// Between floats and the integers of an sSceneVertex.
namespace dihedral {

/// One that is too long is shortened, and any other keeps its length.
inline std::array<std::int16_t, 4> PackDirection(glm::vec3 direction, float w = 0) {
    if (const float square = glm::dot(direction, direction); square > 1.001f)
        direction /= std::sqrt(square);
    const __m128i whole =
        _mm_cvtps_epi32(_mm_mul_ps(_mm_setr_ps(direction.x, direction.y, direction.z, w), _mm_set1_ps(32767)));
    std::array<std::int16_t, 4> packed;
    _mm_storel_epi64(reinterpret_cast<__m128i*>(packed.data()), _mm_packs_epi32(whole, whole));
    return packed;
}

template <typename Integer>
glm::vec4 Fractions(const std::array<Integer, 4>& packed) {
    return glm::vec4(packed[0], packed[1], packed[2], packed[3]) / float{std::numeric_limits<Integer>::max()};
}

} // namespace dihedral
