// A tile's ground, coloured by its height and slope, and the water over whatever lies below height 0.
#include "Air.glsl"
#pragma bounded

uniform sampler2D tileMap;

// As in Art/Art.h. The grain repeats a whole number of times in a tile, so it stays put when the origin moves.
const float tileSide = 240.0;
const float mapGutter = 8.0;

#pragma stage vertex
in vec3 inPosition;
in float inMoisture;
out vec4 positionAndMoisture;
out vec2 mapPlace;

void main() {
    positionAndMoisture = vec4(ObjectPosition(inPosition), inMoisture);
    mapPlace = (inPosition.xz + mapGutter) / (tileSide + 2.0 * mapGutter);
    gl_Position = viewProjection * vec4(positionAndMoisture.xyz, 1.0);
}

#pragma stage fragment
in vec4 positionAndMoisture;
in vec2 mapPlace;
out vec4 outColor;

vec3 GroundColor(float height, float moisture, float steepness, float patches, float specks) {
    vec3 color = mix(vec3(0.23, 0.22, 0.055), vec3(0.075, 0.15, 0.03), smoothstep(-0.8, 0.4, moisture + patches));
    color = mix(color, vec3(0.17, 0.13, 0.06), smoothstep(130.0, 300.0, height + 150.0 * patches));
    color = mix(vec3(0.42, 0.36, 0.25), color, smoothstep(0.8, 2.6, height + 4.0 * patches));
    vec3 rock = mix(vec3(0.13, 0.125, 0.125), vec3(0.27, 0.235, 0.2), 0.5 + 1.5 * patches);
    color = mix(color, rock, smoothstep(0.95, 1.25, steepness + height / 650.0 + 0.4 * specks));
    color *= 1.0 + 0.8 * specks;
    float snow = smoothstep(300.0, 325.0, height - 90.0 * steepness * steepness + 70.0 * (moisture + patches));
    return mix(color, vec3(0.85), snow);
}

void main() {
    vec3 position = positionAndMoisture.xyz;
    // Where the line of sight meets the water, or else the ground.
    vec3 surface = mix(cameraPosition, position, cameraPosition.y / (cameraPosition.y - min(position.y, 0.0)));
    float patches = texture(grain, surface.xz / tileSide).r - 0.5;
    // Bending the finer grain hides its repeats.
    float specks = texture(grain, surface.zx * (7.0 / tileSide) + 0.8 * patches).r - 0.5;
    vec4 map = texture(tileMap, mapPlace);
    vec2 slope = 4.0 * map.xy - 2.0;
    vec3 light = GroundColor(position.y, positionAndMoisture.w, length(slope), patches, specks) *
                 Daylight(normalize(vec3(-slope.x, 1.0, -slope.y)), map.z, map.w);

    if (position.y < 0.0) {
        vec3 deep = vec3(0.004, 0.045, 0.06) * Daylight(vec3(0.0, 1.0, 0.0), 0.5 + 0.5 * map.z, 1.0);
        light = mix(deep, light, exp2(position.y * vec3(0.75, 0.3, 0.27)));
        vec3 ripple = normalize(vec3(0.04 * patches, 1.0, 0.05 * specks));
        vec3 mirrored = reflect(normalize(position - cameraPosition), ripple);
        float glancing = 1.0 - clamp(mirrored.y, 0.0, 1.0);
        float reflectance = 0.04 + 0.6 * glancing * glancing * glancing * glancing;
        light = mix(light, Sky(mirrored), reflectance * min(-position.y, 1.0));
    }
    outColor = ThroughAir(light, surface);
}
