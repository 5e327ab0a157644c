#pragma once

#include <Dihedral/Engine/Scenes/sRigData.h>

#include <xmmintrin.h>

#include <cmath>

// The arithmetic that a pose does for each node.
namespace dihedral {

/// One lane of each of four vectors.
template <int a, int b, int c, int d>
__m128 GatherLanes(__m128 first, __m128 second, __m128 third, __m128 fourth) {
    return _mm_shuffle_ps(_mm_shuffle_ps(first, second, _MM_SHUFFLE(b, b, a, a)),
                          _mm_shuffle_ps(third, fourth, _MM_SHUFFLE(d, d, c, c)), _MM_SHUFFLE(2, 0, 2, 0));
}

template <int a, int b, int c>
__m128 PickLanes(__m128 vector) {
    return _mm_shuffle_ps(vector, vector, _MM_SHUFFLE(c, c, b, a));
}

inline sAffine AffineOf(const sNodeTransform& transform) {
    const auto& [t, r, s] = transform;
    const __m128 q = _mm_setr_ps(r.x, r.y, r.z, r.w), twice = _mm_add_ps(q, q), squares = _mm_mul_ps(q, twice);
    const __m128 diagonal =
        _mm_sub_ps(_mm_set1_ps(1), _mm_add_ps(PickLanes<1, 0, 0>(squares), PickLanes<2, 2, 1>(squares)));
    // Twice (xz, xy, yz), and twice (wy, wz, wx).
    const __m128 even = _mm_mul_ps(PickLanes<0, 0, 1>(q), PickLanes<2, 1, 2>(twice));
    const __m128 odd = _mm_mul_ps(PickLanes<3, 3, 3>(q), PickLanes<1, 2, 0>(twice));
    const __m128 sum = _mm_add_ps(even, odd), difference = _mm_sub_ps(even, odd);
    // The fourth lane of `move` is unused, and is the float that follows so that one load serves.
    const __m128 move = _mm_setr_ps(t.x, t.y, t.z, r.x), scale = _mm_setr_ps(s.x, s.y, s.z, 1);
    sAffine affine;
    _mm_storeu_ps(&affine.rows[0].x, _mm_mul_ps(GatherLanes<0, 1, 0, 0>(diagonal, difference, sum, move), scale));
    _mm_storeu_ps(&affine.rows[1].x, _mm_mul_ps(GatherLanes<1, 1, 2, 1>(sum, diagonal, difference, move), scale));
    _mm_storeu_ps(&affine.rows[2].x, _mm_mul_ps(GatherLanes<0, 2, 2, 2>(difference, sum, diagonal, move), scale));
    return affine;
}

/// `product` is neither of the others.
inline void Multiply(const sAffine& outer, const sAffine& inner, sAffine& product) {
    const auto load = [](const glm::vec4& row) { return _mm_loadu_ps(&row.x); };
    const __m128 x = load(inner.rows[0]), y = load(inner.rows[1]), z = load(inner.rows[2]);
    const __m128 w = _mm_setr_ps(0, 0, 0, 1);
    for (std::size_t i = 0; i < 3; ++i) {
        const __m128 row = _mm_loadu_ps(&outer.rows[i].x);
        const __m128 first =
            _mm_add_ps(_mm_mul_ps(_mm_shuffle_ps(row, row, 0x00), x), _mm_mul_ps(_mm_shuffle_ps(row, row, 0x55), y));
        const __m128 second = _mm_add_ps(_mm_mul_ps(_mm_shuffle_ps(row, row, 0xAA), z), _mm_mul_ps(row, w));
        _mm_storeu_ps(&product.rows[i].x, _mm_add_ps(first, second));
    }
}

/// A rotation from x, y, z and w of any length. Zero does not turn.
glm::quat UnitRotation(const glm::vec4& xyzw);

/// Turns at an even rate by the shorter way.
inline glm::quat Slerp(const glm::quat& from, const glm::quat& to, float share) {
    const __m128 start = _mm_setr_ps(from.x, from.y, from.z, from.w), end = _mm_setr_ps(to.x, to.y, to.z, to.w);
    __m128 cosine = _mm_mul_ps(start, end);
    cosine = _mm_add_ps(cosine, _mm_shuffle_ps(cosine, cosine, 0xB1));
    cosine = _mm_add_ps(cosine, _mm_shuffle_ps(cosine, cosine, 0x4E));
    const __m128 sign = _mm_and_ps(cosine, _mm_set1_ps(-0.0f)), one = _mm_set1_ps(1);
    const __m128 gap = _mm_sub_ps(_mm_xor_ps(cosine, sign), one);
    // The first two lanes become sin(t a) / sin(a), for the two ends.
    __m128 weights = _mm_setr_ps(1 - share, share, 0, 0);
    if (_mm_cvtss_f32(gap) < -0.08f) {
        const float angle = std::acos(_mm_cvtss_f32(gap) + 1);
        weights = _mm_div_ps(_mm_setr_ps(std::sin((1 - share) * angle), std::sin(share * angle), 0, 0),
                             _mm_set1_ps(std::sin(angle)));
    } else {
        // Neighbouring keys are close, and then three terms of its series are within 2e-6.
        const __m128 square = _mm_mul_ps(weights, weights);
        __m128 series = one;
        for (const float i : {3.0f, 2.0f, 1.0f}) {
            const __m128 term = _mm_mul_ps(_mm_sub_ps(square, _mm_set1_ps(i * i)), _mm_set1_ps(1 / (i * (2 * i + 1))));
            series = _mm_add_ps(one, _mm_mul_ps(_mm_mul_ps(term, gap), series));
        }
        weights = _mm_mul_ps(weights, series);
    }
    std::array<float, 4> mixed;
    _mm_storeu_ps(mixed.data(), _mm_add_ps(_mm_mul_ps(start, _mm_shuffle_ps(weights, weights, 0x00)),
                                           _mm_mul_ps(_mm_xor_ps(end, sign), _mm_shuffle_ps(weights, weights, 0x55))));
    return {mixed[3], mixed[0], mixed[1], mixed[2]};
}

/// A matrix without shear, as its parts.
sNodeTransform Decompose(const glm::mat4& matrix);

} // namespace dihedral
