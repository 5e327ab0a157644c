// Passes one attribute of each scalar type to an output of that type.
#pragma stage vertex
in vec2 inPosition;
in vec4 inFloats;
in uvec4 inUints;
in ivec4 inInts;
flat out vec4 floats;
flat out uvec4 uints;
flat out ivec4 ints;

void main() {
    floats = inFloats;
    uints = inUints;
    ints = inInts;
    gl_Position = vec4(inPosition, 0.0, 1.0);
}

#pragma stage fragment
flat in vec4 floats;
flat in uvec4 uints;
flat in ivec4 ints;
layout(location = 0) out vec4 outFloats;
layout(location = 1) out uvec4 outUints;
layout(location = 2) out ivec4 outInts;

void main() {
    outFloats = floats;
    outUints = uints;
    outInts = ints;
}
