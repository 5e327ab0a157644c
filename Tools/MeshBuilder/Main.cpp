#include <cstdio>

int main() {
    std::fputs("MeshBuilder has no commands\n", stderr);
    return 1;
}
