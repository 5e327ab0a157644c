// Ambient occlusion: how much of the sky a point sees, from the depth around it.
#include "Court.glsl"

#pragma stage fragment
uniform sampler2D normalMap;
out float outOpenness;

void main() {
    vec2 place = ScreenPlace();
    vec3 position = WorldAt(place);
    vec3 normal = textureLod(normalMap, place, 0.0).xyz;
    vec2 reach = 0.45 * vec2(projection[0].x, projection[1].y) / distance(position, cameraPosition);
    // Neighbouring pixels and frames look in other directions, which filtering and anti-aliasing then blend.
    float turn = 6.2832 * (evening.phase + dot(mod(floor(gl_FragCoord.xy), 2.0), vec2(0.5, 0.25)));
    float hidden = 0.0;
    for (int i = 0; i < 6; ++i) {
        float angle = turn + 2.4 * float(i);
        vec3 offset = WorldAt(place + reach * vec2(cos(angle), sin(angle)) * (float(i) + 1.0) / 6.0) - position;
        hidden += max(dot(offset, normal) - 0.05, 0.0) / (dot(offset, offset) + 0.1);
    }
    outOpenness = max(1.0 - 0.45 * hidden, 0.0);
}
