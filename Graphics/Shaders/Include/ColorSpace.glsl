// For shaders that give the right colours in a pass of either colour space.
#pragma once

// The library fills this.
uniform DihedralOutput {
    vec4 dihedralOutput;
};

bool IsDisplaySpace() {
    return dihedralOutput.x != 0.0;
}

vec3 LinearToDisplay(vec3 color) {
    vec3 curved = 1.055 * pow(max(color, 0.0031308), vec3(1.0 / 2.4)) - 0.055;
    return mix(color * 12.92, curved, step(0.0031308, color));
}

vec3 DisplayToLinear(vec3 color) {
    vec3 curved = pow((max(color, 0.04045) + 0.055) / 1.055, vec3(2.4));
    return mix(color / 12.92, curved, step(0.04045, color));
}

// A linear colour, not multiplied by its alpha, as the current pass wants it written.
vec4 OutputColor(vec4 color) {
    return IsDisplaySpace() ? vec4(LinearToDisplay(color.rgb), color.a) : color;
}
