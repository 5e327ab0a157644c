// Blurs the red of a small texture, in one pass.
uniform sampler2D source;

#pragma stage fragment
in vec2 uv;
out vec4 outColor;

void main() {
    vec2 spacing = 1.5 / vec2(textureSize(source, 0));
    vec2 sums = vec2(0.0);
    for (float y = -4.0; y <= 4.0; y += 1.0) {
        for (float x = -4.0; x <= 4.0; x += 1.0)
            sums += exp(-0.16 * (x * x + y * y)) * vec2(textureLod(source, uv + vec2(x, y) * spacing, 0.0).r, 1.0);
    }
    outColor = vec4(sums.x / sums.y);
}
