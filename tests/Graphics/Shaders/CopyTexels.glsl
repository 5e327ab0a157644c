#pragma stage compute
layout(local_size_x = 4, local_size_y = 4) in;

uniform sampler2D source;
layout(rgba8) writeonly uniform image2D destination;

void main() {
    ivec2 place = ivec2(gl_GlobalInvocationID.xy);
    imageStore(destination, place, texelFetch(source, place, 0));
}
