// Copies the texels of a compressed texture into a plain one, a block for each group.
#pragma stage compute
layout(local_size_x = 4, local_size_y = 4) in;

uniform sampler2D blocks;
#ifdef FLOATS
layout(rgba16f) writeonly uniform image2D pixels;
#else
layout(rgba8) writeonly uniform image2D pixels;
#endif

void main() {
    ivec2 place = ivec2(gl_GlobalInvocationID.xy);
    // Both APIs drop a store that is past the edge.
    imageStore(pixels, place, texelFetch(blocks, place, 0));
}
