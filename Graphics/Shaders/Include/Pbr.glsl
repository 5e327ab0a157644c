// glTF's metallic-roughness model, under the frame's lights and its environment.
#pragma once
#include <Dihedral/Lighting.glsl>

const float dihedralPi = 3.14159265;

// cEnvironment submits these two. While the strength is 0, the sky and ground colours of Lighting take their place.
uniform Environment {
    float strength;
    float roughestMip; // each mip is filtered for a rougher surface, and this one for a matt one
    float turn;        // about Y, in radians
} environment;
#pragma default Environment.strength 0
uniform sampler2D environmentMap;
#pragma default environmentMap black

uniform Display {
    float exposure;
    bool mapsTones; // off for a target of floats, which a later pass tone maps
} display;
#pragma default Display.exposure 1
#pragma default Display.mapsTones 1

// The light that a mirror of some roughness gathers around a unit direction.
vec3 EnvironmentLight(vec3 direction, float roughness) {
    vec3 light = AmbientLight(direction);
    if (environment.strength > 0.0) {
        vec2 uv = vec2((atan(direction.z, direction.x) + environment.turn) * 0.5, acos(clamp(direction.y, -1.0, 1.0)));
        uv = uv / dihedralPi + vec2(0.5, 0.0);
        light = textureLod(environmentMap, uv, roughness * environment.roughestMip).rgb * environment.strength;
    }
    return light;
}

struct PbrSurface {
    vec3 diffuse;     // the base colour, less its metal
    vec3 reflectance; // seen head on
    float roughness;
    float occlusion;  // the share of the environment's light that arrives
};

// The BRDF times the cosine, and times pi, since a light's colour is what a white surface facing it shows.
vec3 Reflected(PbrSurface surface, vec3 normal, vec3 toViewer, vec3 toLight) {
    vec3 halfway = SafeNormalize(toLight + toViewer);
    float lit = clamp(dot(normal, toLight), 0.0, 1.0);
    float seen = abs(dot(normal, toViewer));
    // A perfect mirror would show a light of no size as nothing.
    float alpha = max(surface.roughness * surface.roughness, 0.002);
    float alpha2 = alpha * alpha;
    // The sine keeps its precision at the peak of a narrow highlight, where 1 less the squared cosine would not.
    vec3 sine = cross(normal, halfway);
    float spread = mix(alpha2, 1.0, min(dot(sine, sine), 1.0));
    float visibility = 1.0 / ((lit + sqrt(mix(lit * lit, 1.0, alpha2))) * (seen + sqrt(mix(seen * seen, 1.0, alpha2))));
    float grazing = 1.0 - min(abs(dot(toViewer, halfway)), 1.0);
    vec3 fresnel = mix(surface.reflectance, vec3(1.0), grazing * grazing * grazing * grazing * grazing);
    return mix(surface.diffuse, vec3(alpha2 / (spread * spread) * visibility), fresnel) * lit;
}

// The split sum, with Karis's fit of its second half. Light that bounces between facets is put back as Fdez-Aguera
// describes, so a white surface loses none.
vec3 ReflectedEnvironment(PbrSurface surface, vec3 normal, vec3 toViewer) {
    vec4 fit = surface.roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    float edge = min(fit.x * fit.x, exp2(-9.28 * abs(dot(normal, toViewer)))) * fit.x + fit.y;
    vec2 scaleAndBias = vec2(-1.04, 1.04) * edge + fit.zw;
    vec3 once = clamp(surface.reflectance * scaleAndBias.x + scaleAndBias.y, 0.0, 1.0);
    float lost = 1.0 - scaleAndBias.x - scaleAndBias.y;
    vec3 average = mix(surface.reflectance, vec3(1.0), 1.0 / 21.0);
    vec3 again = once * average * lost / (1.0 - average * lost);
    // A rough surface's reflection leans towards its normal.
    float alpha = surface.roughness * surface.roughness;
    vec3 mirrored = SafeNormalize(mix(reflect(-toViewer, normal), normal, alpha * alpha));
    return once * EnvironmentLight(mirrored, surface.roughness) +
           (again + surface.diffuse * (1.0 - once - again)) * EnvironmentLight(normal, 1.0);
}

// All the light that leaves a point for the viewer. `smoothNormal` is the normal before any map bends it.
vec3 Shade(PbrSurface surface, vec3 position, vec3 normal, vec3 smoothNormal) {
    vec3 toViewer = ToViewer(position);
    vec3 sum = ReflectedEnvironment(surface, normal, toViewer) * surface.occlusion;
    sum += lighting.sunColor * SunVisibility(position, smoothNormal) *
           Reflected(surface, normal, toViewer, SafeNormalize(-lighting.sunDirection));
    if (lighting.lightCount > 0) {
        for (int i = 0; i < min(lighting.lightCount, maxLights); ++i) {
            Light light = lighting.lights[i];
            vec3 offset = position - light.position;
            sum += light.color * Falloff(light, offset) * Reflected(surface, normal, toViewer, SafeNormalize(-offset));
        }
    }
    return sum;
}

// Khronos's PBR Neutral curve. Under white light a base colour up to 0.8 shows as itself, and highlights fade to white.
vec3 NeutralTones(vec3 light) {
    const float knee = 0.76, room = 1.0 - knee;
    float least = min(light.r, min(light.g, light.b));
    vec3 color = light - (least < 0.08 ? least - 6.25 * least * least : 0.04);
    float peak = max(color.r, max(color.g, color.b));
    if (peak > knee) {
        float newPeak = 1.0 - room * room / (peak + room - knee);
        color = mix(vec3(newPeak), color * (newPeak / peak), 1.0 / (0.15 * (peak - newPeak) + 1.0));
    }
    return color;
}

// What to write to the target for some light. The upper bound fits a half float.
vec3 Displayed(vec3 light) {
    vec3 exposed = clamp(light * display.exposure, 0.0, 60000.0);
    return display.mapsTones ? NeutralTones(exposed) : exposed;
}
