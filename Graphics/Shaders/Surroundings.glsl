// The frame's environment behind everything. Draw it as Skybox is drawn.
#include <Dihedral/Pbr.glsl>

#pragma stage vertex
in vec3 inPosition;
out vec4 directionAndBlur;

void main() {
    directionAndBlur = vec4(ViewRay(inPosition.xy), ObjectColor().a);
    gl_Position = vec4(inPosition.xy, dihedralHasReversedDepth() ? 0.0 : 1.0, 1.0);
}

#pragma stage fragment
in vec4 directionAndBlur;
out vec4 outColor;

void main() {
    outColor = vec4(Displayed(EnvironmentLight(SafeNormalize(directionAndBlur.xyz), directionAndBlur.w)), 1.0);
}
