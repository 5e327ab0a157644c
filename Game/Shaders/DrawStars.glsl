// A soft dot that faces the camera for each star. Draw instances of a quad whose x and y run from -1 to 1.
#include <Dihedral/Standard.glsl>
#include "Star.glsl"

readonly buffer Stars {
    Star stars[];
};

#pragma stage vertex
in vec3 inPosition;
out vec2 corner;
out vec3 color;

void main() {
    Star star = stars[gl_InstanceIndex];
    corner = inPosition.xy;
    color = star.color;
    gl_Position = projection * (view * vec4(star.position, 1.0) + vec4(corner * star.radius, 0.0, 0.0));
}

#pragma stage fragment
in vec2 corner;
in vec3 color;
out vec4 outColor;

void main() {
    float fade = max(1.0 - dot(corner, corner), 0.0);
    outColor = vec4(color, fade * fade * fade);
}
