// A see-through surface that reflects more at grazing angles. Its colour has premultiplied alpha.
#include <Dihedral/Lighting.glsl>
#pragma bounded

uniform Material {
    vec4 baseColor; // alpha is the share of light that the glass itself stops
    float refractiveIndex;
    float shininess; // the Blinn-Phong exponent
    float highlight; // the strength of the lights' highlights
} material;
#pragma default baseColor 1 1 1 0.15
#pragma default refractiveIndex 1.5
#pragma default shininess 160
#pragma default highlight 1

#pragma stage vertex
in vec3 inPosition;
in vec3 inNormal;
in vec4 inColor;
out vec3 position;
out vec3 normal;
out vec4 color;

void main() {
    position = ObjectPosition(inPosition);
    normal = ObjectNormal(inNormal);
    color = inColor * ObjectColor() * material.baseColor;
    gl_Position = viewProjection * vec4(position, 1.0);
}

#pragma stage fragment
in vec3 position;
in vec3 normal;
in vec4 color;
out vec4 outColor;

// Schlick's approximation of the share of light that is reflected.
float Fresnel(float cosine) {
    float headOn = (material.refractiveIndex - 1.0) / (material.refractiveIndex + 1.0);
    float grazing = 1.0 - clamp(cosine, 0.0, 1.0);
    return mix(headOn * headOn, 1.0, grazing * grazing * grazing * grazing * grazing);
}

void main() {
    vec3 facing = SafeNormalize(gl_FrontFacing ? normal : -normal);
    vec3 toViewer = ToViewer(position);
    float reflected = Fresnel(dot(facing, toViewer));
    float stopped = color.a * (1.0 - reflected);
    Illumination light = Illuminate(position, facing, material.shininess);
    // Half of the sun stands in for the bright surroundings that an ambient colour leaves out.
    vec3 surroundings = AmbientLight(reflect(-toViewer, facing)) + 0.5 * lighting.sunColor;
    outColor = vec4(color.rgb * light.diffuse * stopped + surroundings * reflected + light.specular * material.highlight,
                    stopped + reflected);
}
