#pragma once

#include "cTransform.h"

#include <glm/vec3.hpp>

#include <algorithm>
#include <limits>

namespace dihedral::Internal {

// How much of a box lies in a region.
enum class eOverlap : std::uint8_t { None, Part, Whole };

// An axis-aligned box in the world, with finite corners. The default one is empty.
struct sBox {
    static constexpr float farthest = std::numeric_limits<float>::max();

    sRow low{{farthest, farthest, farthest, 0}};
    sRow high{{-farthest, -farthest, -farthest, 0}};

    // Around a sphere under a transform. If that has no finite bounds, it is all of space.
    static sBox Around(const cTransform& transform, const glm::vec4& sphere) {
        const __m128 centerAndRadius = _mm_loadu_ps(&sphere.x);
        const auto squared = [&](__m128 axis) {
            const __m128 scaled = _mm_mul_ps(axis, Spread<3>(centerAndRadius));
            return _mm_mul_ps(scaled, scaled);
        };
        const __m128 center = transform.Apply(centerAndRadius);
        const __m128 reach =
            _mm_sqrt_ps(_mm_add_ps(_mm_add_ps(squared(transform.x), squared(transform.y)), squared(transform.z)));
        // Given a NaN, these return their second argument.
        sBox box;
        _mm_store_ps(box.low.lanes, _mm_max_ps(_mm_sub_ps(center, reach), _mm_set1_ps(-farthest)));
        _mm_store_ps(box.high.lanes, _mm_min_ps(_mm_add_ps(center, reach), _mm_set1_ps(farthest)));
        return box;
    }

    __m128 Low() const { return _mm_load_ps(low.lanes); }
    __m128 High() const { return _mm_load_ps(high.lanes); }
    glm::vec3 Center() const {
        const auto middle = [&](int axis) { return low.lanes[axis] / 2 + high.lanes[axis] / 2; };
        return {middle(0), middle(1), middle(2)};
    }
    // Of the longest side.
    float HalfWidth() const {
        const auto half = [&](int axis) { return high.lanes[axis] / 2 - low.lanes[axis] / 2; };
        return std::max({half(0), half(1), half(2)});
    }

    void Include(const sBox& other) {
        _mm_store_ps(low.lanes, _mm_min_ps(Low(), other.Low()));
        _mm_store_ps(high.lanes, _mm_max_ps(High(), other.High()));
    }

    bool IsSameAs(const sBox& other) const {
        return (_mm_movemask_ps(_mm_and_ps(_mm_cmpeq_ps(Low(), other.Low()), _mm_cmpeq_ps(High(), other.High()))) &
                7) == 7;
    }

    eOverlap Overlap(const sBox& other) const {
        const auto isAnyBelow = [](__m128 a, __m128 b) { return (_mm_movemask_ps(_mm_cmplt_ps(a, b)) & 7) != 0; };
        if (isAnyBelow(High(), other.Low()) || isAnyBelow(other.High(), Low()))
            return eOverlap::None;
        return isAnyBelow(other.Low(), Low()) || isAnyBelow(High(), other.High()) ? eOverlap::Part : eOverlap::Whole;
    }
};

} // namespace dihedral::Internal
