// Copies a texture to a target of another size through a soft filter. Draw a quad whose x and y run from -1 to 1.

uniform sampler2D source;

#pragma stage vertex
in vec3 inPosition;
out vec2 uv;

void main() {
    uv = inPosition.xy * vec2(0.5, -0.5) + 0.5;
    gl_Position = vec4(inPosition.xy, 0.0, 1.0);
}

#pragma stage fragment
in vec2 uv;
out vec4 outColor;

vec3 Tap(float x, float y) {
    return textureLod(source, uv + vec2(x, y) / vec2(textureSize(source, 0)), 0.0).rgb;
}

void main() {
    outColor = vec4((Tap(-0.8, -0.8) + Tap(0.8, -0.8) + Tap(-0.8, 0.8) + Tap(0.8, 0.8)) / 4.0, 1.0);
}
