// Each pixel of a row of 16 shows one way to read a material's constants or textures.
#include <Dihedral/Standard.glsl>

struct Part {
    vec3 triple;
    float single;
    mat2x3 skew;
};

uniform Material {
    float first;
    vec2 pair;
    ivec2 whole;
    uint count;
    mat3 basis;
    mat3x2 wide;
    float weights[3];
    Part parts[2];
    vec4 grid[2][3];
} material;

uniform Object {
    int pick;
} object;

// More than fit in the first row of a record's header.
uniform sampler2D map0, map1, map2, map3, map4, map5, map6, map7;

#pragma stage vertex
in vec3 inPosition;
flat out vec4 fromVertex;

void main() {
    fromVertex = textureLod(map7, vec2(0.3), 0.0) + material.grid[1][object.pick];
    gl_Position = vec4(ObjectPosition(inPosition), 1.0);
}

#pragma stage fragment
flat in vec4 fromVertex;
out vec4 outColor;

vec4 Corner(sampler2D map) {
    return texelFetch(map, textureSize(map, 0) - 1, 0);
}

vec4 Corners(sampler2D a, float weight, sampler2D b) {
    return Corner(a) * weight + Corner(b);
}

vec4 Coarse(sampler2D map, vec2 place) {
#ifdef GRADIENTS
    return textureGrad(map, place, vec2(0.01), vec2(0.01));
#else
    return texture(map, place, 1.0);
#endif
}

vec4 Sum(Part part, float weights[3]) {
    return vec4(part.triple + part.skew[1], part.single + weights[2]);
}

void main() {
    int pick = object.pick;
    vec2 place = gl_FragCoord.xy / 64.0;
    vec4 values[16] = vec4[](
        vec4(material.first, material.pair, material.pair[pick]), vec4(material.whole, material.count, 0.0),
        vec4(material.basis * vec3(1.0, 2.0, 4.0), material.basis[pick][2]), vec4(material.basis[pick], material.basis[2][pick]),
        vec4(material.wide * vec3(1.0, 2.0, 4.0), material.wide[pick]), vec4(material.weights[pick], material.wide[2].x, material.wide[pick][1], 0.0),
        Sum(material.parts[pick], material.weights), material.grid[pick][int(material.first) % 3], fromVertex,
        texture(map0, place), textureProj(map1, vec3(1.5, 0.5, 2.0)), textureLodOffset(map2, vec2(0.3), 0.0, ivec2(1, 0)),
        Coarse(map3, vec2(0.7)), textureGather(map4, vec2(0.5), 1), Corners(map5, 2.0, map6),
        Corner(map0));
    outColor = values[int(gl_FragCoord.x)];
}
