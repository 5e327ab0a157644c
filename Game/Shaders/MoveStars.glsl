// Moves stars along ellipses. Each ellipse is turned a little further than the one inside it, and where they crowd
// together the spiral arms appear.
#include "Star.glsl"

uniform Material {
    float seconds;
    uint count;
} material;

buffer Stars {
    Star stars[];
};

#pragma stage compute
layout(local_size_x = 256) in;

// From 0 to 1. Integer arithmetic gives the same numbers on every GPU.
float Random(uint star, uint trait) {
    uint bits = (star * 8u + trait + 1u) * 2654435769u;
    bits = (bits ^ (bits >> 16u)) * 2246822507u;
    bits = (bits ^ (bits >> 13u)) * 3266489909u;
    return float(bits >> 8u) / 16777216.0;
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= material.count)
        return;

    float reach = 0.02 - 2.4 * log(1.0 - 0.96 * Random(index, 0u));
    float phase = 6.2831853 * fract(Random(index, 1u) + 0.08 * material.seconds / (0.6 + reach));
    float turn = -0.95 * reach + 0.04 * material.seconds + 0.45 * Random(index, 2u);
    vec2 ellipse = reach * vec2(cos(phase), 0.7 * sin(phase));
    float height = (Random(index, 3u) - Random(index, 4u)) * (0.1 + 0.55 * reach * exp(-reach * reach));

    // Young stars shine where the arms are, and one star in a few hundred is a giant or a glowing cloud.
    float inArm = pow(0.5 + 0.499 * cos(2.0 * phase - 1.3), 3.0);
    vec3 young = vec3(0.14, 0.36, 1.0) * (0.3 + 2.6 * inArm);
    vec3 color = mix(vec3(1.0, 0.52, 0.2) * 0.55, young, smoothstep(0.3, 3.0, reach));
    float kind = Random(index, 5u);
    float radius = 0.035;
    if (kind < 0.012) {
        color = vec3(5.0, 0.5, 1.6) * inArm * smoothstep(1.0, 2.5, reach);
        radius = 0.09;
    } else if (kind < 0.02) {
        color = 6.0 * color + 4.0;
    } else if (kind < 0.1) {
        color *= 0.16;
        radius = 0.2;
    }

    Star star;
    star.position = vec3(ellipse.x * cos(turn) - ellipse.y * sin(turn), height, ellipse.x * sin(turn) + ellipse.y * cos(turn));
    star.radius = radius;
    star.color = color * (1.0 - smoothstep(5.0, 8.0, reach)) * min(16000.0 / float(material.count), 2.0);
    star.unused = 0.0;
    stars[index] = star;
}
