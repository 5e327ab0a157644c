#pragma once

#include "sBox.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <array>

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

    // For draws that clamp their depth, which the near and far planes do not cut off.
    cFrustum WithoutEnds() const {
        cFrustum open = *this;
        open.m_ends = sPlanes({0, 0, 0, 1}, {0, 0, 0, 1}, {0, 0, 0, 1}, {0, 0, 0, 1});
        return open;
    }

    bool operator==(const cFrustum&) const = default;

    eOverlap Overlap(const sBox& box) const {
        const eOverlap sides = m_sides.Overlap(box);
        return sides == eOverlap::None ? sides : std::min(sides, m_ends.Overlap(box));
    }

private:
    static __m128 Square(__m128 value) { return _mm_mul_ps(value, value); }

    // Four planes, one to a lane, whose normals point inwards.
    struct sPlanes {
        sPlanes() : x(_mm_setzero_ps()), y(x), z(x), w(x) {}
        sPlanes(const glm::vec4& a, const glm::vec4& b, const glm::vec4& c, const glm::vec4& d)
            : x(_mm_setr_ps(a.x, b.x, c.x, d.x)), y(_mm_setr_ps(a.y, b.y, c.y, d.y)),
              z(_mm_setr_ps(a.z, b.z, c.z, d.z)), w(_mm_setr_ps(a.w, b.w, c.w, d.w)) {}

        bool operator==(const sPlanes& other) const {
            const auto same = [](__m128 a, __m128 b) { return _mm_movemask_ps(_mm_cmpeq_ps(a, b)) == 15; };
            return same(x, other.x) && same(y, other.y) && same(z, other.z) && same(w, other.w);
        }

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

        // By the corners that lie farthest in and farthest out, so the size of a box does not blur its sides.
        eOverlap Overlap(const sBox& box) const {
            __m128 inmost = w;
            __m128 outmost = w;
            const auto add = [&](__m128 normal, __m128 low, __m128 high) {
                inmost = _mm_add_ps(inmost, _mm_max_ps(_mm_mul_ps(normal, low), _mm_mul_ps(normal, high)));
                outmost = _mm_add_ps(outmost, _mm_min_ps(_mm_mul_ps(normal, low), _mm_mul_ps(normal, high)));
            };
            add(x, Spread<0>(box.Low()), Spread<0>(box.High()));
            add(y, Spread<1>(box.Low()), Spread<1>(box.High()));
            add(z, Spread<2>(box.Low()), Spread<2>(box.High()));
            const auto isOutside = [](__m128 distance) {
                return _mm_movemask_ps(_mm_cmplt_ps(distance, _mm_setzero_ps())) != 0;
            };
            return isOutside(inmost) ? eOverlap::None : isOutside(outmost) ? eOverlap::Part : eOverlap::Whole;
        }

        __m128 x, y, z, w;
    };

    sPlanes m_sides;
    sPlanes m_ends;
};

// A frustum, and its twin for the draws that clamp their depth. The default one excludes nothing.
class cDrawCuller {
public:
    cDrawCuller() = default;
    explicit cDrawCuller(const cFrustum& frustum) : m_frusta{frustum, frustum.WithoutEnds()} {}

    bool operator==(const cDrawCuller&) const = default;
    DIHEDRAL_ALWAYS_INLINE bool Excludes(bool clampsDepth, const cTransform& transform, const glm::vec4& sphere) const {
        return m_frusta[clampsDepth].Excludes(transform, sphere);
    }

private:
    std::array<cFrustum, 2> m_frusta;
};

} // namespace dihedral::Internal
