// The sky, and the sun with its cascaded shadows and the ambient light on the G-buffer.
#include "Court.glsl"

#pragma stage fragment
uniform sampler2D colorMap;
uniform sampler2D normalMap;
uniform sampler2D opennessMap;
uniform sampler2DArrayShadow cascades;
out vec4 outColor;

float Sunlit(vec3 position, vec3 normal) {
    float away = distance(position, cameraPosition);
    float cascade = step(evening.cascadeEnds.x, away) + step(evening.cascadeEnds.y, away);
    vec3 lifted = position + normal * (0.03 + 0.04 * cascade);
    vec3 place = (evening.shadowMatrices[int(cascade)] * vec4(lifted, 1.0)).xyz;
    float lit = texture(cascades, vec4(place.xy * vec2(0.5, -0.5) + 0.5, cascade, min(place.z, 1.0) - 0.001));
    return max(lit, step(evening.cascadeEnds.z, away));
}

void main() {
    vec2 place = ScreenPlace();
    vec3 position = WorldAt(place);
    vec3 normal = textureLod(normalMap, place, 0.0).xyz;
    vec3 light = Ambient(normal) * textureLod(opennessMap, place, 0.0).r +
                 evening.sunColor * max(dot(normal, evening.toSun), 0.0) * Sunlit(position, normal);
    vec3 sky = SkyColor(normalize(position - cameraPosition));
    float haze = DepthAt(place) == 1.0 ? 1.0 : smoothstep(22.0, 75.0, distance(position, cameraPosition));
    outColor = vec4(mix(textureLod(colorMap, place, 0.0).rgb * light, sky, haze), 1.0);
}
