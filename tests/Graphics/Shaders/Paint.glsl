// Copies `source` with red and blue swapped, writes each invocation's place into layers and slices, and counts visits.
#pragma stage compute
layout(local_size_x = 4, local_size_y = 4) in;

uniform sampler2D source;
layout(rgba8) writeonly uniform image2D picture;
layout(rgba16f) writeonly uniform image2DArray layers;
layout(rgba32f) writeonly uniform image3D slices;
layout(r32ui) uniform uimage2D visits;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    imageStore(picture, pixel, texelFetch(source, pixel, 0).bgra);
    imageStore(layers, ivec3(pixel, 1), vec4(pixel, 1.0, 2.0));
    imageStore(slices, ivec3(pixel, 1), vec4(pixel, 3.0, 4.0));
    imageStore(visits, pixel, imageLoad(visits, pixel) + 1u);
}
