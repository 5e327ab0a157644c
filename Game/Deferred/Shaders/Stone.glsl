// Fills the G-buffer. With MIRRORED, it lights what stands above the water directly, for the reflection.
#include "Court.glsl"
#pragma bounded

#pragma stage vertex
in vec3 inPosition;
in vec3 inNormal;
out vec3 position;
out vec3 normal;
flat out vec4 color;

void main() {
    position = ObjectPosition(inPosition);
    normal = ObjectNormal(inNormal);
    color = ObjectColor();
    gl_Position = viewProjection * vec4(position, 1.0);
#ifdef MIRRORED
    gl_ClipDistance[0] = position.y;
#endif
}

#pragma stage fragment
in vec3 position;
in vec3 normal;
flat in vec4 color;
layout(location = 0) out vec4 outColor;
#ifndef MIRRORED
layout(location = 1) out vec4 outNormal;
#endif

void main() {
    vec3 unit = normalize(normal);
#ifdef MIRRORED
    outColor = vec4(color.rgb * (Ambient(unit) * 1.5 + 0.6 * evening.sunColor * max(dot(unit, evening.toSun), 0.0)), 1.0);
#else
    outColor = color; // its alpha is the gloss
    outNormal = vec4(unit, 0.0);
#endif
}
