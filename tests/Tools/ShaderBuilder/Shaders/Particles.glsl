// Storage that is read, written and both, with an image.
struct Particle {
    vec3 position;
    float age;
    vec2 size;
    float trail[3];
    mat3 basis;
};

buffer Particles {
    uint count;
    float history[2][2];
    Particle particles[];
};
readonly buffer Forces {
    vec3 forces[];
} field;
layout(rgba8) writeonly uniform image2D picture;
layout(r32ui) uniform uimage3D density;
uniform sampler2D noise;

#pragma stage compute
layout(local_size_x = 64) in;

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i >= count)
        return;
    Particle particle = particles[i];
    particle.position += particle.basis * field.forces[i] + texture(noise, particle.size).xyz;
    particles[i] = particle;
    particles[i].trail[i % 3u] = particle.age;
    float earlier[2][2] = history;
    particles[i].age = isnan(particle.age) ? earlier[1][0] : mod(particle.age, 2.0);
    imageStore(picture, ivec2(i, 0), vec4(particle.position, 1.0));
    imageStore(density, ivec3(i), imageLoad(density, ivec3(i)) + 1u);
}
