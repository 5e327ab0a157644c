// A rectangle of a texture times the object's colour, in a pass of either colour space.
#include <Dihedral/ColorSpace.glsl>
#include <Dihedral/Standard.glsl>
#pragma bounded

uniform Object {
    vec4 source; // x, y, width and height in pixels from the top left; a size of 0 reaches to the edge
} object;

uniform sampler2D spriteMap;
#pragma default spriteMap white

#pragma stage vertex
in vec3 inPosition;
in vec2 inUv;
out vec2 uv;
flat out vec4 color;
flat out vec4 uvLimits;

void main() {
    vec2 size = vec2(textureSize(spriteMap, 0));
    vec2 first = object.source.xy;
    vec2 last = mix(first + object.source.zw, size, step(object.source.zw, vec2(0.0)));
    uv = mix(first, last, inUv) / size;
    // Stopping at the centres of the outer pixels keeps filtering from reaching the neighbours in a sheet.
    uvLimits = vec4((first + 0.5) / size, (last - 0.5) / size);
    color = ObjectColor();
    gl_Position = viewProjection * vec4(ObjectPosition(inPosition), 1.0);
}

#pragma stage fragment
in vec2 uv;
flat in vec4 color;
flat in vec4 uvLimits;
out vec4 outColor;

void main() {
    outColor = OutputColor(color * texture(spriteMap, min(max(uv, uvLimits.xy), uvLimits.zw)));
}
