vec4 Paint() {
    return material.color * texture(pattern, vec2(0.5));
}
