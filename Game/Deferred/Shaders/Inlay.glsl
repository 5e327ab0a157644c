// A decal: a ring pattern on whatever lies within the object's cube.
#include "Court.glsl"
#pragma bounded

#pragma stage vertex
in vec3 inPosition;
flat out mat4 toCube;
flat out vec4 color;

void main() {
    toCube = inverse(ObjectTransform());
    color = ObjectColor();
    gl_Position = viewProjection * vec4(ObjectPosition(inPosition), 1.0);
}

#pragma stage fragment
flat in mat4 toCube;
flat in vec4 color;
out vec4 outColor;

void main() {
    vec3 local = 2.0 * (toCube * vec4(WorldAt(ScreenPlace()), 1.0)).xyz;
    float radius = length(local.xz);
    float petals = 0.55 + 0.17 * cos(8.0 * atan(local.z, local.x));
    float lines = min(abs(radius - 0.9), min(abs(radius - petals), abs(radius - 0.2)));
    outColor = vec4(color.rgb, (1.0 - smoothstep(0.04, 0.07, lines)) * step(abs(local.y), 1.0));
}
