// Each pixel of a row of 16 shows four of the constants. No block has a default.
#include <Dihedral/Standard.glsl>

struct Pair {
    vec3 triple;
    float single;
};

uniform Weather {
    vec2 wind;
    int day;
    bool isRaining;
} weather;

uniform Material {
    vec3 triple;
    float single;
    mat3 basis;
    float weights[3];
    Pair pairs[2];
    mat2 turn;
} material;

uniform Object {
    vec3 triple;
    uint count;
    vec4 forVertices;
} object;

#pragma stage vertex
in vec3 inPosition;
flat out vec4 fromVertex;

void main() {
    fromVertex = object.forVertices;
    gl_Position = vec4(ObjectPosition(inPosition), 1.0);
}

#pragma stage fragment
flat in vec4 fromVertex;
out vec4 outColor;

void main() {
    vec4 values[16] = vec4[](
        vec4(weather.wind, weather.day, weather.isRaining), vec4(material.triple, material.single),
        vec4(material.basis[0], material.weights[0]), vec4(material.basis[1], material.weights[1]),
        vec4(material.basis[2], material.weights[2]), vec4(material.pairs[0].triple, material.pairs[0].single),
        vec4(material.pairs[1].triple, material.pairs[1].single), vec4(material.turn[0], material.turn[1]),
        vec4(material.basis * vec3(1.0, 10.0, 100.0), 0.0), vec4(object.triple, object.count), fromVertex,
        vec4(cameraPosition, time), viewport, view[3], viewProjection[3], inverseViewProjection[3]);
    outColor = values[int(gl_FragCoord.x)];
}
