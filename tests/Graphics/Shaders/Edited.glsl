// The hot-reload test supplies other versions of Paint.glsl.
uniform Material {
    vec4 color;
} material;
uniform sampler2D pattern;

#pragma stage vertex
in vec3 inPosition;

void main() {
    gl_Position = vec4(inPosition, 1.0);
}

#pragma stage fragment
#include <Paint.glsl>
out vec4 outColor;

void main() {
    outColor = Paint();
}
