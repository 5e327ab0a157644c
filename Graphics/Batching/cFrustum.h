#pragma once

#include "cTransform.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace dihedral::Internal {

// Tells which objects cannot touch a pixel of the view. In doubt, or given a NaN, it keeps the object.
class cFrustum {
public:
    cFrustum() = default;
    cFrustum(const glm::mat4& viewProjection, glm::vec3 eye, glm::vec2 viewportSize) {
        const auto row = [&](int i) {
            return glm::vec4(viewProjection[0][i], viewProjection[1][i], viewProjection[2][i], viewProjection[3][i]);
        };
        // A plane is a small difference of two rows, whose rounding grows with the distance from the origin.
        const auto plane = [&](const glm::vec4& a, const glm::vec4& b) {
            return a + b + glm::vec4(0, 0, 0, 1e-6f * glm::dot(glm::abs(a) + glm::abs(b), glm::vec4(glm::abs(eye), 1)));
        };
        // The margin is for points and lines that reach in from just outside.
        const glm::vec2 reach = 1.01f + 4.0f / viewportSize;
        const glm::vec4 w = row(3);
        m_sides = sPlanes(plane(w * reach.x, row(0)), plane(w * reach.x, -row(0)), plane(w * reach.y, row(1)),
                          plane(w * reach.y, -row(1)));
        // Depth crowds towards the ends of its range, so a margin that is wider than rounding would keep half the
        // world.
        m_ends = sPlanes(plane(w * 2e-6f, row(2)), plane(w * 1.000002f, -row(2)), {0, 0, 0, 1}, {0, 0, 0, 1});
    }

    // For a sphere under a transform. Most objects are settled by their centre alone.
    DIHEDRAL_ALWAYS_INLINE bool Excludes(const cTransform& transform, const glm::vec4& sphere) const {
        const __m128 centerAndRadius = _mm_loadu_ps(&sphere.x);
        const __m128 center = transform.Apply(centerAndRadius);
        const __m128 fromSides = _mm_add_ps(m_sides.Dot(center), m_sides.w);
        const __m128 fromEnds = _mm_add_ps(m_ends.Dot(center), m_ends.w);
        if (_mm_movemask_ps(_mm_or_ps(fromSides, fromEnds)) == 0)
            return false;
        const __m128 radius = Spread<3>(centerAndRadius);
        return m_sides.Excludes(fromSides, transform, radius) || m_ends.Excludes(fromEnds, transform, radius);
    }

    // For an axis-aligned box in the world.
    bool Excludes(const sRow& center, const sRow& halfSize) const {
        const __m128 middle = _mm_load_ps(center.lanes);
        const __m128 half = _mm_load_ps(halfSize.lanes);
        return m_sides.Excludes(middle, half) || m_ends.Excludes(middle, half);
    }

private:
    static __m128 Square(__m128 value) { return _mm_mul_ps(value, value); }

    // Four planes, one to a lane, whose normals point inwards.
    struct sPlanes {
        sPlanes() : x(_mm_setzero_ps()), y(x), z(x), w(x) {}
        sPlanes(const glm::vec4& a, const glm::vec4& b, const glm::vec4& c, const glm::vec4& d)
            : x(_mm_setr_ps(a.x, b.x, c.x, d.x)), y(_mm_setr_ps(a.y, b.y, c.y, d.y)),
              z(_mm_setr_ps(a.z, b.z, c.z, d.z)), w(_mm_setr_ps(a.w, b.w, c.w, d.w)) {}

        __m128 Dot(__m128 vector) const {
            return _mm_add_ps(_mm_add_ps(_mm_mul_ps(x, Spread<0>(vector)), _mm_mul_ps(y, Spread<1>(vector))),
                              _mm_mul_ps(z, Spread<2>(vector)));
        }

        // The transformed sphere is an ellipsoid, whose centre is `distance` inside each plane.
        DIHEDRAL_ALWAYS_INLINE bool Excludes(__m128 distance, const cTransform& transform, __m128 radius) const {
            const __m128 isOutside = _mm_cmplt_ps(distance, _mm_setzero_ps());
            const auto squaredAlong = [&](__m128 axis) { return Square(_mm_mul_ps(Dot(axis), radius)); };
            const __m128 squaredReach =
                _mm_add_ps(_mm_add_ps(squaredAlong(transform.x), squaredAlong(transform.y)), squaredAlong(transform.z));
            return _mm_movemask_ps(_mm_and_ps(isOutside, _mm_cmpgt_ps(Square(distance), squaredReach))) != 0;
        }

        bool Excludes(__m128 center, __m128 half) const {
            const auto along = [](__m128 normal, __m128 size) { return _mm_mul_ps(Magnitude(normal), size); };
            const __m128 reach =
                _mm_add_ps(_mm_add_ps(along(x, Spread<0>(half)), along(y, Spread<1>(half))), along(z, Spread<2>(half)));
            return _mm_movemask_ps(_mm_cmplt_ps(_mm_add_ps(_mm_add_ps(Dot(center), w), reach), _mm_setzero_ps())) != 0;
        }

        __m128 x, y, z, w;
    };

    sPlanes m_sides;
    sPlanes m_ends;
};

} // namespace dihedral::Internal
