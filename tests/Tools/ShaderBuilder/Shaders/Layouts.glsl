// Every shape of std140 member, in each scope.
struct Inner {
    vec3 axis;
    float angle;
    mat2 turn;
};

uniform Material {
    vec3 direction;
    float strength;
    mat3 basis;
    float weights[3];
    vec2 corners[2][2];
    Inner inner[2];
    bool isOn;
    int count;
    uvec2 mask;
    float new;
} material;
#pragma default direction 1 -2 0.5
#pragma default weights 0.25 0.5 1e10
#pragma default basis 1 2 3 4 5 6 7 8 9
#pragma default inner 0 0 0 0 0 0 0 0 1 2 3 4 5 6 7 8
#pragma default isOn true
#pragma default count -2147483648

uniform Object {
    vec3 offset;
    bool isShown;
    mat2 spin;
    ivec2 cell;
    uint id;
    Inner part;
} object;

uniform Weather {
    float wind;
};

#pragma stage vertex
in vec3 inPosition;

void main() {
    gl_Position = vec4(material.basis * inPosition + object.offset * wind, 1.0);
}

#pragma stage fragment
out vec4 color;

void main() {
    vec2 turned = object.spin * object.part.turn * material.inner[material.count].turn * material.corners[1][0];
    color = vec4(turned, material.weights[object.cell.y] + material.new, object.isShown && material.isOn);
}
