// Copies a texture to a target of another size through a soft filter.

uniform sampler2D source;

#pragma stage fragment
in vec2 uv;
out vec4 outColor;

vec3 Tap(float x, float y) {
    return textureLod(source, uv + vec2(x, y) / vec2(textureSize(source, 0)), 0.0).rgb;
}

void main() {
    outColor = vec4((Tap(-0.8, -0.8) + Tap(0.8, -0.8) + Tap(-0.8, 0.8) + Tap(0.8, 0.8)) / 4.0, 1.0);
}
