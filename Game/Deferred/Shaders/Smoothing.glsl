// Temporal anti-aliasing: blends this frame into the earlier ones, each of which was drawn a little to one side.
#include "Court.glsl"

#pragma stage fragment
uniform Material {
    mat4 toEarlierPicture; // from the world
    float share;           // of this frame
    float trust;           // 1 if nothing has moved, so the earlier picture needs no limit
} material;
uniform sampler2D current;
uniform sampler2D history;
out vec4 outColor;

vec3 Current(vec2 place, float x, float y) {
    return textureLod(current, place + vec2(x, y) / viewport.zw, 0.0).rgb;
}

void main() {
    vec2 place = ScreenPlace();
    vec4 earlier = material.toEarlierPicture * vec4(WorldAt(place), 1.0);
    vec3 past = textureLod(history, earlier.xy / earlier.w * vec2(0.5, -0.5) + 0.5, 0.0).rgb;
    // A colour that no neighbour has now belongs to something that has moved away.
    vec3 now = Current(place, 0.0, 0.0);
    vec3 a = Current(place, -1.0, 0.0), b = Current(place, 1.0, 0.0);
    vec3 c = Current(place, 0.0, -1.0), d = Current(place, 0.0, 1.0);
    vec3 limited = clamp(past, min(now, min(min(a, b), min(c, d))), max(now, max(max(a, b), max(c, d))));
    outColor = vec4(mix(mix(limited, past, material.trust), now, material.share), 1.0);
}
