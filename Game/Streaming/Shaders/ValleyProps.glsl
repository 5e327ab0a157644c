// Trees and rocks, lit at their vertices.
#include "Air.glsl"
#pragma bounded

#pragma stage vertex
in vec3 inPosition;
in vec4 inNormal;
in vec4 inColor;
out vec3 position;
out vec3 light;

void main() {
    position = ObjectPosition(inPosition);
    light = inColor.rgb * inColor.rgb * Daylight(normalize(inNormal.xyz - 0.5), inColor.a, 1.0);
    gl_Position = viewProjection * vec4(position, 1.0);
}

#pragma stage fragment
in vec3 position;
in vec3 light;
out vec4 outColor;

void main() {
    outColor = ThroughAir(light, position);
}
