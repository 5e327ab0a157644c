#pragma once

#include "../Resources/cDrawKey.h"

#include <Dihedral/Engine/Checks.h>

#include <glm/mat4x4.hpp>
#include <glm/vec4.hpp>

#include <emmintrin.h>

// For the few functions on the path of every draw.
#ifdef _MSC_VER
#define DIHEDRAL_ALWAYS_INLINE __forceinline
#define DIHEDRAL_NEVER_INLINE __declspec(noinline)
#else
#define DIHEDRAL_ALWAYS_INLINE [[gnu::always_inline]] inline
#define DIHEDRAL_NEVER_INLINE [[gnu::noinline]]
#endif

namespace dihedral::Internal {

// 16 bytes of per-object data: one instance attribute.
struct alignas(16) sRow {
    float lanes[4];
};

// What the GPU gets for each object, in one cache line: the transform's columns, with the colour in their last lanes.
struct sObjectRecord {
    sRow columns[4];
};

template <int lane>
__m128 Spread(__m128 value) {
    return _mm_shuffle_ps(value, value, _MM_SHUFFLE(lane, lane, lane, lane));
}

// The first three lanes of `start`, then one lane of `other`.
template <int lane>
__m128 EndingIn(__m128 start, __m128 other) {
    return _mm_shuffle_ps(start, _mm_shuffle_ps(start, other, _MM_SHUFFLE(lane, lane, 2, 2)), _MM_SHUFFLE(2, 0, 1, 0));
}

inline __m128 Magnitude(__m128 value) {
    return _mm_andnot_ps(_mm_set1_ps(-0.0f), value);
}

// These two work on the first three lanes.
inline __m128 Cross(__m128 a, __m128 b) {
    const auto rotate = [](__m128 value) { return _mm_shuffle_ps(value, value, _MM_SHUFFLE(3, 0, 2, 1)); };
    return rotate(_mm_sub_ps(_mm_mul_ps(a, rotate(b)), _mm_mul_ps(rotate(a), b)));
}

inline float Sum(__m128 value) {
    return _mm_cvtss_f32(_mm_add_ss(_mm_add_ss(value, Spread<1>(value)), Spread<2>(value)));
}

// An object's transform, held in SSE registers while a draw is checked, culled and recorded.
class cTransform {
public:
    explicit cTransform(const glm::mat4& matrix)
        : x(_mm_loadu_ps(&matrix[0].x)), y(_mm_loadu_ps(&matrix[1].x)), z(_mm_loadu_ps(&matrix[2].x)),
          origin(_mm_loadu_ps(&matrix[3].x)) {}
    explicit cTransform(const sRow* columns)
        : x(_mm_load_ps(columns[0].lanes)), y(_mm_load_ps(columns[1].lanes)), z(_mm_load_ps(columns[2].lanes)),
          origin(_mm_load_ps(columns[3].lanes)) {}
    explicit cTransform(const sObjectRecord& record) : cTransform(record.columns) {}

    // Finite, with a last row of (0, 0, 0, 1) give or take rounding.
    bool IsValid() const {
        const __m128 sum = _mm_add_ps(_mm_add_ps(x, y), _mm_add_ps(z, origin));
        const __m128 zeroOrNaN = _mm_mul_ps(sum, _mm_setzero_ps());
        const __m128 lastRow = _mm_movehl_ps(_mm_unpackhi_ps(z, origin), _mm_unpackhi_ps(x, y));
        const __m128 error = _mm_sub_ps(_mm_add_ps(lastRow, zeroOrNaN), _mm_setr_ps(0, 0, 0, 1));
        return _mm_movemask_ps(_mm_cmple_ps(_mm_mul_ps(error, error), _mm_set1_ps(1e-8f))) == 15;
    }

    // By the sign of the determinant. Where the transform flattens, as a planar shadow does, that sign is only
    // rounding, and the facing is kept. ObjectHandedness in Standard.glsl must agree.
    DIHEDRAL_ALWAYS_INLINE eFacing Facing() const {
        const __m128 yz = Cross(y, z);
        const float volume = Sum(_mm_mul_ps(x, yz));
        if (volume > 0) [[likely]]
            return eFacing::Kept;
        const auto size = [](__m128 a, __m128 b, __m128 c) {
            return Sum(_mm_add_ps(_mm_add_ps(Magnitude(a), Magnitude(b)), Magnitude(c)));
        };
        if (-volume > 5e-7f * size(x, y, z) * size(yz, Cross(z, x), Cross(x, y)))
            return eFacing::Mirrored;
        // Axes at right angles are exact, however thin one of them is.
        const float squaredBox = Sum(_mm_mul_ps(x, x)) * Sum(_mm_mul_ps(y, y)) * Sum(_mm_mul_ps(z, z));
        return squaredBox == 0                         ? eFacing::Lost
               : volume * volume > 0.998f * squaredBox ? eFacing::Mirrored
                                                       : eFacing::Kept;
    }

    // Of the point in the first three lanes.
    __m128 Apply(__m128 point) const {
        return _mm_add_ps(_mm_add_ps(_mm_mul_ps(x, Spread<0>(point)), _mm_mul_ps(y, Spread<1>(point))),
                          _mm_add_ps(_mm_mul_ps(z, Spread<2>(point)), origin));
    }

    void Store(const glm::vec4& color, sObjectRecord& record) const {
        const __m128 channels = _mm_loadu_ps(&color.r);
        _mm_store_ps(record.columns[0].lanes, EndingIn<0>(x, channels));
        _mm_store_ps(record.columns[1].lanes, EndingIn<1>(y, channels));
        _mm_store_ps(record.columns[2].lanes, EndingIn<2>(z, channels));
        _mm_store_ps(record.columns[3].lanes, EndingIn<3>(origin, channels));
    }

    __m128 x, y, z, origin;
};

// Says why a transform is not valid, if it is not.
inline cResult CheckTransform(const glm::mat4& matrix) {
    if (cTransform(matrix).IsValid())
        return {};
    std::string columns;
    for (int i = 0; i < 4; ++i)
        columns += Concat(" (", matrix[i].x, ", ", matrix[i].y, ", ", matrix[i].z, ", ", matrix[i].w, ')');
    return cResult::Failure(Checks::transform,
                            "the transform must be finite, with a last row of (0, 0, 0, 1), but its columns are",
                            columns);
}

} // namespace dihedral::Internal
