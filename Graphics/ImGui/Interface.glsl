// Dear ImGui's triangles. Its colours are sRGB, and blending here is linear.
#include <Dihedral/Standard.glsl>

uniform sampler2D image;

#pragma stage vertex
in vec2 inPosition;
in vec2 inImagePosition; // not inUv: Dear ImGui's v points down already
in vec4 inColor;
out vec2 uv;
out vec4 color;

void main() {
    vec3 curved = pow((inColor.rgb + 0.055) / 1.055, vec3(2.4));
    color = vec4(mix(inColor.rgb / 12.92, curved, step(0.04045, inColor.rgb)), inColor.a);
    uv = inImagePosition;
    gl_Position = vec4(ObjectPosition(vec3(inPosition, 0.0)), 1.0);
}

#pragma stage fragment
in vec2 uv;
in vec4 color;
out vec4 outColor;

void main() {
    outColor = color * texture(image, uv);
}
