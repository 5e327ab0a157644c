// Ripples that mirror the reflection's picture, and let the bottom show where they are shallow.
#include "Court.glsl"
#pragma bounded

#pragma stage vertex
in vec3 inPosition;
out vec3 position;

void main() {
    position = ObjectPosition(inPosition);
    gl_Position = viewProjection * vec4(position, 1.0);
}

#pragma stage fragment
in vec3 position;
uniform sampler2D reflection;
out vec4 outColor;

void main() {
    vec2 slope = 0.004 * sin(position.zx * vec2(5.0, 3.0) + 2.0 * sin(position.xz * 1.3) + time * vec2(1.5, 1.1));
    vec4 mirrored = textureLod(reflection, ScreenPlace() + slope, 0.0);
    vec3 toViewer = ToViewer(position);
    vec3 light = mirrored.rgb + (1.0 - mirrored.a) * SkyColor(toViewer * vec3(-1.0, 1.0, -1.0));
    float fresnel = 0.45 + 0.55 * pow(1.0 - toViewer.y, 3.0);
    outColor = vec4(light * fresnel + vec3(0.0, 0.006, 0.009), smoothstep(0.0, 0.7, DistanceBehind(position)) * 0.93);
}
