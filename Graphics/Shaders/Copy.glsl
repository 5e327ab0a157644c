// Copies a rectangle of a texture into the viewport, as colour, as DEPTH, or from the first of its SAMPLES.
#include <Dihedral/Standard.glsl>

#pragma stage vertex
in vec2 inPosition;
out vec2 place;
flat out vec4 rectangle; // its corners, in texels

void main() {
    rectangle = ObjectColor();
    place = mix(rectangle.xy, rectangle.zw, inPosition * vec2(0.5, -0.5) + 0.5);
    gl_Position = vec4(inPosition, 0.0, 1.0);
}

#pragma stage fragment
in vec2 place;
flat in vec4 rectangle;
#ifdef SAMPLES
uniform sampler2DMS source;
#else
uniform sampler2DArray source;
#endif
#ifndef DEPTH
out vec4 outColor;
#endif

void main() {
#ifdef SAMPLES
    vec4 value = texelFetch(source, ivec2(place), 0);
#else
    // Filtering must not reach past the rectangle.
    vec2 inside = clamp(place, rectangle.xy + 0.5, rectangle.zw - 0.5);
    vec4 value = textureLod(source, vec3(inside / vec2(textureSize(source, 0).xy), 0.0), 0.0);
#endif
#ifdef DEPTH
    gl_FragDepth = clamp(value.r, 0.0, 1.0);
#else
    outColor = value;
#endif
}
