// What the deferred scene's shaders share.
#pragma once
#include <Dihedral/Standard.glsl>

uniform Evening {
    mat4 shadowMatrices[3];
    vec4 cascadeEnds; // distances from the camera
    vec3 toSun;
    float phase; // from 0 to 1, and another in each frame that is blended into the picture
    vec3 sunColor;
} evening;

vec3 SkyColor(vec3 direction) {
    float height = clamp(direction.y, 0.0, 1.0);
    float nearSun = max(dot(direction, evening.toSun), 0.0);
    vec3 sky = mix(vec3(0.075, 0.032, 0.05), vec3(0.002, 0.006, 0.032), 1.0 - pow(1.0 - height, 5.0));
    return sky + evening.sunColor * (0.3 * pow(nearSun, 8.0) * pow(1.0 - height, 4.0));
}

vec3 Ambient(vec3 normal) {
    return mix(vec3(0.016, 0.011, 0.012), vec3(0.024, 0.034, 0.085), 0.5 + 0.5 * normal.y);
}

#ifdef DIHEDRAL_FRAGMENT
uniform sampler2D depthMap;

// The place in the picture, from 0 to 1.
vec2 ScreenPlace() {
    return gl_FragCoord.xy / viewport.zw;
}

float DepthAt(vec2 place) {
    return textureLod(depthMap, place, 0.0).r;
}

vec3 WorldAt(vec2 place) {
    vec4 world = inverseViewProjection * vec4(place * vec2(2.0, -2.0) + vec2(-1.0, 1.0), DepthAt(place), 1.0);
    return world.xyz / world.w;
}

// How far the solid surface in this pixel lies behind a point that is drawn over it.
float DistanceBehind(vec3 position) {
    return distance(WorldAt(ScreenPlace()), position);
}
#endif
