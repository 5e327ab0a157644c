// Fits a picture of any brightness into 0 to 1, still linear.
#ifdef NEUTRAL
#include <Dihedral/Pbr.glsl>
#define Curve NeutralTones
#else
#define Curve FilmicCurve
#endif

uniform Material {
    float exposure;
    float bloomStrength;
} material;
#pragma default Material.exposure 1
#pragma default bloomStrength 1

uniform sampler2D sceneMap;
uniform sampler2D bloomMap;
#pragma default bloomMap black

#pragma stage fragment
in vec2 uv;
out vec4 outColor;

// Krzysztof Narkowicz's fit of the ACES filmic curve.
vec3 FilmicCurve(vec3 x) {
    return clamp(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14), 0.0, 1.0);
}

void main() {
    vec3 light = textureLod(sceneMap, uv, 0.0).rgb + textureLod(bloomMap, uv, 0.0).rgb * material.bloomStrength;
    // The upper bound keeps an infinite pixel white.
    outColor = vec4(Curve(clamp(light * material.exposure, 0.0, 1000.0)), 1.0);
}
