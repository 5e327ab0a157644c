// How Lit and Pbr read a normal map.
#pragma once

// Only x and y are read, so two-channel maps work.
vec2 SlopeOf(vec4 texel) {
    return texel.xy * 2.0 - 1.0;
}

// `normal` has unit length. 8 bits cannot hold a slope of zero, so 127 and 128 count as flat.
vec3 BendNormal(vec3 normal, vec4 tangent, vec2 slope, float strength) {
    vec3 across = tangent.xyz - normal * dot(normal, tangent.xyz);
    vec3 bent = normal;
    if (dot(slope, slope) > 4e-5 && dot(across, across) > 1e-30) {
        across = normalize(across);
        vec3 up = cross(normal, across) * (tangent.w < 0.0 ? -1.0 : 1.0);
        float height = sqrt(max(1.0 - dot(slope, slope), 1e-6));
        bent = normalize((across * slope.x + up * slope.y) * strength + normal * height);
    }
    return bent;
}
