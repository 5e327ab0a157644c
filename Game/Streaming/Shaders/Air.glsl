// The valley's sky, light and haze.
#pragma once
#include <Dihedral/Standard.glsl>

uniform Air {
    vec3 toSun;
    float reach; // along the ground, to where nothing shows but the sky
} air;

uniform sampler2D grain;

const vec3 sunColor = vec3(3.3, 2.7, 1.95);

// These two take a unit direction.
vec3 ClearSky(vec3 direction) {
    float height = max(direction.y, 0.0);
    float sunward = 0.5 + 0.5 * dot(direction, air.toSun);
    vec3 horizon = mix(vec3(0.5, 0.76, 1.05), vec3(1.9, 1.55, 1.05), sunward * sunward);
    return mix(vec3(0.05, 0.24, 0.7), horizon, exp2(-6.5 * height));
}

vec3 Sky(vec3 direction) {
    vec2 place = direction.xz / (max(direction.y, 0.0) + 0.12) * 0.11 + vec2(fract(time / 900.0), 0.0);
    float density = textureLod(grain, place, 0.0).r + 0.12 * textureLod(grain, place * 5.0, 0.0).r;
    float sunwardDensity = textureLod(grain, place - vec2(0.012, 0.0), 1.0).r + 0.06;
    vec3 cloud = mix(vec3(0.8, 0.85, 1.0), vec3(2.1, 1.85, 1.6), clamp(0.5 + 4.0 * (density - sunwardDensity), 0.0, 1.0));
    return mix(ClearSky(direction), cloud, smoothstep(0.58, 0.85, density) * smoothstep(0.02, 0.2, direction.y));
}

vec3 Daylight(vec3 normal, float sunlight, float skylight) {
    vec3 ambient = mix(vec3(0.2, 0.2, 0.17), vec3(0.36, 0.48, 0.72), 0.5 + 0.5 * normal.y);
    return sunColor * (sunlight * max(dot(normal, air.toSun), 0.0)) + ambient * skylight;
}

vec4 Exposed(vec3 light) {
    vec3 shown = 1.0 - exp2(-1.9 * light);
    return vec4(shown * (0.55 + 0.45 * sqrt(shown)), 1.0);
}

// What the camera sees of light that leaves a point. At the reach that is just the sky, so tiles arrive unseen.
vec4 ThroughAir(vec3 light, vec3 position) {
    vec3 seen = position - cameraPosition;
    float away = length(seen);
    vec3 direction = seen / away;
    float depth = away / (3300.0 + 4.0 * max(position.y, 0.0));
    light = mix(ClearSky(direction), light, exp2(-depth * (0.12 + 1.1 * depth) * vec3(0.8, 1.0, 1.35)));
    float fading = smoothstep(0.62, 1.0, length(seen.xz) / air.reach);
    if (fading > 0.0)
        light = mix(light, Sky(direction), fading * fading);
    return Exposed(light);
}
