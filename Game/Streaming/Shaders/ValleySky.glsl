// The sky behind the valley. Draw it over the whole picture, after solid objects.
#include "Air.glsl"

#pragma stage vertex
in vec3 inPosition;
out vec3 ray;

void main() {
    ray = ViewRay(inPosition.xy);
    gl_Position = vec4(inPosition.xy, 1.0, 1.0);
}

#pragma stage fragment
in vec3 ray;
out vec4 outColor;

void main() {
    outColor = Exposed(Sky(normalize(ray)));
}
