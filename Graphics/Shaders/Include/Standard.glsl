// The camera, the clock and the object being drawn.
#pragma once

uniform View {
    mat4 view;
    mat4 projection;
    mat4 viewProjection;
    mat4 inverseViewProjection;
    vec3 cameraPosition;
    float time;    // in seconds
    vec4 viewport; // x, y, width and height in pixels
};

// Like normalize(), but zero stays zero: the APIs would draw a NaN differently.
vec3 SafeNormalize(vec3 vector) {
    return vector * inversesqrt(max(dot(vector, vector), 1e-36));
}

bool IsOrthographic() {
    return projection[2].w == 0.0 && projection[1].w == 0.0 && projection[0].w == 0.0;
}

// 1 if an orthographic camera looks along its +Z, otherwise -1. It looks towards most of its depth range. With no
// camera, the range from 0 to 1 is that of clip space, which is seen from +Z.
float dihedralOrthographicForward() {
    bool isClipSpace = projection[2].z == 1.0 && projection[3].z == 0.0;
    return !isClipSpace && (0.5 - projection[3].z) * sign(projection[2].z) > 0.25 ? 1.0 : -1.0;
}

// The direction that a perspective matrix takes to this x, y and w.
vec3 dihedralUnproject(mat4 matrix, vec3 clip) {
    vec3 x = vec3(matrix[0].x, matrix[1].x, matrix[2].x);
    vec3 y = vec3(matrix[0].y, matrix[1].y, matrix[2].y);
    vec3 w = vec3(matrix[0].w, matrix[1].w, matrix[2].w);
    return (cross(y, w) * clip.x + cross(w, x) * clip.y + cross(x, y) * clip.z) / dot(x, cross(y, w));
}

vec3 dihedralOrthographicRay() {
    return vec3(view[0].z, view[1].z, view[2].z) * dihedralOrthographicForward();
}

// The unit direction from a point in the world towards the viewer, for an orthographic camera too.
vec3 ToViewer(vec3 position) {
    return SafeNormalize(IsOrthographic() ? -dihedralOrthographicRay() : cameraPosition - position);
}

// The way that the camera looks through a point of the picture, whose x and y run from -1 to 1. It is not normalised,
// so it can be interpolated across the screen.
vec3 ViewRay(vec2 clipPosition) {
    return IsOrthographic() ? dihedralOrthographicRay() : dihedralUnproject(viewProjection, vec3(clipPosition, 1.0));
}

// Whether depth is 1 at the near plane and 0 at the far plane.
bool dihedralHasReversedDepth() {
    vec3 slope = vec3(projection[0].z, projection[1].z, projection[2].z);
    bool isReversed = slope.z * dihedralOrthographicForward() < 0.0 && (slope.z != 1.0 || projection[3].z != 0.0);
    // The eye lies before the near plane, so its depth is beyond that end of the range.
    if (!IsOrthographic())
        isReversed = projection[3].z > dot(slope, dihedralUnproject(projection, projection[3].xyw));
    return isReversed;
}

#ifdef DIHEDRAL_VERTEX

mat4 ObjectTransform() {
    return mat4(vec4(dihedralInstance0.xyz, 0.0), vec4(dihedralInstance1.xyz, 0.0), vec4(dihedralInstance2.xyz, 0.0),
                vec4(dihedralInstance3.xyz, 1.0));
}

vec4 ObjectColor() {
    return vec4(dihedralInstance0.w, dihedralInstance1.w, dihedralInstance2.w, dihedralInstance3.w);
}

// A direction along the mesh's surface, such as a tangent, in the world. It is not normalised.
vec3 ObjectDirection(vec3 direction) {
    return dihedralInstance0.xyz * direction.x + dihedralInstance1.xyz * direction.y +
           dihedralInstance2.xyz * direction.z;
}

// A position of the mesh in the world: ObjectTransform() * vec4(position, 1), with less arithmetic.
vec3 ObjectPosition(vec3 position) {
    return ObjectDirection(position) + dihedralInstance3.xyz;
}

// -1 if the transform mirrors, otherwise 1. One that flattens does not, whatever sign rounding leaves its volume.
float ObjectHandedness() {
    vec3 x = dihedralInstance0.xyz, y = dihedralInstance1.xyz, z = dihedralInstance2.xyz;
    float reflected = -dot(x, cross(y, z));
    float rounding = 5e-7 * dot(abs(x) + abs(y) + abs(z), vec3(1.0)) *
                     dot(abs(cross(y, z)) + abs(cross(z, x)) + abs(cross(x, y)), vec3(1.0));
    return reflected > min(rounding, 0.999 * sqrt(dot(x, x) * dot(y, y) * dot(z, z))) ? -1.0 : 1.0;
}

// A normal of the mesh as a unit normal in the world, under uneven and mirroring scale too.
vec3 ObjectNormal(vec3 normal) {
    vec3 x = dihedralInstance0.xyz, y = dihedralInstance1.xyz, z = dihedralInstance2.xyz;
    vec3 turned = cross(y, z) * normal.x + cross(z, x) * normal.y + cross(x, y) * normal.z;
    return SafeNormalize(turned) * ObjectHandedness();
}

#endif
