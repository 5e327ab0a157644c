// The lights of a frame. Every shader that includes this file shares one Lighting block.
#pragma once
#include <Dihedral/Standard.glsl>

const int maxLights = 16;

// A point light, or a spot light if it has a direction.
struct Light {
    vec3 position;
    float range;      // nothing farther away is lit; 0 means no limit
    vec3 color;       // what a white surface facing it shows from one unit away
    float innerAngle; // from the axis to where a spot starts to fade, in radians
    vec3 direction;   // of a spot's axis
    float outerAngle; // from the axis to a spot's edge
};

uniform Lighting {
    vec3 sunDirection; // the way that its light travels
    vec3 sunColor;
    vec3 skyColor;     // ambient light from above
    vec3 groundColor;  // ambient light from below
    mat4 shadowMatrix; // the projection times the view that drew shadowMap; all zero means no shadows
    float shadowBias;  // in units of the shadow map's depth
    int lightCount;
    Light lights[maxLights];
} lighting;
#pragma default Lighting.sunDirection -0.4 -0.8 -0.45
#pragma default Lighting.sunColor 0.85 0.81 0.74
#pragma default Lighting.skyColor 0.2 0.23 0.29
#pragma default Lighting.groundColor 0.09 0.08 0.07
#pragma default Lighting.shadowBias 0.001

uniform sampler2DShadow shadowMap;
#pragma default shadowMap white

// cSunShadows submits this. While it has a count, shadowMap holds its cascades side by side, and shadowMatrix is unused.
uniform DihedralCascades {
    mat4 toSun;      // gives x and y across the light, in the world's units, and the map's depth
    vec4 squares[4]; // from the finest: the centre's x and y, half the side, and the side of a texel
    int count;
    float depthPerUnit;
} dihedralCascades;
#pragma default DihedralCascades.count 0

// These two give a place in shadowMap and a depth, which lie from 0 to 1 if the map covers the point. Stepping off the
// surface by the filter's reach keeps a slope from shadowing itself.
vec3 dihedralPlaceInShadowMap(vec3 position, vec3 normal, float texel) {
    mat4 matrix = lighting.shadowMatrix;
    float texelInWorld = 2.0 * texel * (matrix * vec4(position, 1.0)).w /
                         length(vec3(matrix[0].x, matrix[1].x, matrix[2].x));
    vec4 clip = matrix * vec4(position + normal * (2.0 * texelInWorld), 1.0);
    vec3 place = vec3(clip.xy / clip.w * vec2(0.5, -0.5) + 0.5, clip.z / clip.w - lighting.shadowBias);
    return clip.w > 0.0 ? place : vec3(-1.0);
}

void dihedralTryCascade(vec4 square, int index, vec3 point, vec3 normal, inout vec3 place) {
    vec3 lifted = point + normal * (2.0 * square.w);
    vec2 offset = lifted.xy - square.xy;
    if (index < dihedralCascades.count && max(abs(offset.x), abs(offset.y)) < square.z - 2.0 * square.w) {
        vec2 uv = offset / square.z * vec2(0.5, -0.5) + 0.5;
        place = vec3((float(index) + uv.x) / float(dihedralCascades.count), uv.y,
                     lifted.z - square.w * dihedralCascades.depthPerUnit);
    }
}

vec3 dihedralPlaceInCascades(vec3 position, vec3 normal) {
    vec3 point = (dihedralCascades.toSun * vec4(position, 1.0)).xyz;
    vec3 facing = (dihedralCascades.toSun * vec4(normal, 0.0)).xyz;
    vec3 place = vec3(-1.0);
    dihedralTryCascade(dihedralCascades.squares[3], 3, point, facing, place);
    dihedralTryCascade(dihedralCascades.squares[2], 2, point, facing, place);
    dihedralTryCascade(dihedralCascades.squares[1], 1, point, facing, place);
    dihedralTryCascade(dihedralCascades.squares[0], 0, point, facing, place);
    return place;
}

// How much of the sun reaches a point, from 0 to 1, filtered over 3x3 texels.
float SunVisibility(vec3 position, vec3 normal) {
    mat4 matrix = lighting.shadowMatrix;
    float visibility = 1.0;
    bool hasCascades = dihedralCascades.count > 0;
    if (hasCascades || matrix[3][3] != 0.0 || matrix[2][3] != 0.0 || matrix[1][3] != 0.0 || matrix[0][3] != 0.0) {
        vec2 texel = 1.0 / vec2(textureSize(shadowMap, 0));
        vec3 place;
        if (hasCascades)
            place = dihedralPlaceInCascades(position, normal);
        else
            place = dihedralPlaceInShadowMap(position, normal, texel.x);
        if (place == clamp(place, 0.0, 1.0)) {
            visibility = 0.0;
            for (int y = -1; y <= 1; ++y) {
                for (int x = -1; x <= 1; ++x)
                    visibility += textureLod(shadowMap, place + vec3(vec2(x, y) * texel, 0.0), 0.0) / 9.0;
            }
        }
    }
    return visibility;
}

vec3 AmbientLight(vec3 normal) {
    return mix(lighting.groundColor, lighting.skyColor, normal.y * 0.5 + 0.5);
}

// Light to multiply by a surface's diffuse and specular colours.
struct Illumination {
    vec3 diffuse;
    vec3 specular;
};

// Lambert and Blinn-Phong for one light. The directions have unit length.
void AddLight(inout Illumination sum, vec3 color, vec3 toLight, vec3 normal, vec3 toViewer, float shininess) {
    vec3 received = color * max(dot(normal, toLight), 0.0);
    float alignment = dot(normal, SafeNormalize(toLight + toViewer));
    sum.diffuse += received;
    sum.specular += received * pow(max(alignment, 1e-6), shininess);
}

// The share of a light's colour that arrives at `offset` from it.
float Falloff(Light light, vec3 offset) {
    float squared = max(dot(offset, offset), 1e-4);
    float share = 1.0 / squared;
    if (light.range > 0.0) {
        float reach = squared / (light.range * light.range);
        float window = max(1.0 - reach * reach, 0.0);
        share *= window * window;
    }
    if (light.direction != vec3(0.0)) {
        float edge = cos(light.outerAngle);
        float fade = max(cos(light.innerAngle) - edge, 1e-4);
        share *= smoothstep(0.0, fade, dot(SafeNormalize(offset), normalize(light.direction)) - edge);
    }
    return share;
}

// All the light at a point with a unit normal: ambient, the sun with its shadows, and the point and spot lights.
Illumination Illuminate(vec3 position, vec3 normal, float shininess) {
    vec3 toViewer = ToViewer(position);
    Illumination sum = Illumination(AmbientLight(normal), vec3(0.0));
    AddLight(sum, lighting.sunColor * SunVisibility(position, normal), SafeNormalize(-lighting.sunDirection), normal,
             toViewer, shininess);
    // A software rasteriser jumps over a branch that no pixel takes, but runs a loop's body at least once.
    if (lighting.lightCount > 0) {
        for (int i = 0; i < min(lighting.lightCount, maxLights); ++i) {
            Light light = lighting.lights[i];
            vec3 offset = position - light.position;
            AddLight(sum, light.color * Falloff(light, offset), SafeNormalize(-offset), normal, toViewer, shininess);
        }
    }
    return sum;
}
