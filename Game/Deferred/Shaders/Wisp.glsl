// A soft particle: a glow that faces the camera. With SOFT, it fades where it nears a surface, and so shows no edge there.
#include "Court.glsl"

#pragma stage vertex
in vec3 inPosition;
out vec2 corner;
out vec3 position;
flat out vec4 colorAndSize;

void main() {
    corner = inPosition.xy;
    colorAndSize = vec4(ObjectColor().rgb, length(ObjectDirection(vec3(1.0, 0.0, 0.0))));
    position = ObjectPosition(vec3(0.0)) + vec3(corner * colorAndSize.w, 0.0) * mat3(view);
    gl_Position = viewProjection * vec4(position, 1.0);
}

#pragma stage fragment
in vec2 corner;
in vec3 position;
flat in vec4 colorAndSize;
out vec4 outColor;

void main() {
    float glow = max(1.0 - dot(corner, corner), 0.0);
#ifdef SOFT
    glow *= smoothstep(0.0, colorAndSize.w, DistanceBehind(position));
#endif
    outColor = vec4(colorAndSize.rgb * glow * glow, 1.0);
}
