// A lit mesh whose vertices each follow up to four bones. With DEPTH_ONLY it draws a shadow caster.
#include <Dihedral/Lighting.glsl>

readonly buffer Bones {
    mat4 bones[];
};

uniform Object {
    uint firstBone;
} object;

#pragma stage vertex
in vec3 inPosition;
in vec3 inNormal;
in vec4 inColor; // alpha is how much of it covers the object's colour
in uvec4 inBones;
in vec4 inWeights;
out vec3 position;
out vec3 normal;
out vec3 color;

void main() {
    uvec4 bone = object.firstBone + inBones;
    mat4 skin = bones[bone.x] * inWeights.x + bones[bone.y] * inWeights.y + bones[bone.z] * inWeights.z +
                bones[bone.w] * inWeights.w;
    position = ObjectPosition((skin * vec4(inPosition, 1.0)).xyz);
    normal = ObjectNormal((skin * vec4(inNormal, 0.0)).xyz);
    color = mix(ObjectColor().rgb, inColor.rgb, inColor.a);
    gl_Position = viewProjection * vec4(position, 1.0);
}

#pragma stage fragment
in vec3 position;
in vec3 normal;
in vec3 color;

#ifdef DEPTH_ONLY
void main() {}
#else
out vec4 outColor;

void main() {
    vec3 facing = SafeNormalize(normal);
    Illumination light = Illuminate(position, facing, 70.0);
    float rim = 1.0 - abs(dot(facing, ToViewer(position)));
    outColor = vec4(color * light.diffuse + 0.4 * light.specular + lighting.skyColor * rim * rim * rim, 1.0);
}
#endif
