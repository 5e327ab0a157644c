// Glyphs from an atlas of coverage: a mesh of many, or one on a unit square.
#include <Dihedral/ColorSpace.glsl>
#include <Dihedral/Standard.glsl>
#pragma bounded

uniform sampler2D glyphAtlas;

#pragma stage vertex
in vec2 inPosition;
in vec2 inAtlasPosition; // negative on the unit square
out vec2 uv;
flat out vec4 color;

void main() {
    // A flat square has no use for its transform's z axis. That holds the glyph's corner in the atlas and the atlas's
    // scale, so a glyph needs no Object block and is recorded as quickly as any plain draw.
    vec3 place = ObjectDirection(vec3(0.0, 0.0, 1.0));
    vec3 offset = ObjectDirection(vec3(inPosition, 0.0));
    uv = inAtlasPosition.x < 0.0 ? place.xy + offset.xy * place.z : inAtlasPosition;
    color = OutputColor(ObjectColor());
    gl_Position = viewProjection * vec4(ObjectPosition(vec3(inPosition, 0.0)), 1.0);
}

#pragma stage fragment
in vec2 uv;
flat in vec4 color;
out vec4 outColor;

void main() {
    outColor = vec4(color.rgb, color.a * texture(glyphAtlas, uv).r);
}
