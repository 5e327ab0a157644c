// A cube map behind everything. Draw a quad whose x and y run from -1 to 1, with an or-equal depth test.
#include <Dihedral/Standard.glsl>

uniform Material {
    vec3 tint;
} material;
#pragma default tint 1 1 1

uniform samplerCube skyMap;

#pragma stage vertex
in vec3 inPosition;
out vec3 direction;

void main() {
    direction = ViewRay(inPosition.xy);
    gl_Position = vec4(inPosition.xy, 1.0, 1.0);
    if (dihedralHasReversedDepth())
        gl_Position.z = 0.0;
}

#pragma stage fragment
in vec3 direction;
out vec4 outColor;

void main() {
    outColor = vec4(texture(skyMap, direction).rgb * material.tint, 1.0);
}
