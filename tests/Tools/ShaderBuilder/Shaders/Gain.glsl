#include <Gain.glsl>

#pragma stage vertex
void main() {
    gl_Position = vec4(gain);
}
