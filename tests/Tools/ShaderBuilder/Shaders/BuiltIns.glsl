// The built-ins together, beside varyings of every kind, under names that HLSL reserves.
#pragma stage vertex
out vec2 first;
noperspective out float point;
out mat3 frame;
out vec2 pair[2];
out int line;
centroid out vec3 last;

float lerp(float Buffer) {
    return Buffer * 2.0;
}

void main() {
    first = vec2(gl_VertexIndex);
    point = lerp(1.0);
    frame = mat3(2.0);
    pair = vec2[](first, -first);
    line = gl_InstanceIndex;
    last = vec3(1.0);
    gl_Position = vec4(first, 0.0, 1.0);
}

#pragma stage fragment
in vec3 last;
flat in int line;
layout(location = 2) out uvec2 id;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(last * dFdy(gl_FragCoord.y), gl_FrontFacing ? gl_FragCoord.w : 0.0);
    switch (line) {
    case 1: discard;
    default: id = uvec2(line);
    }
    gl_FragDepth = 0.5;
}
