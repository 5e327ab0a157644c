// The fragment stage reads only the last of three varyings.
#pragma stage vertex
in vec3 inPosition;
in vec4 inColor;
out vec4 first;
out vec2 second;
flat out vec4 third;

void main() {
    first = vec4(0.25);
    second = vec2(0.75);
    third = inColor;
    gl_Position = vec4(inPosition, 1.0);
}

#pragma stage fragment
flat in vec4 third;
out vec4 outColor;

void main() {
    outColor = third;
}
