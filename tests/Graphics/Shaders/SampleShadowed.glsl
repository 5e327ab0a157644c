// Shows the two defaults of a shadow sampler: red from the white one, and green and blue from the black one.
uniform sampler2DShadow lit;
uniform sampler2DShadow shadowed;
#pragma default lit white
#pragma default shadowed black

#pragma stage vertex
in vec3 inPosition;

void main() {
    gl_Position = vec4(inPosition, 1.0);
}

#pragma stage fragment
out vec4 outColor;

void main() {
    outColor = vec4(1.0);
    outColor.r = textureLod(lit, vec3(0.5, 0.5, 1.0), 0.0);
    outColor.g = textureLod(shadowed, vec3(0.5, 0.5, 0.0), 0.0);
    outColor.b = textureLod(shadowed, vec3(0.5, 0.5, 1.0), 0.0);
}
