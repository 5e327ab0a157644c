// Keeps each indirect draw within its mesh. A draw has eight words: a command, then the mesh's count of indices.
#pragma stage compute
layout(local_size_x = 64) in;

buffer Draws {
    uint words[];
};

void main() {
    uint first = gl_GlobalInvocationID.x * 8u;
    words[first] = min(words[first], words[first + 5u]);
}
